import type { Playback } from '../../../../shared/src/lockstep/playback.ts';
import { modulo } from '../../../../shared/src/math/integer.ts';

type Rows = { find(test: (row: { seat: number }) => boolean): unknown };

/** Whom someone without a seat watches. The choice outlasts a time when that seat has nobody, as after a seek. */
export class Following {
  private readonly playback: Playback;
  private chosen: number | undefined;

  constructor(playback: Playback, firstChoice?: number) {
    this.playback = playback;
    this.chosen = firstChoice;
  }

  /** The chosen seat, or else a person's, or else a bot's. */
  get seat(): number | undefined {
    if (this.chosen !== undefined && this.isInPlay(this.chosen)) return this.chosen;
    const seats = this.seatsAfter(-1, 1);
    const person = seats.find((seat) => this.playback.presenceOf(seat) !== 'empty');
    this.chosen ??= person;
    return person ?? seats.find((seat) => this.isInPlay(seat));
  }

  move(step: 1 | -1): void {
    this.chosen = this.seatsAfter(this.seat ?? -1, step).find((seat) => this.isInPlay(seat));
  }

  private seatsAfter(start: number, step: number): number[] {
    const { seats } = this.playback.match.game;
    return Array.from({ length: seats }, (_, count) => modulo(start + step * (count + 1), seats));
  }

  /** A bot's seat is empty, but the rules keep a row for it. */
  private isInPlay(seat: number): boolean {
    const { playback } = this;
    const tables = playback.current as Record<string, Rows>;
    return (
      playback.presenceOf(seat) !== 'empty' ||
      playback.match.game.layout.tables.some(
        ({ name, fields }) => 'seat' in fields && tables[name].find((row) => row.seat === seat),
      )
    );
  }
}
