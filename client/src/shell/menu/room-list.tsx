import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { RoomList as List } from '../../../../shared/src/protocol/public-rooms.ts';
import { fetchRoomList, type PublicRoom } from '../../net/public-rooms.ts';
import { textOf } from '../../words/catalogue.ts';
import { words } from '../../words/index.ts';
import { hasRelay } from '../link.ts';
import { modeTitle } from '../loading/game-entry.ts';
import type { GameLibrary } from '../loading/game-library.ts';
import { isSiteUp } from '../loading/load-failure.ts';
import { Button, useLifetime } from '../parts.tsx';

const REFRESH_MS = 3000;
/** The wait doubles up to this while the site answers with no list, as a static host always will. */
const LONGEST_WAIT_MS = 60_000;
const ANSWER_WITHIN_MS = 10_000;

/** What the relay last said, and whether it or the site answered at all. */
export function useRelay(relayUrl: string): List & { isInReach: boolean } {
  const [heard, setHeard] = useState({ rooms: [] as PublicRoom[], takesNames: true, isInReach: true });
  useLifetime((signal) => {
    let waitMs = REFRESH_MS;
    async function refresh(): Promise<void> {
      if (signal.aborted || !hasRelay()) return;
      if (!document.hidden) {
        const list = await fetchRoomList(relayUrl, AbortSignal.timeout(ANSWER_WITHIN_MS)).catch(
          () => undefined,
        );
        const isInReach = list !== undefined || (await isSiteUp(ANSWER_WITHIN_MS));
        waitMs = list || !isInReach ? REFRESH_MS : Math.min(2 * waitMs, LONGEST_WAIT_MS);
        setHeard((last) => ({
          ...last,
          ...list,
          rooms: inOrderOf(last.rooms, list?.rooms ?? []),
          isInReach,
        }));
      }
      setTimeout(() => void refresh(), waitMs);
    }
    void refresh();
  });
  return heard;
}

/** A room keeps its place, so that no other slides under the pointer. */
function inOrderOf(shown: readonly PublicRoom[], rooms: readonly PublicRoom[]): PublicRoom[] {
  const codes = [...shown, ...rooms].map(({ code }) => code);
  return rooms.toSorted((a, b) => codes.indexOf(a.code) - codes.indexOf(b.code));
}

interface Props {
  readonly rooms: readonly PublicRoom[];
  readonly library: GameLibrary;
  onJoin(room: PublicRoom): void;
}

export function RoomList({ rooms, library, onJoin }: Props): JSX.Element {
  const buttons = rooms.flatMap((room) => {
    const entry = library.find(room.gameId);
    if (!entry) return [];
    return (
      <Button key={room.code} onPress={() => onJoin(room)}>
        {textOf(entry.title)} <span>{modeTitle(entry, room.mode ?? '')}</span>{' '}
        <small>{words.playersOf(room.players, room.seats)}</small>
      </Button>
    );
  });
  return (
    <section id="rooms" class="panel" aria-labelledby="rooms-title" hidden={buttons.length === 0}>
      <h2 id="rooms-title">{words.publicRooms()}</h2>
      <div id="room-list">{buttons}</div>
    </section>
  );
}
