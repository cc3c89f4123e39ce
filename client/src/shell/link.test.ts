import { expect, test, vi } from 'vitest';
import { inviteLink, menuLink, splitTicket } from './link.ts';

vi.stubGlobal('BUILT_RELAY_URL', '');

const PAGE = 'https://game.example/play/';

test.each([
  ['?room=ABCD&game=sumo&set.bots=2&quality=low', '?game=sumo&quality=low'],
  ['?room=no!&mode=horde&spectate=1&net=pigeon&quality=low', '?mode=horde&quality=low'],
  ['?room=NONE&quality=wrong&relay=https://relay.example', '?relay=https%3A%2F%2Frelay.example'],
  ['?relay=wrong&offline=1', ''],
])('from %s, the menu keeps "%s"', (search, kept) => {
  expect(menuLink(new URL(PAGE + search)).href).toBe(PAGE + kept);
});

test('an invite ends with its code, and has nothing of the player', () => {
  const url = new URL(`${PAGE}?room=ABCD&name=Sam&mode=horde&quality=low#ticket=secret`);
  expect(inviteLink(url).href).toBe(`${PAGE}?mode=horde&room=ABCD`);
});

test.each([
  ['#ticket=a.b-c_d', 'a.b-c_d', ''],
  ['#state=1&ticket=a+b%2F==&top', 'a+b/==', '#state=1&top'],
  ['#ticket=', '', ''],
  ['#top', undefined, '#top'],
])('%s holds the ticket %s', (hash, ticket, rest) => {
  expect(splitTicket(new URL(PAGE + hash))).toEqual({ ticket, rest: new URL(PAGE + rest) });
});
