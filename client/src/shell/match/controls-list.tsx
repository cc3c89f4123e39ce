// The foot of the Menu: how to play on this device, and the player's choice of keys.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { canBeChosen } from '../../input/key-codes.ts';
import type { BoundKey, Keymap } from '../../input/keymap.ts';
import type { MountedGame } from '../../view/host.ts';
import { textOf } from '../../words/catalogue.ts';
import { words } from '../../words/index.ts';
import { Button } from '../parts.tsx';

export function ControlsList({ view: { help, keymap, device } }: { view: MountedGame }): JSX.Element {
  const [isChanging, setChanging] = useState(false);
  return (
    <section id="controls" aria-label={words.howToPlay()}>
      <ul hidden={help.length === 0}>
        {help.map(({ label, ways }) => (
          <li>
            {ways.map((way) => (
              <kbd>{way}</kbd>
            ))}
            {label}
          </li>
        ))}
      </ul>
      {device === 'keyboard' && keymap.all.length > 0 && (
        <Button aria-expanded={isChanging} onPress={() => setChanging(!isChanging)}>
          {words.changeKeys()}
        </Button>
      )}
      {device === 'keyboard' && isChanging && (
        <>
          {keymap.all.map((bound) => (
            <KeyButton keymap={keymap} bound={bound} name={bound.name} />
          ))}
          <Button onPress={() => keymap.reset()}>{words.resetKeys()}</Button>
        </>
      )}
    </section>
  );
}

/** Once it has been pressed, the next key is its own. Escape and Tab leave it as it was. */
function KeyButton({ keymap, bound, name }: { keymap: Keymap; bound: BoundKey; name: string }): JSX.Element {
  const [isListening, setListening] = useState(false);

  function hear(event: KeyboardEvent): void {
    if (!isListening || event.code === 'Tab') return;
    event.preventDefault();
    event.stopPropagation();
    // The Enter that pressed the button may still be down.
    if (event.repeat) return;
    if (canBeChosen(event.code)) keymap.choose(bound, event.code);
    setListening(false);
  }

  return (
    <button
      class="key-button"
      aria-live="polite"
      onKeyDown={hear}
      onBlur={() => setListening(false)}
      onClick={({ currentTarget }) => {
        // Safari gives a clicked button no focus.
        currentTarget.focus();
        setListening(true);
      }}
    >
      {textOf(bound.label)} <kbd>{isListening ? words.pressKey() : name}</kbd>
    </button>
  );
}
