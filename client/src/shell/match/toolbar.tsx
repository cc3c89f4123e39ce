// The buttons in the corner of a match, and the Menu behind them.
import type { ComponentChildren, JSX } from 'preact';
import type { MenuOption } from '../../view/view.ts';
import { textOf } from '../../words/catalogue.ts';
import { words } from '../../words/index.ts';
import { updateAudio } from '../audio.ts';
import { onShortcut, releaseFocus } from '../keys.ts';
import { Button, useLifetime, useWatched } from '../parts.tsx';
import { preferences, savePreferences } from '../storage.ts';
import { ControlsList } from './controls-list.tsx';
import type { Overlay } from './overlay.ts';

interface Props {
  readonly overlay: Overlay;
  /** The game's, for a screen reader. */
  readonly title: string;
  /** Before the Menu's own button. */
  readonly buttons?: ComponentChildren;
  /** In the Menu: above the sound, and below it. */
  readonly fields?: ComponentChildren;
  readonly options?: ComponentChildren;
  onLeave(): void;
}

export function Toolbar({ overlay, title, buttons, fields, options, onLeave }: Props): JSX.Element {
  const { isMenuOpen, isFree } = overlay;

  function setSound(changes: { isSoundOn: boolean } | { volume: number }): void {
    savePreferences(changes);
    updateAudio();
    overlay.redraw();
  }

  function toggleSound(): void {
    setSound({ isSoundOn: !preferences.isSoundOn });
    overlay.toast(preferences.isSoundOn ? words.soundOn() : words.soundOff(), 'sound');
  }

  useLifetime((signal) => onShortcut('KeyM', toggleSound, signal));
  return (
    <>
      <h1 class="unseen">{title}</h1>
      <nav id="toolbar" aria-label={words.match()}>
        {buttons}
        <Button
          id="options-toggle"
          aria-expanded={isMenuOpen}
          aria-controls="options"
          title={isFree('Escape') ? words.withKey(words.menu(), 'Esc') : words.menu()}
          onPress={() => overlay.showMenu(!isMenuOpen)}
        >
          <span>{words.menu()}</span>
          {!preferences.isSoundOn && (
            <svg id="muted" viewBox="0 0 16 16" aria-hidden="true">
              <path d="M2 6v4h2l3 3V3L4 6zM10 6l4 4m0-4l-4 4" />
            </svg>
          )}
        </Button>
        <div id="options" class="panel" tabindex={-1} hidden={!isMenuOpen} data-needs-cursor>
          {fields}
          <Check
            id="sound"
            label={words.sound()}
            hint={isFree('KeyM') && 'M'}
            isOn={preferences.isSoundOn}
            onSwitch={(isSoundOn) => setSound({ isSoundOn })}
          />
          <Slider
            id="volume"
            label={words.volume()}
            value={preferences.volume}
            onSlide={(volume) => setSound({ volume })}
          />
          {isMenuOpen &&
            overlay.view?.options.map((option) => <GameOption option={option} overlay={overlay} />)}
          {options}
          <Button onPress={onLeave}>{words.leave()}</Button>
          {overlay.view && <ControlsList view={overlay.view} />}
        </div>
      </nav>
      <div id="toasts" role="status">
        {overlay.toasts.map((toast) => (
          <p key={toast.id} class="panel" onAnimationEnd={() => overlay.endToast(toast)}>
            {toast.text}
          </p>
        ))}
      </div>
    </>
  );
}

function GameOption({ option, overlay }: { option: MenuOption; overlay: Overlay }): JSX.Element {
  const [label, value] = [textOf(option.label), useWatched(() => option.get())];
  function set(chosen: boolean | number): void {
    option.set(chosen);
    overlay.redraw();
  }
  if (typeof value === 'number') return <Slider label={label} value={value} onSlide={set} />;
  return <Check label={label} hint={option.key?.name ?? false} isOn={value} onSwitch={set} />;
}

interface SliderProps {
  readonly id?: string;
  readonly label: string;
  readonly value: number;
  onSlide(value: number): void;
}

function Slider({ id, label, value, onSlide }: SliderProps): JSX.Element {
  return (
    <label class="check">
      {label}
      <input
        type="range"
        id={id}
        max={1}
        step={0.05}
        value={value}
        onInput={({ currentTarget }) => onSlide(currentTarget.valueAsNumber)}
        onPointerUp={releaseFocus}
      />
    </label>
  );
}

interface CheckProps {
  readonly id?: string;
  readonly label: string;
  readonly hint?: string | false;
  readonly isOn: boolean;
  onSwitch(isOn: boolean): void;
}

export function Check({ id, label, hint, isOn, onSwitch }: CheckProps): JSX.Element {
  return (
    <label class="check">
      <input
        type="checkbox"
        id={id}
        checked={isOn}
        onClick={({ detail, currentTarget }) => {
          if (detail > 0) currentTarget.blur();
          onSwitch(currentTarget.checked);
        }}
      />
      {label} {hint && <kbd>{hint}</kbd>}
    </label>
  );
}
