import { expect, test } from 'vitest';
import { pageForFile, pageForLink } from './find-page.ts';

const opens = { what: 'a track', file: /"kart-track"/, fragment: /[#&]track=/ };
const entries = [
  { game: { id: 'tag' } },
  { game: { id: 'kart' }, pages: [{ id: 'garage' }, { id: 'draw', opens }] },
];
const here = new URL('https://game.example/play/?room=ABCD');
Object.assign(globalThis, { BUILT_RELAY_URL: '' });

test.each([
  ['https://old.example/?game=kart&page=draw#track=Ab-_', '?game=kart&page=draw#track=Ab-_'],
  ['Try this: game.example/#track=Ab and tell me', '?game=kart&page=draw#track=Ab'],
  ['https://old.example/?relay=https://old.example#ticket=T&track=Ab', '?game=kart&page=draw#track=Ab'],
  ['https://game.example/?game=kart&page=garage#ticket=T', '?game=kart&page=garage'],
])('%s leads to the page on this site', (link, rest) => {
  expect(pageForLink(entries, here, link).href).toBe(`https://game.example/play/${rest}`);
});

test.each(['', 'ABCD', '#ABCD', 'https://game.example/?game=kart&room=ABCD', '?page=garage'])(
  "'%s' is for no page",
  (link) => expect(pageForLink(entries, here, link)).toBeUndefined(),
);

test('a file is for the page that declares it, even if it is cut short', async () => {
  const pageFor = async (text) => (await pageForFile(entries, here, new Blob([text])))?.page.id;
  expect(await pageFor('{ "laps": 3, "format": "kart-track", ')).toBe('draw');
  expect(await pageFor('{ "name": "kart" }')).toBeUndefined();
});
