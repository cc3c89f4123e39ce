// `npm run record-golden -- [GAME]`: records the golden replays anew, with today's rules and default settings.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { projectFingerprints } from '../../server/src/fingerprint.ts';
import { encodeReplay } from '../../shared/src/replay/replay-file.ts';
import { fingerprintOf } from '../../shared/src/rules/fingerprints.ts';
import { randomRecording } from '../../shared/src/testing/random-recording.ts';
import { goldenReplays } from './golden-replays.ts';

/** Long enough for a round to end and the next to start. */
const SECONDS = 200;

const [gameId] = process.argv.slice(2);
const chosen = goldenReplays.filter(({ game }) => gameId === undefined || game.id === gameId);
if (chosen.length === 0) {
  console.error(`There is no game '${gameId}'. Usage: npm run record-golden -- [GAME]`);
  process.exit(2);
}

for (const { game, path, ...play } of chosen) {
  mkdirSync(dirname(path), { recursive: true });
  const recording = randomRecording(game, { ...play, seconds: SECONDS });
  writeFileSync(path, encodeReplay(recording, fingerprintOf(projectFingerprints(), game.id)));
  console.log(`Recorded ${relative('.', path)}`);
}
