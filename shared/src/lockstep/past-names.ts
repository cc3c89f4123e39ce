import type { Frame } from '../rules/frame.ts';

const MAX_KEPT = 512;

interface PastName {
  readonly seat: number;
  readonly name: string;
  readonly fromFrame: number;
  readonly toFrame: number;
  /** It came with a loaded state, and not with the player's own join. */
  readonly isLoaded: boolean;
}

/** The names of those whom this client has seen leave, so that a result can still show them. */
export class PastNames {
  private kept: PastName[] = [];
  private loadedFrame = 0;
  /** By seat, since the last load. */
  private readonly joinFrames = new Map<number, number>();

  /** Call before the frame changes `names`. */
  note({ number, changes }: Frame, names: readonly string[]): void {
    for (const { seat, kind, name } of changes) {
      if (kind === 'leave') {
        const fromFrame = this.joinFrames.get(seat) ?? this.loadedFrame;
        const isLoaded = !this.joinFrames.has(seat);
        const past = { seat, name: names[seat], fromFrame, toFrame: number, isLoaded };
        this.kept = [...this.kept.slice(1 - MAX_KEPT), past];
      } else if (kind === 'join') {
        this.joinFrames.set(seat, number);
        // A state is older than the names that come with it, so a leaver may have been given the newcomer's.
        this.kept = this.kept.filter((past) => !(past.isLoaded && past.seat === seat && past.name === name));
      }
    }
  }

  noteLoad(frame: number): void {
    this.loadedFrame = frame;
    this.joinFrames.clear();
  }

  find(seat: number, frame: number): string | undefined {
    const isThen = ({ fromFrame, toFrame }: PastName): boolean => fromFrame <= frame && frame <= toFrame;
    return this.kept.findLast((past) => past.seat === seat && isThen(past))?.name || undefined;
  }
}
