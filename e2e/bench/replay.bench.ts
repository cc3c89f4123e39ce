// Ten minutes of each game and mode: the file's size, and the CPU time to scout it and then to seek in it.
// `--set NAME=VALUE` applies to each game that has that setting.
import { parseArgs } from 'node:util';
import { games } from '@lockstep-arena/shared/games/index.ts';
import { Random } from '../../shared/src/math/random.ts';
import { decodeReplay, encodeReplay } from '../../shared/src/replay/replay-file.ts';
import { ReplayPlayer } from '../../shared/src/replay/replay-player.ts';
import { modesOf } from '../../shared/src/testing/modes.ts';
import { randomRecording } from '../../shared/src/testing/random-recording.ts';
import { assertWork, type Benchmark, median, rounded } from './benchmark.ts';
import { cpuMicroseconds } from './trials.ts';

const SECONDS = 600;
const SEEKS = 100;

export const run: Benchmark = (args) => {
  const { set = [] } = parseArgs({ args, options: { set: { type: 'string', multiple: true } } }).values;
  const rows = games.flatMap(modesOf).map(({ game, name, settings }) => {
    const chosen = set.map((text) => text.split('=')).filter(([setting]) => setting in game.settings);
    const options = { seconds: SECONDS, settings: { ...settings, ...Object.fromEntries(chosen) } };
    const file = encodeReplay(randomRecording(game, options));
    const player = new ReplayPlayer(decodeReplay(file, games));
    const drawMs = (): number => cpuMicroseconds(() => player.draw(0, () => true)) / 1000;
    const random = Random.fromSeed(1);
    assertWork(
      name,
      'frames left to scout',
      player.endFrame - player.scoutedFrame,
      SECONDS * game.framesPerSecond,
    );
    const scoutMs = drawMs();
    assertWork(name, 'frames scouted', player.scoutedFrame, SECONDS * game.framesPerSecond);
    let landed = 0;
    const seeksMs = Array.from({ length: SEEKS }, () => {
      const frame = random.between(player.startFrame, player.endFrame);
      player.seek(frame);
      const ms = drawMs();
      if (player.playback.playhead === frame && player.playback.frame >= frame) landed++;
      return ms;
    });
    assertWork(name, 'seeks that ended on their frame', landed, SEEKS);
    player.close();
    return {
      name,
      kilobytes: Math.round(file.length / 1000),
      scoutSeconds: rounded(scoutMs / 1000, 1),
      medianSeekMs: rounded(median(seeksMs), 1),
      worstSeekMs: rounded(Math.max(...seeksMs), 1),
    };
  });
  return { rows };
};
