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
