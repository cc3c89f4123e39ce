// `npm run pictures -- [GAME]`: takes each game's card for the menu, and its pictures for the docs, from replays.
// A game chooses its moments in e2e/tests/GAME/pictures.ts, whose default export is a list of scenes.
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { PROJECT_ROOT } from '../../server/src/project-root.ts';
import { games } from '@lockstep-arena/shared/games/index.ts';
import { encodeReplay } from '../../shared/src/replay/replay-file.ts';
import type { Game } from '../../shared/src/rules/game.ts';
import { randomRecording } from '../../shared/src/testing/random-recording.ts';
import { Browsers } from '../support/browsers.ts';
import { startGameServer } from '../support/game-server.ts';
import type { Player } from '../support/player.ts';
import { TestRoom } from '../support/test-room.ts';
import type { Scene } from './scene.ts';

const CARD = { width: 720, height: 450 };
const DOCS = { width: 1280, height: 720 };
/** Played rather than skipped, so that the camera has settled and there are effects in the air. */
const RUN_UP_SECONDS = 0.8;

async function scenesOf({ id }: Game): Promise<Scene[]> {
  const path = join(PROJECT_ROOT, 'e2e/tests', id, 'pictures.ts');
  return existsSync(path) ? (await import(pathToFileURL(path).href)).default : [{}];
}

async function playToScene(player: Player, game: Game, scene: Scene): Promise<void> {
  const { page } = player;
  const recording = randomRecording(game, { seconds: 10, seats: 0, ...scene });
  const lastFrame = recording.frames.length;
  const firstFrame = Math.max(0, lastFrame - Math.round(RUN_UP_SECONDS * game.framesPerSecond));
  await player.drop(encodeReplay(recording));
  await page.locator('#replay-pause').click();
  await page.locator('#replay-seek').fill(String(firstFrame));
  await player.waitFor(({ stats }) => stats.playhead === firstFrame);
  await scene.arrange?.(page);
  const unwanted = `body > :not(#game)${scene.docsName ? '' : ', .game > :not(canvas)'}`;
  await page.locator(unwanted).evaluateAll((all) => all.forEach(({ style }) => (style.display = 'none')));
  await page.keyboard.press('Space');
  await player.waitFor(({ frame }) => frame === lastFrame);
}

/** Runs in the page, since a browser can write WebP and a screenshot cannot. */
async function toWebp(pngBase64: string): Promise<string> {
  const image = await createImageBitmap(
    new Blob([Uint8Array.from(atob(pngBase64), (letter) => letter.charCodeAt(0))]),
    // Every visitor downloads every game's card.
    { resizeWidth: 384, resizeQuality: 'high' },
  );
  const canvas = Object.assign(document.createElement('canvas'), {
    width: image.width,
    height: image.height,
  });
  canvas.getContext('2d')?.drawImage(image, 0, 0);
  return canvas.toDataURL('image/webp', 0.3).split(',')[1];
}

async function take(room: TestRoom, game: Game, scene: Scene): Promise<void> {
  const { docsName, zoom = 1 } = scene;
  const viewport = docsName
    ? DOCS
    : { width: Math.round(CARD.width * zoom), height: Math.round(CARD.height * zoom) };
  const player = await room.open({ context: { viewport, reducedMotion: 'reduce' } });
  const { page } = player;
  await page.goto(`${room.url}?quality=high`);
  await playToScene(player, game, scene);
  const path = docsName ? `docs/images/${docsName}.jpg` : `client/src/games/${game.id}/card.webp`;
  const clip = { x: (viewport.width - CARD.width) / 2, y: (viewport.height - CARD.height) / 2, ...CARD };
  const bytes = docsName
    ? await page.screenshot({ type: 'jpeg', quality: 80 })
    : Buffer.from(
        await page.evaluate(toWebp, (await page.screenshot({ clip })).toString('base64')),
        'base64',
      );
  writeFileSync(join(PROJECT_ROOT, path), bytes);
  console.log(`${path}: ${Math.ceil(bytes.length / 1000)} kB`);
  await room.close();
}

const [gameId] = process.argv.slice(2);
const chosen = games.filter(({ id }) => gameId === undefined || id === gameId);
if (chosen.length === 0) {
  console.error(`There is no game '${gameId}'. Usage: npm run pictures -- [GAME]`);
  process.exit(2);
}

const [server, browsers] = [await startGameServer(), new Browsers()];
try {
  for (const game of chosen)
    for (const scene of await scenesOf(game)) await take(new TestRoom(server.url, browsers), game, scene);
} finally {
  await browsers.close();
  await server.stop();
}
