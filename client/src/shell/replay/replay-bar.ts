import { REPLAY_SPEEDS, type ReplayPlayer } from '../../../../shared/src/replay/replay-player.ts';
import { clockText } from '../../clock-text.ts';
import { setText } from '../../dom.ts';
import { byId, onClick, onShortcut } from '../controls.ts';
import { skippedParts } from '../saved-part.ts';
import type { Notice } from '../status-panel.ts';
import './replay.css';

const SKIP_SECONDS = 5;

/** The controls of a replay, shown until `signal` aborts. */
export class ReplayBar {
  private readonly player: ReplayPlayer;
  private readonly seekBar = byId<HTMLInputElement>('replay-seek');
  private readonly speedChoice = byId<HTMLSelectElement>('replay-speed');
  private isDragging = false;

  constructor(player: ReplayPlayer, signal: AbortSignal) {
    const { seekBar, speedChoice } = this;
    const bar = byId('replay-bar');
    this.player = player;
    bar.hidden = false;
    const { style } = document.body;
    // At the next draw, since the view has observers of its own that this change sets off.
    const observer = new ResizeObserver(() =>
      requestAnimationFrame(() => style.setProperty('--replay-bar-height', `${bar.offsetHeight}px`)),
    );
    observer.observe(bar);
    signal.addEventListener('abort', () => {
      bar.hidden = true;
      observer.disconnect();
      style.removeProperty('--replay-bar-height');
    });

    speedChoice.replaceChildren(...REPLAY_SPEEDS.map((speed) => new Option(`${speed}×`, String(speed))));
    this.chooseSpeed(REPLAY_SPEEDS.indexOf(player.speed));
    speedChoice.addEventListener('change', () => this.chooseSpeed(speedChoice.selectedIndex), { signal });
    seekBar.addEventListener('input', () => player.seek(seekBar.valueAsNumber), { signal });
    seekBar.addEventListener('pointerdown', () => (this.isDragging = true), { signal });
    for (const type of ['pointerup', 'pointercancel']) {
      window.addEventListener(type, () => (this.isDragging = false), { signal });
    }
    // These keys are the viewer's, so the seek bar must not also step, nor the list of speeds change or open.
    bar.addEventListener(
      'keydown',
      (event) => {
        const isTaken = /^(ArrowLeft|ArrowRight|Space)$/.test(event.code) && !event.altKey && !event.metaKey;
        if (isTaken && (event.target === seekBar || event.target === speedChoice)) event.preventDefault();
      },
      { signal },
    );
    onClick(byId('replay-pause'), () => player.togglePause(), signal);
    onClick(byId('replay-back'), () => player.step(-1), signal);
    onClick(byId('replay-forward'), () => player.step(1), signal);

    const skipFrames = SKIP_SECONDS * player.playback.match.game.framesPerSecond;
    const shortcuts = {
      // Space also presses a button that has the focus.
      Space: () =>
        document.activeElement?.matches('button, summary, [type=checkbox]') || player.togglePause(),
      ArrowLeft: () => player.seek(player.position - skipFrames, -1),
      ArrowRight: () => player.seek(player.position + skipFrames),
      Comma: () => player.step(-1),
      Period: () => player.step(1),
      Minus: () => this.chooseSpeed(speedChoice.selectedIndex - 1),
      Equal: () => this.chooseSpeed(speedChoice.selectedIndex + 1),
    };
    for (const [code, action] of Object.entries(shortcuts)) onShortcut(code, action, signal);
  }

  /** Returns the notice to show while a long seek runs. */
  draw(): Notice | undefined {
    const { player, seekBar } = this;
    const { startFrame, endFrame, position, scoutedFrame } = player;
    const time = (frame: number): string =>
      clockText((frame - startFrame) / player.playback.match.game.framesPerSecond);
    Object.assign(seekBar, { min: startFrame, max: endFrame, ariaValueText: time(position) });
    if (!this.isDragging) seekBar.valueAsNumber = Math.ceil(position);
    seekBar.style.setProperty(
      '--scouted',
      `${(100 * (scoutedFrame - startFrame)) / (endFrame - startFrame)}%`,
    );
    setText(byId('replay-pause'), player.isPaused ? 'Play' : 'Pause');
    setText(byId('replay-time'), `${time(position)} / ${time(endFrame)}`);
    setText(byId('replay-frame'), `frame ${Math.ceil(position)}`);
    setText(
      byId('replay-notices'),
      [skippedParts(player.replay, startFrame), ...player.notices].join(' ').trim(),
    );
    return player.progress < 1 ? { text: 'Seeking…', progress: player.progress } : undefined;
  }

  private chooseSpeed(index: number): void {
    if (!(index in REPLAY_SPEEDS)) return;
    this.speedChoice.selectedIndex = index;
    this.player.speed = REPLAY_SPEEDS[index];
  }
}
