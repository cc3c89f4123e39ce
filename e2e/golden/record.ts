// `npm run record-golden`: records every golden replay anew, with today's rules and default settings.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { encodeReplay } from '@lockstep-arena/shared/replay/replay-file.ts';
import { randomRecording } from '@lockstep-arena/shared/testing/random-recording.ts';
import { goldenReplays } from './golden-replays.ts';

/** Long enough for a round to end and the next to start. */
const SECONDS = 200;

for (const { game, settings, path } of goldenReplays) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, encodeReplay(randomRecording(game, { settings, seconds: SECONDS })));
  console.log(`Recorded ${relative('.', path)}`);
}
