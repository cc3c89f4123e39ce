// What the page's screens are made of.
import { type ComponentChild, type ComponentProps, type JSX, render } from 'preact';
import { useLayoutEffect, useReducer, useRef } from 'preact/hooks';
import { cleanName, MAX_NAME_LENGTH } from '../../../shared/src/protocol/names.ts';
import { limitLength } from '../dom.ts';
import { shownName } from '../seat-name.ts';
import { words } from '../words/index.ts';
import { changeAddress } from './link.ts';
import { savePreferences } from './storage.ts';

/** An element of index.html. */
export function slot(id: 'game' | 'screen' | 'dialog' | 'notice' | 'replay-file'): HTMLElement {
  return document.getElementById(id) as HTMLElement;
}

/** Shows panels until `signal` aborts. Returns what draws them again at once, so that a key can move the focus. */
export function showPanels(root: HTMLElement, panels: () => ComponentChild, signal: AbortSignal): () => void {
  let isDrawing = false;
  const redraw = (): void => {
    if (signal.aborted) return;
    // Hiding a field makes it lose the focus, and what hears of that may ask for a draw within this one.
    if (isDrawing) return queueMicrotask(redraw);
    isDrawing = true;
    render(panels(), root);
    isDrawing = false;
  };
  signal.addEventListener('abort', () => render(null, root));
  redraw();
  return redraw;
}

/** Reads something that changes without notice, and draws the component again when it has. */
export function useWatched<Value>(read: () => Value): Value {
  const [, update] = useReducer<number, void>((count) => count + 1, 0);
  const value = read();
  useLayoutEffect(() => {
    let request = requestAnimationFrame(function look() {
      if (Object.is(read(), value)) request = requestAnimationFrame(look);
      else update();
    });
    return () => cancelAnimationFrame(request);
  });
  return value;
}

/** Runs once. The signal aborts when the component goes. */
export function useLifetime(start: (signal: AbortSignal) => void): void {
  useLayoutEffect(() => {
    const lifetime = new AbortController();
    start(lifetime.signal);
    return () => lifetime.abort();
  }, []);
}

/** After a click by pointer it lets go of the focus, so that Space goes to the game again. */
export function Button({ onPress, ...rest }: ComponentProps<'button'> & { onPress(): void }): JSX.Element {
  return (
    <button
      {...rest}
      onClick={({ detail, currentTarget }) => {
        if (detail > 0) currentTarget.blur();
        onPress();
      }}
    />
  );
}

/** Open for as long as it is drawn. */
export function Modal(props: ComponentProps<'dialog'>): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLifetime((signal) => {
    const { current } = dialog;
    current?.showModal();
    // That gives the focus back to whatever had it.
    signal.addEventListener('abort', () => current?.close());
  });
  return <dialog ref={dialog} {...props} />;
}

/** From 0 to 1. */
export type Share = number | 'unknown';

export function Progress({ share, ...rest }: ComponentProps<'progress'> & { share: Share }): JSX.Element {
  return <progress {...rest} key={typeof share} {...(share !== 'unknown' && { value: share })} />;
}

/** Saves the player's name at each letter. A field left blank stands for the name that it had. */
export function NameField({ name, id, ...rest }: ComponentProps<'input'> & { name: string }): JSX.Element {
  const [field, note] = [useRef<HTMLInputElement>(null), useRef<HTMLParagraphElement>(null)];
  useLifetime((signal) => {
    const input = field.current as HTMLInputElement;
    let before = name;
    const save = (): void => {
      savePreferences({ name: cleanName(input.value, before) });
      // Or a reload would bring the link's name back.
      changeAddress({ name: undefined });
    };
    limitLength(input, MAX_NAME_LENGTH, note.current ?? undefined, signal);
    input.addEventListener('input', save, { signal });
    input.addEventListener('change', () => (before = cleanName(input.value, before)), { signal });
  });
  return (
    <>
      <label>
        {words.yourName()}
        <input
          ref={field}
          id={id}
          defaultValue={name.startsWith('Player ') ? shownName(name) : name}
          autocomplete="nickname"
          spellcheck={false}
          dir="auto"
          {...rest}
        />
      </label>
      <p ref={note} id={`${id}-note`} class="note" role="status" />
    </>
  );
}
