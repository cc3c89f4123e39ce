import type { Room } from '../../../shared/src/relay/room.ts';
import type { RoomHeader } from '../../../shared/src/relay/saved-room.ts';
import type { Charge } from './meter.ts';
import type { Cost, Costed } from './shares.ts';

/** For a kind of room that has not been seen. An ordinary room of a shipped game takes from a twentieth of this time to twice it. */
const GUESS: Cost = { cores: 0.01, bytes: 1e6 };
/** A room's cost is an average over about this much of its match. */
const AVERAGED_MS = 4000;
/** Its estimate counts as this much of a match, and fades as the room is measured. */
const ESTIMATE_MS = 1000;
/** What a kind costs is told by a match's start, before players change much. Until `compiled`, rules run slower than they will. */
const TELLING_MS = { from: 500, compiled: 10_000, to: 30_000 };
const MOST_KINDS = 1000;

/** What a new room will cost, going by others of its game with the same choices. */
export class Estimates {
  /** The least that was seen, so that nobody can make a kind look dear and keep it out for others. */
  private readonly least = new Map<string, Partial<Cost>>();

  of(kind: string): Cost {
    return { ...GUESS, ...this.least.get(kind) };
  }

  learn(kind: string, resource: keyof Cost, amount: number): void {
    const { least } = this;
    const known = least.get(kind);
    least.delete(kind);
    least.set(kind, { ...known, [resource]: Math.min(amount, known?.[resource] ?? Infinity) });
    if (least.size > MOST_KINDS) least.delete(least.keys().next().value as string);
  }
}

export function kindOfRoom({ gameId, choices, isFromSave }: RoomHeader): string {
  return JSON.stringify([gameId, choices, isFromSave]);
}

/** What one room costs, and who pays. */
export class Account implements Costed {
  readonly room: Room;
  readonly payers: readonly string[];
  private readonly kind: string;
  private readonly estimates: Estimates;
  private readonly isAwaited: (room: Room) => boolean;
  /** Of its last few seconds. */
  private readonly recent = { cpuMs: 0, matchMs: 0 };
  private refereeBytes: number | undefined;
  private measuredMs = 0;

  constructor(room: Room, estimates: Estimates, isAwaited: (room: Room) => boolean) {
    this.room = room;
    this.payers = room.options.header.payers;
    this.kind = kindOfRoom(room.options.header);
    this.estimates = estimates;
    this.isAwaited = isAwaited;
  }

  get cost(): Cost {
    const { log, referee } = this.room;
    // What the relay's own process holds counts too.
    const relayBytes = log.sizeBytes + (referee?.state?.bytes.length ?? 0);
    if (!referee) return { cores: 0, bytes: relayBytes };
    const { cpuMs, matchMs } = this.recent;
    const estimate = this.estimates.of(this.kind);
    const estimateMs = Math.max(0, ESTIMATE_MS - matchMs);
    // A room that is slowed or paused keeps its share, since it may go on at any moment.
    const speed = Math.max(1, this.room.tempo.speed);
    return {
      cores: (speed * (cpuMs + estimate.cores * estimateMs)) / (matchMs + estimateMs),
      bytes: relayBytes + (this.refereeBytes ?? estimate.bytes),
    };
  }

  get isRefereed(): boolean {
    return this.room.members.size > 0 || this.isAwaited(this.room);
  }

  charge({ cpuMs, matchMs, bytes }: Charge): void {
    const { estimates, recent, kind } = this;
    if (bytes !== undefined && this.measuredMs === 0) estimates.learn(kind, 'bytes', bytes);
    this.refereeBytes = bytes ?? this.refereeBytes;
    if (matchMs === 0) return;
    const kept = Math.min(1, AVERAGED_MS / (recent.matchMs + matchMs));
    recent.cpuMs = (recent.cpuMs + cpuMs) * kept;
    recent.matchMs = (recent.matchMs + matchMs) * kept;
    this.measuredMs += matchMs;
    if (this.measuredMs < TELLING_MS.from || this.measuredMs > TELLING_MS.to) return;
    const cores = recent.cpuMs / recent.matchMs;
    if (cores < GUESS.cores || this.measuredMs >= TELLING_MS.compiled) estimates.learn(kind, 'cores', cores);
  }
}
