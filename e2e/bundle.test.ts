import { join } from 'node:path';
import { build } from 'vite';
import { beforeAll, expect, test } from 'vitest';
import { clientGames } from '../client/src/games/index.ts';
import { DEV_EVENTS } from '../shared/src/dev-events.ts';
import { encodeMessage } from '../shared/src/protocol/messages.ts';
import { uploadOf } from '../shared/src/saves/upload.ts';
import { campGame } from '../shared/src/testing/camp-game.ts';
import { FakeNetwork } from '../shared/src/testing/fake-network.ts';
import { ScriptedMatch } from '../shared/src/testing/scripted-match.ts';

const ids = clientGames.map(({ game }) => game.id);
let chunks;

beforeAll(async () => {
  const root = join(import.meta.dirname, '..', 'client');
  const { output } = await build({ root, logLevel: 'error', build: { write: false, minify: false } });
  chunks = output.filter(({ type }) => type === 'chunk');
});

/** The menu shows every game's card. Only the picture's address is in a script. */
const CARD = /\/card\.(webp|jpg|png)$/;

/** The source files that come with a chunk: its own, and those of all that it imports outright. */
function sourcesOf(first) {
  const reached = new Set([first]);
  for (const { imports } of reached) {
    for (const chunk of chunks) if (imports.includes(chunk.fileName)) reached.add(chunk);
  }
  return [...reached].flatMap(({ moduleIds }) => moduleIds).filter((path) => !CARD.test(path));
}

const isOf = (gameIds) => (path) => gameIds.some((id) => path.includes(`/src/games/${id}/`));

test('the first script has no game, no relay and no replay viewer', () => {
  const sources = sourcesOf(chunks.find(({ isEntry }) => isEntry));
  expect(sources).toContainEqual(expect.stringMatching(/menu\/menu\.tsx$/));
  expect(sources.filter(isOf(ids))).toEqual([]);
  expect(sources.filter((path) => /\/(relay\/relay|replay-player|replay-bar)\.tsx?$/.test(path))).toEqual([]);
});

test.each(ids)('%s comes with nothing of another game', (id) => {
  const sources = sourcesOf(chunks.find(({ facadeModuleId }) => isOf([id])(facadeModuleId ?? '')));
  expect(sources).toContainEqual(expect.stringContaining(`/shared/src/games/${id}/`));
  expect(sources.filter(isOf(ids.filter((other) => other !== id)))).toEqual([]);
});

test('no build has what edits or rewinds a live room, and no relay takes a message for it', async () => {
  const root = join(import.meta.dirname, '..', 'server');
  const relay = await build({ root, logLevel: 'error', build: { write: false, minify: false } });
  const code = [...chunks, ...relay.output].map((chunk) => chunk.code ?? '').join('\n');
  expect(code).toContain('function startFrom(');
  const ofDev = [
    'carryToEdit',
    'saveOfMoment',
    'lastGoodSave',
    'InspectedLive',
    ...Object.values(DEV_EVENTS),
  ];
  expect(ofDev.filter((name) => code.includes(name))).toEqual([]);

  // A hello with a save is all that can bring a state, and a room that is there ignores it.
  const network = new FakeNetwork(campGame, { loadStart: () => expect.unreachable() });
  const [{ client }, upload] = [
    network.join(),
    uploadOf(new ScriptedMatch(campGame).save(), ['mine'], false),
  ];
  expect(network.join({ upload }).client.welcome).toMatchObject({ matchId: client.welcome.matchId, seat: 1 });
  client.connection.send(encodeMessage({ type: DEV_EVENTS.goOn, endsPause: true }));
  network.clock.pass(100);
  expect(client.problem.code).toBe('BAD_MESSAGE');
});
