import { decodeFrames } from '../protocol/frame-codec.ts';
import { type PackedState, packState, unpackState } from '../protocol/state-codec.ts';
import type { Frame } from '../rules/frame.ts';
import type { Game } from '../rules/game.ts';
import type { StoredSettings } from '../rules/settings.ts';
import { Simulation } from '../rules/simulation.ts';

/** A room's turn ends with the first frame that takes it past this. */
const TURN_MS = 5;
/** The most that a room can save up by resting. It puts a cheap room ahead of all that never rest. */
const CREDIT_MS = 50;

interface OpenRequest {
  readonly type: 'open';
  readonly roomId: number;
  readonly gameId: string;
  readonly settings: StoredSettings;
  readonly seed: number;
  readonly state?: PackedState;
}

interface RunRequest {
  readonly type: 'run';
  readonly roomId: number;
  readonly frames: Uint8Array;
  /** A state is dear to make, so it is made only when asked for. */
  readonly wantsState: boolean;
}

/** Requests and verdicts are plain data, so that they can cross to another process. */
export type RefereeRequest = OpenRequest | RunRequest | { readonly type: 'close'; readonly roomId: number };

export type Verdict =
  | { type: 'ran'; roomId: number; checksums: number[]; state?: PackedState }
  | { type: 'threw'; roomId: number; message: string; stack?: string };

interface RefereedRoom {
  readonly opening: OpenRequest;
  /** Made in the room's first turn, as that runs rules too. */
  simulation?: Simulation;
  /** The time that its turns have taken. */
  spentMs: number;
}

interface Batch {
  readonly request: RunRequest;
  readonly checksums: number[];
  frames?: Frame[];
}

/**
 * Runs the rules of many rooms from their logs, a little behind the players. Rooms take short turns, and
 * the one that has had the least time goes next, so a dear room slows only itself and others as dear.
 */
export class Referee {
  private readonly games: readonly Game[];
  private readonly readClockMs: () => number;
  private readonly rooms = new Map<number, RefereedRoom>();
  private readonly batches = new Map<RefereedRoom, Batch>();
  /** How much time the busy rooms have had. A new room starts level with them, with no credit. */
  private levelMs = 0;

  constructor(games: readonly Game[], readClockMs: () => number) {
    this.games = games;
    this.readClockMs = readClockMs;
  }

  get hasWork(): boolean {
    return this.batches.size > 0;
  }

  /** Runs no rules: that waits for the room's turn. */
  take(request: RefereeRequest): void {
    const room = this.rooms.get(request.roomId);
    if (request.type !== 'run') this.forget(request.roomId);
    if (request.type === 'open') this.rooms.set(request.roomId, { opening: request, spentMs: 0 });
    if (request.type !== 'run' || !room) return;
    room.spentMs = Math.max(room.spentMs, this.levelMs - (room.simulation ? CREDIT_MS : 0));
    this.batches.set(room, { request, checksums: [] });
  }

  /** Gives one room a turn, and names it to `onTurn` first. A throw in its rules becomes its verdict. */
  work(onTurn?: (roomId: number) => void): Verdict | undefined {
    let next: [RefereedRoom, Batch] | undefined;
    for (const entry of this.batches) if (!next || entry[0].spentMs < next[0].spentMs) next = entry;
    if (!next) return undefined;
    const [room, batch] = next;
    const { roomId } = room.opening;
    onTurn?.(roomId);
    const startMs = this.readClockMs();
    this.levelMs = Math.max(this.levelMs, room.spentMs);
    try {
      return this.runUntil(startMs + TURN_MS, room, batch);
    } catch (error) {
      this.forget(roomId);
      const { message, stack, cause } = error as Error;
      return { type: 'threw', roomId, message, stack: cause instanceof Error ? cause.stack : stack };
    } finally {
      room.spentMs += this.readClockMs() - startMs;
      // With time to spare, every room has its full credit, and so goes before any crowd of new ones.
      if (!this.hasWork) this.levelMs = Math.max(this.levelMs, room.spentMs) + CREDIT_MS;
    }
  }

  private runUntil(endMs: number, room: RefereedRoom, batch: Batch): Verdict | undefined {
    const { request, checksums } = batch;
    const simulation = room.simulation ?? this.startSimulation(room);
    const frames = (batch.frames ??= decodeFrames(simulation.match.game, request.frames));
    while (checksums.length < frames.length) {
      simulation.step(frames[checksums.length]);
      checksums.push(simulation.checksum());
      if (checksums.length < frames.length && this.readClockMs() >= endMs) return undefined;
    }
    this.batches.delete(room);
    const state = request.wantsState ? packState(simulation) : undefined;
    return { type: 'ran', roomId: request.roomId, checksums, state };
  }

  private startSimulation(room: RefereedRoom): Simulation {
    const { gameId, settings, seed, state } = room.opening;
    const game = this.games.find(({ id }) => id === gameId);
    if (!game) throw new Error(`The referee does not know the game '${gameId}'.`);
    room.simulation = new Simulation({ game, settings, seed });
    if (state) room.simulation.restore(unpackState(game, state.bytes));
    return room.simulation;
  }

  private forget(roomId: number): void {
    const room = this.rooms.get(roomId);
    if (!room) return;
    room.simulation?.dispose();
    this.batches.delete(room);
    this.rooms.delete(roomId);
  }
}
