import { decodeFrames } from '../protocol/frame-codec.ts';
import type { Game } from '../rules/game.ts';
import type { StoredSettings } from '../rules/settings.ts';
import { Simulation } from '../rules/simulation.ts';
import type { Snapshot } from '../state/store.ts';

/** Requests and verdicts are plain data, so that they can cross to a worker thread. */
export type RefereeRequest =
  | {
      type: 'open';
      roomId: number;
      gameId: string;
      settings: StoredSettings;
      seed: number;
      snapshot?: Snapshot;
    }
  | { type: 'run'; roomId: number; frames: Uint8Array }
  | { type: 'close'; roomId: number };

export type Verdict =
  | { type: 'ran'; roomId: number; checksums: number[]; snapshot: Snapshot }
  | { type: 'threw'; roomId: number; message: string; stack?: string };

/** Runs the rules of every room from its log, a little behind the players. */
export class Referee {
  private readonly games: readonly Game[];
  private readonly simulations = new Map<number, Simulation>();

  constructor(games: readonly Game[]) {
    this.games = games;
  }

  /** Never throws: a throw in one room's rules becomes that room's verdict. */
  handle(request: RefereeRequest): Verdict | undefined {
    const { roomId } = request;
    try {
      if (request.type === 'run') return this.run(roomId, request.frames);
      if (request.type === 'open') this.open(request);
      else this.simulations.delete(roomId);
      return undefined;
    } catch (error) {
      this.simulations.delete(roomId);
      const { message, stack, cause } = error as Error;
      return { type: 'threw', roomId, message, stack: cause instanceof Error ? cause.stack : stack };
    }
  }

  private open({
    roomId,
    gameId,
    settings,
    seed,
    snapshot,
  }: Extract<RefereeRequest, { type: 'open' }>): void {
    const game = this.games.find(({ id }) => id === gameId);
    if (!game) throw new Error(`The referee does not know the game '${gameId}'.`);
    const simulation = new Simulation({ game, settings, seed });
    if (snapshot) simulation.restore(snapshot);
    this.simulations.set(roomId, simulation);
  }

  private run(roomId: number, frames: Uint8Array): Verdict | undefined {
    const simulation = this.simulations.get(roomId);
    if (!simulation) return undefined;
    const checksums = decodeFrames(simulation.match.game, frames).map((frame) => {
      simulation.step(frame);
      return simulation.checksum();
    });
    return { type: 'ran', roomId, checksums, snapshot: simulation.snapshot() };
  }
}
