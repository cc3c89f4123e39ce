import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { games } from '@lockstep-arena/shared/games/index.ts';
import { ScriptedMatch } from '@lockstep-arena/shared/testing';
import { expect, it } from 'vitest';
import { Simulation } from '../../shared/src/rules/simulation.ts';
import { loadSave } from '../../shared/src/saves/load.ts';
import { encodeSave } from '../../shared/src/saves/save-file.ts';
import { randomRecording } from '../../shared/src/testing/random-recording.ts';
import { gameModes } from '../support/test-plans.ts';
import { goldenSavesOf, savesFolderOf } from './golden-saves.ts';

const ADVICE = 'Add a migration (docs/saves.md). If no player has a save of those rules, delete the file.';

const stored = games.flatMap((game) => goldenSavesOf(game.id).map((name) => ({ id: game.id, game, name })));

it.each(stored)('the golden save $name of $id opens and plays on', ({ game, name }) => {
  const path = join(savesFolderOf(game.id), name);
  try {
    const match = new ScriptedMatch(game, { from: readFileSync(path), isUploaded: true });
    match.run(game.framesPerSecond).simulation.dispose();
  } catch (error) {
    expect.fail(`${path}\n${(error as Error).message}\n${ADVICE}`);
  }
});

it.each(gameModes)('a save of $name goes on exactly as the match would have', ({ game, ...play }) => {
  const { match, frames, checksums } = randomRecording(game, { ...play, seconds: 8 });
  const played = new Simulation(match);
  for (const frame of frames.splice(0, frames.length - game.framesPerSecond)) played.step(frame);
  const loaded = loadSave(game, encodeSave(played), 'trusted');
  for (const frame of frames) loaded.step(frame);
  expect(loaded.checksum()).toBe(checksums.at(-1));
  for (const simulation of [played, loaded]) simulation.dispose();
});
