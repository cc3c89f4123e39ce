// From saving a rule under `npm run dev` until two tabs have run it, against starting the dev server and the tabs anew.
import { Browsers } from '../../support/browsers.ts';
import { Folder } from '../../support/folder.ts';
import { SERVER_READY } from '../../support/game-server.ts';
import type { Player } from '../../support/player.ts';
import { freePort, startCommand, until } from '../../support/programs.ts';
import { TestRoom } from '../../support/test-room.ts';
import { assertWork, type Benchmark, median, rounded } from '../benchmark.ts';

const RULES = 'shared/src/games/sumo/index.ts';
const EDIT_COUNT = 9;

export const run: Benchmark = async () => {
  const project = Folder.withInstalledProject();
  const browsers = new Browsers();
  project.edit(RULES, '  state: {\n', '  state: {\n    mark: int(0),\n');
  project.edit(RULES, '  step(state, tick) {\n', '  step(state, tick) {\n    state.mark = 0;\n');
  const env = { ...project.env, HOST: '127.0.0.1', PORT: String(await freePort()) };
  const startMs = performance.now();
  const server = await startCommand('npm run dev', SERVER_READY, { cwd: project.path, env });
  const room = new TestRoom(server.found, browsers);
  try {
    const players = await Promise.all([0, 1].map(() => room.join({ link: { game: 'sumo' } })));
    const coldSeconds = (performance.now() - startMs) / 1000;
    const rows = [];
    for (let mark = 1; mark <= EDIT_COUNT; mark++) {
      await players[0].waitFrames(40);
      const { frame } = await players[0].read();
      const savedMs = performance.now();
      project.edit(RULES, `state.mark = ${mark - 1};`, `state.mark = ${mark};`);
      const hasRun = async (player: Player): Promise<boolean> => (await player.state()).mark === mark;
      await Promise.all(players.map((player) => until(() => hasRun(player), 'the edit')));
      rows.push({ edit: mark, seconds: rounded((performance.now() - savedMs) / 1000) });
      assertWork('an edit', 'frames kept', (await players[1].read()).frame, frame);
    }
    const seconds = rows.map((row) => row.seconds);
    const figures = { medianSeconds: median(seconds), longestSeconds: Math.max(...seconds) };
    return { rows, figures: { ...figures, coldStartSeconds: rounded(coldSeconds) } };
  } finally {
    await room.close();
    await browsers.close();
    await server.stop();
    project.remove();
  }
};
