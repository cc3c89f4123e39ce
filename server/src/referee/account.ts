import type { Room } from '@lockstep-arena/shared/relay/room.ts';
import type { RoomHeader } from '@lockstep-arena/shared/relay/saved-room.ts';
import type { Charge } from './meter.ts';
import type { Cost, Costed } from './shares.ts';

/** For a kind of room that has not been seen. It is more than most rooms of the shipped games take as they start. */
const GUESS: Cost = { cores: 0.01, bytes: 1e6 };
/** A room's cost is an average over this much of its match. At first, its estimate stands in for the least of that. */
const AVERAGED_MS = { least: 500, most: 4000 };
/** The part of a match that tells what its kind costs: after the rules are compiled, and before players change much. */
const TELLING_MS = { from: 10_000, to: 30_000 };
const MOST_KINDS = 1000;

type Kind = Pick<RoomHeader, 'gameId' | 'choices'>;

/** What a new room will cost, going by others of its game with the same choices. */
export class Estimates {
  /** The least that was seen, so that nobody can make a kind look dear and keep it out for others. */
  private readonly least = new Map<string, Partial<Cost>>();

  of(kind: Kind): Cost {
    return { ...GUESS, ...this.least.get(keyOf(kind)) };
  }

  learn(kind: Kind, resource: keyof Cost, amount: number): void {
    const { least } = this;
    const key = keyOf(kind);
    const known = least.get(key);
    least.delete(key);
    least.set(key, { ...known, [resource]: Math.min(amount, known?.[resource] ?? Infinity) });
    if (least.size > MOST_KINDS) least.delete(least.keys().next().value as string);
  }
}

function keyOf({ gameId, choices }: Kind): string {
  return JSON.stringify([gameId, choices]);
}

/** What one room costs, and who pays. */
export class Account implements Costed {
  readonly room: Room;
  readonly payers: readonly string[];
  private readonly estimates: Estimates;
  private readonly isAwaited: (room: Room) => boolean;
  private cores: number | undefined;
  private refereeBytes: number | undefined;
  private measuredMs = 0;

  constructor(room: Room, estimates: Estimates, isAwaited: (room: Room) => boolean) {
    this.room = room;
    this.payers = room.options.header.payers;
    this.estimates = estimates;
    this.isAwaited = isAwaited;
  }

  get cost(): Cost {
    const { log, referee, options } = this.room;
    // What the relay's own process holds counts too.
    const relayBytes = log.sizeBytes + (referee?.state?.bytes.length ?? 0);
    if (!referee) return { cores: 0, bytes: relayBytes };
    return {
      cores: this.cores ?? this.estimates.of(options.header).cores,
      bytes: relayBytes + (this.refereeBytes ?? this.estimates.of(options.header).bytes),
    };
  }

  get isRefereed(): boolean {
    return this.room.members.size > 0 || this.isAwaited(this.room);
  }

  charge({ cpuMs, matchMs, bytes }: Charge): void {
    const { estimates, measuredMs } = this;
    const { header } = this.room.options;
    if (bytes !== undefined && measuredMs === 0) estimates.learn(header, 'bytes', bytes);
    this.refereeBytes = bytes ?? this.refereeBytes;
    if (matchMs === 0) return;
    const pastMs = Math.min(AVERAGED_MS.least + measuredMs, AVERAGED_MS.most);
    this.cores = (this.cost.cores * pastMs + cpuMs) / (pastMs + matchMs);
    this.measuredMs += matchMs;
    if (measuredMs >= TELLING_MS.from && measuredMs < TELLING_MS.to)
      estimates.learn(header, 'cores', this.cores);
  }
}
