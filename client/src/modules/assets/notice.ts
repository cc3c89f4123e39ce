import { element, kitWords as words, type View } from '@lockstep-arena/client';
import './assets.css';

/** Shows progress, and then whatever went wrong, until the player closes it. */
export function addNotice(
  view: Pick<View, 'hud' | 'onDraw'>,
  assets: { readonly progress: number; readonly failures: readonly string[] },
): void {
  const bar = Object.assign(element('progress', 'asset-progress'), { ariaLabel: words.loadingAssets() });
  const close = element('button', '', words.close());
  // The causes are for whoever made the game.
  const list = Object.assign(element('ul'), { lang: 'en' });
  const panel = Object.assign(element('div', 'asset-failures', words.assetsFailed(), list, close), {
    role: 'alert',
    hidden: true,
  });
  close.addEventListener('click', () => (panel.hidden = true));
  view.hud.append(bar, panel);

  let shown = { progress: -1, failureCount: 0 };
  view.onDraw(() => {
    const { progress, failures } = assets;
    if (progress === shown.progress && failures.length === shown.failureCount) return;
    bar.value = progress;
    bar.hidden = progress === 1;
    for (const failure of failures.slice(shown.failureCount)) {
      list.append(element('li', '', failure));
      panel.hidden = false;
    }
    shown = { progress, failureCount: failures.length };
  }, 'last');
}
