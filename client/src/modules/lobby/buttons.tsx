import { kitWords as words } from '@lockstep-arena/client';
import type { ComponentProps, JSX } from 'preact';
import { useState } from 'preact/hooks';

interface Props extends ComponentProps<'button'> {
  /** Names it for a style sheet, a test, and the focus when the view is built anew. */
  readonly action: string;
  /** It can still have the focus. */
  readonly isOff?: boolean;
  onPress(button: HTMLElement): void;
}

export function Button({ action, isOff, onPress, ...rest }: Props): JSX.Element {
  return (
    <button
      {...rest}
      data-action={action}
      data-key={words.spaceKey()}
      aria-disabled={isOff}
      onClick={({ currentTarget }) => isOff || onPress(currentTarget)}
    />
  );
}

/** For what cannot be undone: the first press only asks. */
export function CarefulButton({
  action,
  text,
  onPress,
}: {
  action: string;
  text: string;
  onPress(): void;
}): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  function press(button: HTMLElement): void {
    // Safari gives a clicked button no focus, and so no blur.
    button.focus();
    setAsking(!isAsking);
    if (isAsking) onPress();
  }
  return (
    <Button
      action={action}
      class={isAsking ? 'is-asking' : ''}
      onPress={press}
      onBlur={() => setAsking(false)}
    >
      {isAsking ? words.sure(text) : text}
    </Button>
  );
}
