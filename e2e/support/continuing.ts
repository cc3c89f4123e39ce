// Saving and continuing as a player does, in any engine's tab.
import { expect } from '@playwright/test';
import { enginesToTest } from './engines.ts';
import type { Player, Reading } from './player.ts';
import { until } from './programs.ts';
import type { TestRoom } from './test-room.ts';

/** Presses the first button that shows this text, once there is one. */
export async function press({ tab, name }: Player, text: string): Promise<void> {
  const click = (wanted: string): boolean => {
    const button = [...document.querySelectorAll('button')].find(
      (each) => each.offsetWidth > 0 && [each, ...each.children].some((part) => part.textContent === wanted),
    );
    button?.click();
    return button !== undefined;
  };
  await until(() => tab.evaluate(click, text), `${name} to be offered '${text}'`);
}

/** Menu → Save. Gives what the page then says. */
export async function save(player: Player): Promise<string> {
  await press(player, 'Menu');
  await press(player, 'Save');
  const note = (): string | undefined => document.querySelector('#save-note')?.textContent;
  return until(() => player.tab.evaluate(note), `${player.name} to save`);
}

/** Waits for the match that the player has opened from a save, and makes its room the test's. */
export async function followInto(room: TestRoom, opener: Player): Promise<void> {
  await opener.playing();
  room.code = await opener.tab.evaluate(() => new URL(location.href).searchParams.get('room') ?? '');
}

/** Each engine joins and saves, and the last opens its save as a room. There each must get its own side back. */
export async function expectToContinueInEveryEngine(
  room: TestRoom,
  title: string,
  isUnderWay: (reading: Reading) => boolean,
): Promise<void> {
  const players = await Promise.all(enginesToTest().map((engine) => room.join({ engine })));
  const opener = players[players.length - 1];
  const { frame } = await opener.waitFor(isUnderWay);
  const seats = (): Promise<unknown[]> => Promise.all(players.map(async (each) => (await each.read()).seat));
  const before = await seats();
  for (const note of await Promise.all(players.map(save))) expect(note).toContain('Saved in this browser');

  for (const player of players) await press(player, 'Leave');
  for (const label of ['Continue', title, 'Open a room for friends']) await press(opener, label);
  await followInto(room, opener);
  expect((await opener.read()).frame).toBeGreaterThanOrEqual(frame);
  await Promise.all(players.slice(0, -1).map((player) => room.enter(player)));
  expect(await seats()).toEqual(before);
  if (players.length > 1) await press(opener, 'Resume');
  await room.playAtRandom(20);
  await room.expectInSync(30);
  expect(isUnderWay(await opener.read())).toBe(true);
}
