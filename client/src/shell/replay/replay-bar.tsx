import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { REPLAY_SPEEDS, type ReplayPlayer } from '../../../../shared/src/replay/replay-player.ts';
import { clockText } from '../../clock-text.ts';
import { words } from '../../words/index.ts';
import { onShortcut } from '../keys.ts';
import { skippedParts } from '../match/saved-part.ts';
import { Button, useLifetime, useWatched } from '../parts.tsx';
import './replay.css';

const SKIP_SECONDS = 5;

interface Props {
  readonly player: ReplayPlayer;
  readonly onPlayFromHere: (() => void) | undefined;
}

export function ReplayBar({ player, onPlayFromHere }: Props): JSX.Element {
  const bar = useRef<HTMLElement>(null);
  useWatched(() => [Math.ceil(player.position), player.scoutedFrame, player.speed, player.isPaused].join());
  useLifetime((signal) => {
    makeRoomFor(bar.current as HTMLElement, signal);
    listenToKeys(player, signal);
  });
  const { startFrame, endFrame, position, scoutedFrame, notices } = player;
  const time = (frame: number): string =>
    clockText((frame - startFrame) / player.playback.match.game.framesPerSecond);
  return (
    <section ref={bar} id="replay-bar" class="panel" aria-label={words.replay()}>
      <Button id="replay-pause" title={words.spaceKey()} onPress={() => player.togglePause()}>
        {player.isPaused ? words.playReplay() : words.pause()}
      </Button>
      <Button
        aria-label={words.previousFrame()}
        title={words.withKey(words.previousFrame(), ',')}
        onPress={() => player.step(-1)}
      >
        −1
      </Button>
      <Button
        aria-label={words.nextFrame()}
        title={words.withKey(words.nextFrame(), '.')}
        onPress={() => player.step(1)}
      >
        +1
      </Button>
      <select
        aria-label={words.speed()}
        title={words.withKey(words.speed(), '- =')}
        value={player.speed}
        onChange={({ currentTarget }) => (player.speed = REPLAY_SPEEDS[currentTarget.selectedIndex])}
        onKeyDown={leaveKeysToViewer}
      >
        {REPLAY_SPEEDS.map((speed) => (
          <option value={speed}>{speed}×</option>
        ))}
      </select>
      <span id="replay-position">
        <span id="replay-time">{`${time(position)} / ${time(endFrame)}`}</span>
        <span id="replay-frame">{words.frameNumber(Math.ceil(position))}</span>
      </span>
      <input
        type="range"
        id="replay-seek"
        aria-label={words.seek()}
        aria-valuetext={time(position)}
        title={words.withKey(words.seek(), '← →')}
        min={startFrame}
        max={endFrame}
        value={Math.ceil(position)}
        style={{ '--scouted': `${(100 * (scoutedFrame - startFrame)) / (endFrame - startFrame)}%` }}
        onInput={({ currentTarget }) => player.seek(currentTarget.valueAsNumber)}
        onKeyDown={leaveKeysToViewer}
      />
      {onPlayFromHere && (
        <Button id="play-from-here" onPress={onPlayFromHere}>
          {words.playFromHere()}
        </Button>
      )}
      <p id="replay-notices" role="status">
        {skippedParts(player.replay, startFrame) || null}
        {notices.length > 0 && [` ${words.replayInDoubt()} `, <small lang="en">{notices.join(' ')}</small>]}
      </p>
    </section>
  );
}

/** The bar sits below the game rather than over it, where it would cover the HUD. */
function makeRoomFor(bar: HTMLElement, signal: AbortSignal): void {
  const { style } = document.body;
  // At the next draw, since the view has observers of its own that this change sets off.
  const observer = new ResizeObserver(() =>
    requestAnimationFrame(() => style.setProperty('--replay-bar-height', `${bar.offsetHeight}px`)),
  );
  observer.observe(bar);
  signal.addEventListener('abort', () => {
    observer.disconnect();
    style.removeProperty('--replay-bar-height');
  });
}

function listenToKeys(player: ReplayPlayer, signal: AbortSignal): void {
  const skipFrames = SKIP_SECONDS * player.playback.match.game.framesPerSecond;
  const changeSpeed = (step: number): unknown =>
    (player.speed = REPLAY_SPEEDS[REPLAY_SPEEDS.indexOf(player.speed) + step] ?? player.speed);
  const shortcuts = {
    // Space also presses a button that has the focus.
    Space: () => document.activeElement?.matches('button, summary, [type=checkbox]') || player.togglePause(),
    ArrowLeft: () => player.seek(player.position - skipFrames, -1),
    ArrowRight: () => player.seek(player.position + skipFrames),
    Comma: () => player.step(-1),
    Period: () => player.step(1),
    Minus: () => changeSpeed(-1),
    Equal: () => changeSpeed(1),
  };
  for (const [code, action] of Object.entries(shortcuts)) onShortcut(code, action, signal);
}

/** Or the seek bar would also step, and the list of speeds change or open. */
function leaveKeysToViewer(event: KeyboardEvent): void {
  if (/^(ArrowLeft|ArrowRight|Space)$/.test(event.code) && !event.altKey && !event.metaKey)
    event.preventDefault();
}
