// Ten minutes of each game and mode: the file's size, and the CPU time to scout it and then to seek in it.
// `--set NAME=VALUE` applies to each game that has that setting.
import { parseArgs } from 'node:util';
import { games } from '@lockstep-arena/shared/games/index.ts';
import { Random } from '../../shared/src/math/random.ts';
import { decodeReplay, encodeReplay } from '../../shared/src/replay/replay-file.ts';
import { ReplayPlayer } from '../../shared/src/replay/replay-player.ts';
import { modesOf } from '../../shared/src/testing/modes.ts';
import { randomRecording } from '../../shared/src/testing/random-recording.ts';
import { type Benchmark, median, rounded } from './benchmark.ts';

const SECONDS = 600;
const SEEKS = 100;

function cpuMs(action: () => void): number {
  const before = process.cpuUsage();
  action();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

export const run: Benchmark = (args) => {
  const { set = [] } = parseArgs({ args, options: { set: { type: 'string', multiple: true } } }).values;
  const rows = games.flatMap(modesOf).map(({ game, name, settings }) => {
    const chosen = set.map((text) => text.split('=')).filter(([setting]) => setting in game.settings);
    const options = { seconds: SECONDS, settings: { ...settings, ...Object.fromEntries(chosen) } };
    const file = encodeReplay(randomRecording(game, options));
    const player = new ReplayPlayer(decodeReplay(file, games));
    const drawMs = (): number => cpuMs(() => player.draw(0, () => true));
    const random = Random.fromSeed(1);
    const scoutMs = drawMs();
    const seeksMs = Array.from({ length: SEEKS }, () => {
      player.seek(random.between(player.startFrame, player.endFrame));
      return drawMs();
    });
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
