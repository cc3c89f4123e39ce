import type { Player } from '../../support/player.ts';

/** Goes to another link without loading the page again, as Back and Forward do. */
export function openInPlace({ tab }: Player, link: string): Promise<void> {
  return tab.evaluate((url) => {
    history.pushState(null, '', url);
    dispatchEvent(new PopStateEvent('popstate'));
  }, link);
}

/** Runs in the page. Drawing in software would take most of a test's time, and a match goes on without it. */
export function refuseWebGl(): void {
  const { getContext } = HTMLCanvasElement.prototype;
  Object.assign(HTMLCanvasElement.prototype, {
    getContext(this: HTMLCanvasElement, type: string, options?: unknown) {
      return type === 'webgl2' ? null : getContext.call(this, type, options);
    },
  });
}

/** Loads the page anew, and opens a link in it with no picture. Not every engine takes a script to start with. */
export async function loadUndrawn(player: Player, link: string): Promise<void> {
  await player.tab.goto(link.split('?')[0]);
  await player.waitFor(({ status }) => status === 'menu');
  await player.tab.evaluate(refuseWebGl);
  await openInPlace(player, link);
  await player.playing();
}
