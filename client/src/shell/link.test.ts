import { expect, test } from 'vitest';
import { menuLink } from './link.ts';

test.each([
  ['?room=ABCD&game=sumo&set.bots=2&quality=low', false, '?game=sumo&quality=low'],
  ['?room=NONE&quality=wrong&relay=https://relay.example', true, '?relay=https%3A%2F%2Frelay.example'],
  ['?relay=wrong', true, ''],
])('from %s (refused: %s), the menu keeps "%s"', (search, wasRefused, kept) => {
  expect(menuLink(new URL(`https://game.example/play/${search}`), wasRefused).href).toBe(
    `https://game.example/play/${kept}`,
  );
});
