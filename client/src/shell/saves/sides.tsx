// Who plays which side of a save, and where.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { uploadOf } from '../../../../shared/src/saves/upload.ts';
import type { Side } from '../../../../shared/src/protocol/messages.ts';
import { shownName } from '../../seat-name.ts';
import { textOf } from '../../words/catalogue.ts';
import { words } from '../../words/index.ts';
import { changedLink, menuLink, withChoices } from '../link.ts';
import type { GameLibrary } from '../loading/game-library.ts';
import { newCodeFor } from '../menu/menu-page.ts';
import { Button } from '../parts.tsx';
import { offers } from '../portal.ts';
import type { SavedStart } from '../loading/prepare-match.ts';
import { type OpenedSave, sidesOf, usualSeat } from './opening.ts';

const FATES = { open: words.sideOpen, kept: words.sideKept, free: words.sideFree };

interface Props {
  readonly save: OpenedSave;
  readonly library: GameLibrary;
  readonly autosaveId: string | undefined;
  onStart(link: URL, start: SavedStart): void;
}

export function SidesForm({ save, library, autosaveId, onStart }: Props): JSX.Element {
  const { gameId, players, file } = save;
  const [mine, setMine] = useState(usualSeat(save));
  const [fates, setFates] = useState(() => sidesOf(save, undefined));
  const others = offers('create') ? players.filter(({ seat }) => seat !== mine) : [];
  const nameOf = ({ seat, name }: (typeof players)[number]): string =>
    shownName(name) || words.numberedPlayer(seat + 1);

  function start(isOffline: boolean): void {
    const link = changedLink(withChoices(menuLink(new URL(location.href)), {}), {
      game: gameId === library.defaultId ? undefined : gameId,
      ...(isOffline ? { offline: '1' } : { room: newCodeFor(gameId) }),
    });
    onStart(link, { ...uploadOf(file, sidesOf(save, mine, fates), isOffline), autosaveId });
  }

  return (
    <>
      <h3>{textOf(library.find(gameId)?.title ?? gameId)}</h3>
      {players.length > 1 && (
        <label>
          {words.yourSide()}
          <select value={mine} onChange={({ currentTarget }) => setMine(Number(currentTarget.value))}>
            {players.map((player) => (
              <option value={player.seat}>{nameOf(player)}</option>
            ))}
          </select>
        </label>
      )}
      {offers('practice') && (
        <Button class="primary" onPress={() => start(true)}>
          {players.length > 1 ? words.playOfflineAlone() : words.playOffline()}
        </Button>
      )}
      {others.length > 0 && (
        <fieldset>
          <legend>{words.otherSides()}</legend>
          {others.map((player) => (
            <label key={player.seat}>
              <bdi>{nameOf(player)}</bdi>
              <select
                value={fates[player.seat]}
                onChange={({ currentTarget }) =>
                  setFates(fates.with(player.seat, currentTarget.value as Side))
                }
              >
                {Object.entries(FATES).map(([fate, say]) => (
                  <option value={fate}>{say()}</option>
                ))}
              </select>
            </label>
          ))}
        </fieldset>
      )}
      {offers('create') && (
        <Button class="primary" onPress={() => start(false)}>
          {words.playWithFriends()}
        </Button>
      )}
    </>
  );
}
