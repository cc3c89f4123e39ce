import type { Player } from './player.ts';

export interface Download {
  readonly path: string;
  /** Compressed as served, with headers. */
  readonly bytes: number;
}

/** The page and every file that it has fetched so far, as the browser counts them. */
export function downloadsOf({ tab }: Player): Promise<Download[]> {
  return tab.evaluate(() => {
    const loads = ['navigation', 'resource'].flatMap((type) => performance.getEntriesByType(type));
    return (loads as PerformanceResourceTiming[]).map(({ name, transferSize }) => ({
      path: new URL(name).pathname,
      bytes: transferSize,
    }));
  });
}

/** These two are fetched once a match has been joined, so that they are there if the site goes. */
export const isOfflinePractice = ({ path }: Download): boolean => path.includes('/offline-relay-');
export const isSaving = ({ path }: Download): boolean => path.includes('/saving-');

/** Those that a player waits for. */
export function scriptsAmong(downloads: readonly Download[]): Download[] {
  return downloads.filter((each) => each.path.endsWith('.js') && !isOfflinePractice(each) && !isSaving(each));
}

export function kilobytesOf(downloads: readonly Download[]): number {
  return downloads.reduce((sum, { bytes }) => sum + bytes, 0) / 1000;
}

/** A project with one game has no cards. */
export async function chooseGame({ page }: Player, gameId: string): Promise<void> {
  await page.locator('#menu').waitFor();
  for (const card of await page.locator(`[name=game][value="${gameId}"]`).all()) await card.check();
}

/** Opens the menu, chooses a game, and presses Quick play. */
export async function quickPlay(player: Player, url: string, gameId: string): Promise<void> {
  await player.tab.goto(`${url}?quality=low`);
  await chooseGame(player, gameId);
  await player.page.getByRole('button', { name: 'Quick play' }).click();
}
