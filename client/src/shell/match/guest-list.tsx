// The Menu's list of the other players at this screen.
import type { JSX } from 'preact';
import { cleanName } from '../../../../shared/src/protocol/names.ts';
import type { PageClient } from '../../net/page-client.ts';
import { shownName } from '../../seat-name.ts';
import { words } from '../../words/index.ts';
import { onKeys, releaseFocus } from '../keys.ts';
import { Button } from '../parts.tsx';
import type { GuestPlayer } from './guest-player.ts';

/** As the room has it, if they are in it. */
export function nameOf({ guest, seat }: GuestPlayer, { playback }: PageClient): string {
  return shownName((seat !== undefined && playback?.names[seat]) || guest.name);
}

export function guestList(
  players: readonly GuestPlayer[],
  client: PageClient,
  dismiss: (player: GuestPlayer) => void,
): JSX.Element {
  return (
    <>
      {players.map((player) => (
        <Entry key={player} player={player} name={nameOf(player, client)} onLeave={() => dismiss(player)} />
      ))}
    </>
  );
}

function Entry({
  player,
  name,
  onLeave,
}: {
  player: GuestPlayer;
  name: string;
  onLeave(): void;
}): JSX.Element {
  const { guest, gamepad, help } = player;
  const isFixed = guest.welcome?.isNameFixed;
  return (
    <>
      <label>
        {gamepad ? words.onGamepad(gamepad.index + 1) : words.onKeyboard()}
        <input
          data-guest={guest.number}
          {...(isFixed ? { value: name, readonly: true } : { defaultValue: shownName(guest.name) })}
          autocomplete="off"
          spellcheck={false}
          dir="auto"
          onKeyDown={onKeys({ Enter: releaseFocus, Escape: releaseFocus })}
          onChange={({ currentTarget: field }) =>
            guest.rename((field.value = cleanName(field.value, guest.name)))
          }
        />
      </label>
      {!gamepad && <p class="note">{help?.().join(' · ')}</p>}
      <Button onPress={onLeave}>{words.dismissGuest(name)}</Button>
    </>
  );
}
