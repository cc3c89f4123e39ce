// How the player likes to look around. It is kept in the browser, for every game.
import { kitWords, unlessItFails, type View } from '@lockstep-arena/client';

const STORAGE_KEY = 'lockstep.look';
/** From one end of the slider to the other. The middle is the usual speed. */
const FASTEST_TO_SLOWEST = 16;

interface LookOptions {
  /** From 0 to 1. */
  sensitivity: number;
  isInverted: boolean;
}

/** Puts the options in the Menu. Returns what scales a turn by them, rightward and downward, into a yaw and a pitch. */
export function addLookOptions(
  view: Pick<View, 'addOption'>,
): (right: number, down: number) => [number, number] {
  const stored: Partial<LookOptions> = {
    ...unlessItFails(() => JSON.parse(localStorage.getItem(STORAGE_KEY) ?? '{}')),
  };
  const { sensitivity = NaN } = stored;
  const options = {
    sensitivity: Number.isFinite(sensitivity) && sensitivity >= 0 && sensitivity <= 1 ? sensitivity : 0.5,
    isInverted: stored.isInverted === true,
  };

  function save(changes: Partial<LookOptions>): void {
    Object.assign(options, changes);
    unlessItFails(() => localStorage.setItem(STORAGE_KEY, JSON.stringify({ version: 1, ...options })));
  }

  view.addOption({
    label: kitWords.sensitivity,
    get: () => options.sensitivity,
    set: (share) => save({ sensitivity: share }),
  });
  view.addOption({
    label: kitWords.invertLook,
    get: () => options.isInverted,
    set: (isInverted) => save({ isInverted }),
  });
  return (right, down) => {
    const speed = FASTEST_TO_SLOWEST ** (options.sensitivity - 0.5);
    return [right * speed, (options.isInverted ? down : -down) * speed];
  };
}
