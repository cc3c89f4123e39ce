import { element, setText } from '../dom.ts';
import { fetchPublicRooms, type PublicRoom } from '../net/public-rooms.ts';
import { byId, onClick } from './controls.ts';
import { type GameEntry, modeTitle } from './game-entry.ts';
import { isSiteUp } from './load-failure.ts';

const REFRESH_MS = 3000;
/** The wait doubles up to this while the site answers with no list, as a static host always will. */
const LONGEST_WAIT_MS = 60_000;
const ANSWER_WITHIN_MS = 10_000;

/**
 * Lists the relay's public rooms until `signal` aborts. With none, or no relay, it shows nothing.
 * `onReach` hears after each try whether the relay or the site answered at all.
 */
export function showRoomList(
  entries: readonly GameEntry[],
  relayUrl: string,
  join: (room: PublicRoom) => void,
  onReach: (isInReach: boolean) => void,
  signal: AbortSignal,
): void {
  /** By code. A room keeps its button and its place, so that a refresh takes nobody's focus. */
  const buttons = new Map<string, { room: PublicRoom; button: HTMLElement; count: HTMLElement }>();
  let waitMs = REFRESH_MS;

  function add(room: PublicRoom, entry: GameEntry): void {
    const count = element('small');
    const mode = element('span', '', modeTitle(room.mode ?? ''));
    const button = byId('room-list').appendChild(element('button', '', entry.title, ' ', mode, ' ', count));
    onClick(button, () => join(room));
    buttons.set(room.code, { room, button, count });
  }

  function show(rooms: readonly PublicRoom[]): void {
    for (const [code, { room, button }] of buttons) {
      if (rooms.some((each) => each.code === code && each.mode === room.mode)) continue;
      button.remove();
      buttons.delete(code);
    }
    for (const room of rooms) {
      const entry = entries.find(({ game }) => game.id === room.gameId);
      if (entry && !buttons.has(room.code)) add(room, entry);
      const count = buttons.get(room.code)?.count;
      if (count) setText(count, `${room.players} of ${room.seats} players`);
    }
    byId('rooms').hidden = buttons.size === 0;
  }

  async function refresh(): Promise<void> {
    if (signal.aborted) return;
    if (!document.hidden) {
      const rooms = await fetchPublicRooms(relayUrl, AbortSignal.timeout(ANSWER_WITHIN_MS)).catch(
        () => undefined,
      );
      if (signal.aborted) return;
      show(rooms ?? []);
      const isInReach = rooms !== undefined || (await isSiteUp(ANSWER_WITHIN_MS));
      if (signal.aborted) return;
      waitMs = rooms || !isInReach ? REFRESH_MS : Math.min(2 * waitMs, LONGEST_WAIT_MS);
      onReach(isInReach);
    }
    setTimeout(() => void refresh(), waitMs);
  }

  signal.addEventListener('abort', () => show([]));
  void refresh();
}
