import { decodeFrames } from '../protocol/frame-codec.ts';
import type { Game } from '../rules/game.ts';
import type { StoredSettings } from '../rules/settings.ts';
import { Simulation } from '../rules/simulation.ts';
import type { Snapshot } from '../state/store.ts';

/** Requests and verdicts are plain data, so that they can cross to a worker thread. */
export type RefereeRequest =
  | {
      type: 'open';
      matchId: string;
      gameId: string;
      settings: StoredSettings;
      seed: number;
      snapshot?: Snapshot;
    }
  | { type: 'run'; matchId: string; frames: Uint8Array }
  | { type: 'close'; matchId: string };

export type Verdict =
  | { type: 'ran'; matchId: string; checksums: number[]; snapshot: Snapshot }
  | { type: 'threw'; matchId: string; message: string; stack?: string };

/** Runs the rules of every room from its log, a little behind the players. */
export class Referee {
  private readonly games: readonly Game[];
  private readonly simulations = new Map<string, Simulation>();

  constructor(games: readonly Game[]) {
    this.games = games;
  }

  /** Never throws: a throw in one room's rules becomes that room's verdict. */
  handle(request: RefereeRequest): Verdict | undefined {
    const { matchId } = request;
    try {
      if (request.type === 'run') return this.run(matchId, request.frames);
      if (request.type === 'open') this.open(request);
      else this.simulations.delete(matchId);
      return undefined;
    } catch (error) {
      this.simulations.delete(matchId);
      const { message, stack, cause } = error as Error;
      return { type: 'threw', matchId, message, stack: cause instanceof Error ? cause.stack : stack };
    }
  }

  private open({
    matchId,
    gameId,
    settings,
    seed,
    snapshot,
  }: Extract<RefereeRequest, { type: 'open' }>): void {
    const game = this.games.find(({ id }) => id === gameId);
    if (!game) throw new Error(`The referee does not know the game '${gameId}'.`);
    const simulation = new Simulation({ game, settings, seed });
    if (snapshot) simulation.restore(snapshot);
    this.simulations.set(matchId, simulation);
  }

  private run(matchId: string, frames: Uint8Array): Verdict | undefined {
    const simulation = this.simulations.get(matchId);
    if (!simulation) return undefined;
    const checksums = decodeFrames(simulation.match.game, frames).map((frame) => {
      simulation.step(frame);
      return simulation.checksum();
    });
    return { type: 'ran', matchId, checksums, snapshot: simulation.snapshot() };
  }
}
