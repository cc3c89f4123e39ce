import type { JSX } from 'preact';
import type { Session } from '../../../../shared/src/lockstep/session.ts';
import { seatName } from '../../seat-name.ts';
import { words } from '../../words/index.ts';
import { onShortcut } from '../keys.ts';
import { Button, useLifetime, useWatched } from '../parts.tsx';
import type { Overlay } from './overlay.ts';

interface Props {
  readonly overlay: Overlay;
  readonly session: Session;
  /** In a live match. */
  readonly seating?: { isFree(): boolean; take(): void };
}

/** Lets someone without a seat choose whom to watch. */
export function FollowBar({ overlay, session, seating }: Props): JSX.Element {
  const move = (step: 1 | -1): void => overlay.following?.move(step);
  const name = useWatched(() => {
    const seat = overlay.following?.seat;
    return seat !== undefined && session.playback && seatName(session.playback, seat);
  });
  const isSeatFree = useWatched(() => seating?.isFree());
  useLifetime((signal) => {
    onShortcut('BracketLeft', () => move(-1), signal);
    onShortcut('BracketRight', () => move(1), signal);
  });
  return (
    <div id="follow" class="panel" hidden={!name && !isSeatFree}>
      <Button
        aria-label={words.followPrevious()}
        title={words.withKey(words.followPrevious(), '[')}
        onPress={() => move(-1)}
      >
        ‹
      </Button>
      <span>
        <span>{words.watching()}</span> <bdi id="follow-name">{name}</bdi>
      </span>
      <Button
        aria-label={words.followNext()}
        title={words.withKey(words.followNext(), ']')}
        onPress={() => move(1)}
      >
        ›
      </Button>
      <Button
        id="take-seat"
        class="primary"
        title={words.takeSeat()}
        hidden={!isSeatFree}
        onPress={() => seating?.take()}
      >
        {words.play()}
      </Button>
    </div>
  );
}
