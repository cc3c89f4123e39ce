import type { Room } from '../../../shared/src/relay/room.ts';
import type { Tabs } from './tabs.ts';

/** How long a room waits for a tab that is expected back. */
const RETURN_MS = 10_000;
/** Said again, so that no bound on a deserted pause ends it. */
const RENEW_MS = 60_000;

interface Hold {
  /** As in "Paused by an error". */
  readonly cause: string;
  /** Whoever had paused the room before. */
  readonly pausedBy: string | undefined;
  readonly saidMs: number;
}

/** Pauses a room for as long as its rules are broken, or one of its tabs is stopped or on its way back. */
export class Holds {
  private readonly tabs: Tabs;
  private readonly holds = new WeakMap<Room, Hold>();
  private readonly awaitedUntilMs = new WeakMap<Room, number>();

  constructor(tabs: Tabs) {
    this.tabs = tabs;
  }

  /** Whoever had paused it, bar this. */
  pauserOf(room: Room): string | undefined {
    return this.holds.has(room) ? this.holds.get(room)?.pausedBy : room.door.pace.pausedBy;
  }

  /** Ends a player's pause. One of its own goes on. */
  endPause(room: Room): void {
    const hold = this.holds.get(room);
    if (hold) this.holds.set(room, { ...hold, pausedBy: undefined });
    else room.door.setPace({ speed: room.tempo.speed });
  }

  awaitTabs(room: Room): void {
    this.awaitedUntilMs.set(room, performance.now() + RETURN_MS);
  }

  /** Call often, with any cause that is `known` already. A player may resume meanwhile, and is then let be. */
  review(room: Room, known: string | undefined): void {
    const { tempo, options } = room;
    const [hold, cause, nowMs] = [this.holds.get(room), known ?? this.causeOf(room), performance.now()];
    const isWatched = this.tabs.countIn(options.header.code) > 0;
    if (cause === hold?.cause && !(hold && isWatched && tempo.isPaused && nowMs - hold.saidMs > RENEW_MS))
      return;
    const pausedBy = this.pauserOf(room);
    if (cause) this.holds.set(room, { cause, pausedBy, saidMs: nowMs });
    else this.holds.delete(room);
    tempo.set({ speed: tempo.speed, pausedBy: cause ?? pausedBy });
  }

  private causeOf(room: Room): string | undefined {
    const { code } = room.options.header;
    const isFrozen = this.tabs.isAnyFrozenIn(code);
    if (isFrozen) this.awaitTabs(room);
    const playingCount = [...room.members.values()].filter(({ phase }) => phase.name === 'playing').length;
    const isAwaiting = performance.now() < (this.awaitedUntilMs.get(room) ?? 0);
    const isMissed = isAwaiting && playingCount < this.tabs.countIn(code);
    if (isFrozen || isMissed) return this.holds.get(room)?.cause ?? (isMissed ? 'an edit' : 'a breakpoint');
    this.awaitedUntilMs.delete(room);
    return undefined;
  }
}
