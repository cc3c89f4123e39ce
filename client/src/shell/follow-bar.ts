import { modulo } from '@lockstep-arena/shared/math/integer.ts';
import type { Playback } from '@lockstep-arena/shared/lockstep/playback.ts';
import { setText } from '../dom.ts';
import { seatName } from '../seat-name.ts';
import { byId, onClick, onShortcut } from './dom.ts';

/** Lets someone without a seat choose whom to watch. */
export class FollowBar {
  seat: number | undefined;
  private readonly playback: Playback;
  private readonly panel = byId('follow');

  constructor(playback: Playback, signal: AbortSignal) {
    this.playback = playback;
    for (const [id, key, step] of [
      ['follow-previous', 'BracketLeft', -1],
      ['follow-next', 'BracketRight', 1],
    ] as const) {
      onClick(byId(id), () => this.move(step), signal);
      onShortcut(key, () => this.move(step), signal);
    }
    signal.addEventListener('abort', () => (this.panel.hidden = true));
  }

  draw(): void {
    if (this.seat === undefined || this.playback.presenceOf(this.seat) === 'empty') this.move(1);
    this.panel.hidden = this.seat === undefined && byId('take-seat').hidden;
    setText(byId('follow-name'), this.seat === undefined ? '' : seatName(this.playback, this.seat));
  }

  private move(step: number): void {
    const { seats } = this.playback.match.game;
    const start = this.seat ?? -1;
    const inTurn = Array.from({ length: seats }, (_, count) => modulo(start + step * (count + 1), seats));
    this.seat = inTurn.find((seat) => this.playback.presenceOf(seat) !== 'empty');
  }
}
