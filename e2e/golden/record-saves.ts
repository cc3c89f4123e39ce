// `npm run record-saves -- GAME`: adds a golden save for each mode. Those of earlier rules stay.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { Simulation } from '../../shared/src/rules/simulation.ts';
import { encodeSave } from '../../shared/src/saves/save-file.ts';
import { randomRecording } from '../../shared/src/testing/random-recording.ts';
import { gameModes } from '../support/test-plans.ts';
import { goldenSavesOf, savesFolderOf } from './golden-saves.ts';

/** In the thick of a round. */
const SECONDS = 40;

const [gameId] = process.argv.slice(2);
const chosen = gameModes.filter(({ game }) => game.id === gameId);
if (chosen.length === 0) {
  console.error('Name one of the games: npm run record-saves -- GAME');
  process.exit(2);
}

const number = 1 + Math.max(0, ...goldenSavesOf(gameId).map((name) => parseInt(name) || 0));
mkdirSync(savesFolderOf(gameId), { recursive: true });
for (const { game, ...play } of chosen) {
  const { match, frames } = randomRecording(game, { ...play, seconds: SECONDS });
  const simulation = new Simulation(match);
  for (const frame of frames) simulation.step(frame);
  const path = join(savesFolderOf(gameId), `${number}-${play.name}.save`);
  writeFileSync(path, encodeSave(simulation));
  simulation.dispose();
  console.log(`Saved ${relative('.', path)}`);
}
