import type { Game } from '@lockstep-arena/shared';
import { kitWords, type View } from '../public.ts';

const WARNING_MS = 4000;

/** The choice outlasts a view, which is built anew when a setting changes. */
let isChosen = false;

/** Lets players switch to another camera, by V or in the Menu. `download` runs when it is first chosen. */
export function offerShoulderView<G extends Game>(
  view: View<G>,
  download: () => Promise<{ isOn: boolean }>,
): void {
  // It shows one player alone.
  if (view.locals.length > 1) return;
  const key = view.bindKey('shoulderView', kitWords.shoulderView, ['KeyV']);
  let camera: ReturnType<typeof download> | undefined;

  async function choose(isOn: boolean): Promise<void> {
    isChosen = isOn;
    try {
      (await (camera ??= download())).isOn = isChosen;
    } catch (error) {
      console.warn(error);
      [isChosen, camera] = [false, undefined];
      view.warn(kitWords.viewNotLoaded());
      setTimeout(view.warn, WARNING_MS);
    }
  }

  view.addOption({ label: kitWords.shoulderView, key, get: () => isChosen, set: choose });
  view.listen('keydown', (event) => {
    if (!key.codes.includes(event.code) || event.repeat || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    void choose(!isChosen);
  });
  if (isChosen) void choose(true);
}
