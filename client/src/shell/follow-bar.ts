import type { Playback } from '../../../shared/src/lockstep/playback.ts';
import { setText } from '../dom.ts';
import { seatName } from '../seat-name.ts';
import { byId, onClick, onShortcut } from './controls.ts';
import { Following } from './following.ts';

/** Lets someone without a seat choose whom to watch. */
export class FollowBar {
  seat: number | undefined;
  private readonly playback: Playback;
  private readonly following: Following;
  private readonly panel = byId('follow');

  constructor(playback: Playback, firstChoice: number | undefined, signal: AbortSignal) {
    this.playback = playback;
    this.following = new Following(playback, firstChoice);
    for (const [id, key, step] of [
      ['follow-previous', 'BracketLeft', -1],
      ['follow-next', 'BracketRight', 1],
    ] as const) {
      onClick(byId(id), () => this.following.move(step), signal);
      onShortcut(key, () => this.following.move(step), signal);
    }
    signal.addEventListener('abort', () => (this.panel.hidden = true));
  }

  draw(): void {
    this.seat = this.following.seat;
    this.panel.hidden = this.seat === undefined && byId('take-seat').hidden;
    setText(byId('follow-name'), this.seat === undefined ? '' : seatName(this.playback, this.seat));
  }
}
