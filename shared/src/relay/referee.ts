import { decodeFrames } from '../protocol/frame-codec.ts';
import { type PackedState, packState, unpackState } from '../protocol/state-codec.ts';
import type { Frame } from '../rules/frame.ts';
import type { Game } from '../rules/game.ts';
import type { StoredSettings } from '../rules/settings.ts';
import { Simulation } from '../rules/simulation.ts';
import { encodeSave } from '../saves/save-file.ts';
import { type Note, stepAndNote } from './notes.ts';
import { Turns } from './turns.ts';

/** A room's turn ends with the first frame that takes it past this. */
const TURN_MS = 5;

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
  readonly wantsSave?: boolean;
}

/** Requests and verdicts are plain data, so that they can cross to another process. */
export type RefereeRequest = OpenRequest | RunRequest | { readonly type: 'close'; readonly roomId: number };

export type Verdict =
  | {
      type: 'ran';
      roomId: number;
      checksums: number[];
      state?: PackedState;
      save?: Uint8Array;
      notes: Note[];
    }
  | { type: 'threw'; roomId: number; message: string; stack?: string; notes?: Note[] };

interface RefereedRoom {
  readonly opening: OpenRequest;
  /** Made in the room's first turn, as that runs rules too. */
  simulation?: Simulation;
}

interface Batch {
  readonly request: RunRequest;
  readonly checksums: number[];
  readonly notes: Note[];
  frames?: Frame[];
}

/** Runs the rules of many rooms from their logs, a little behind the players, in short turns. */
export class Referee {
  private readonly games: readonly Game[];
  private readonly readClockMs: () => number;
  private readonly rooms = new Map<number, RefereedRoom>();
  private readonly batches = new Map<number, Batch>();
  private readonly turns = new Turns();

  constructor(games: readonly Game[], readClockMs: () => number) {
    this.games = games;
    this.readClockMs = readClockMs;
  }

  get hasWork(): boolean {
    return this.batches.size > 0;
  }

  /** Undefined before the room's first turn, and after its last. */
  simulationOf(roomId: number): Simulation | undefined {
    return this.rooms.get(roomId)?.simulation;
  }

  /** Runs no rules: that waits for the room's turn. */
  take(request: RefereeRequest): void {
    const { roomId } = request;
    if (request.type !== 'run') this.forget(roomId);
    if (request.type === 'open') this.rooms.set(roomId, { opening: request });
    if (request.type !== 'run' || !this.rooms.has(roomId)) return;
    this.batches.set(roomId, { request, checksums: [], notes: [] });
    this.turns.add(roomId);
  }

  /** Gives one room a turn, and names it to `onTurn` first. A throw in its rules becomes its verdict. */
  work(onTurn?: (roomId: number) => void): Verdict | undefined {
    const roomId = this.turns.next() ?? 0;
    const [room, batch] = [this.rooms.get(roomId), this.batches.get(roomId)];
    if (!room || !batch) return undefined;
    onTurn?.(roomId);
    try {
      const simulation = room.simulation ?? this.startSimulation(room);
      const [startMs, startFrame] = [this.readClockMs(), simulation.frame];
      const verdict = this.runUntil(startMs + TURN_MS, simulation, batch);
      const matchMs = ((simulation.frame - startFrame) * 1000) / simulation.match.game.framesPerSecond;
      this.turns.charge(roomId, this.readClockMs() - startMs, matchMs);
      if (verdict) this.batches.delete(roomId);
      else this.turns.add(roomId);
      return verdict;
    } catch (error) {
      this.forget(roomId);
      const { message, stack, cause } = error as Error;
      return {
        type: 'threw',
        roomId,
        message,
        stack: cause instanceof Error ? cause.stack : stack,
        notes: batch.notes,
      };
    }
  }

  private runUntil(endMs: number, simulation: Simulation, batch: Batch): Verdict | undefined {
    const { request, checksums, notes } = batch;
    const frames = (batch.frames ??= decodeFrames(simulation.match.game, request.frames));
    while (checksums.length < frames.length) {
      notes.push(...stepAndNote(simulation, frames[checksums.length]));
      checksums.push(simulation.checksum());
      if (checksums.length < frames.length && this.readClockMs() >= endMs) return undefined;
    }
    const state = request.wantsState ? packState(simulation) : undefined;
    const save = request.wantsSave ? encodeSave(simulation) : undefined;
    return { type: 'ran', roomId: request.roomId, checksums, state, save, notes };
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
    this.rooms.get(roomId)?.simulation?.dispose();
    this.batches.delete(roomId);
    this.turns.forget(roomId);
    this.rooms.delete(roomId);
  }
}
