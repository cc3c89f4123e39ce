import { defineGame, fx, int, setting, choosable } from '@lockstep-arena/shared';
import { ScriptedMatch, syncTest } from '@lockstep-arena/shared/testing';
import { expect, it, onTestFinished } from 'vitest';
import { ball, bodies, physics } from './index.ts';
import { ridges, terrain } from './test-course.ts';
import { at } from './test-sandbox.js';
import { CRATE } from './test-scene.ts';

const CELLS = 12;
/** Without the mesh, the world takes a third of this. */
const MESH_BYTES = 40_000;

/** Its ground is as high as a setting that the state chooses, a row's field and `edit` make it. */
function makeGame(edit = 0) {
  const groundOf = ({ lift }, { map }) => {
    if (lift < 0) throw new Error('No such ground.');
    return { type: 'fixed', shape: terrain(CELLS, (x) => ridges(x) + lift + map + edit) };
  };
  return defineGame({
    id: 'hills',
    seats: 1,
    input: {},
    settings: { map: choosable(setting.int(0, 0, 9)) },
    state: {
      map: int(0, 9),
      world: physics(),
      grounds: bodies(2, { lift: int() }, groundOf),
      things: bodies(4, {}, ({ id }) => (id % 2 ? CRATE : { shape: ball(fx('0.5')) })),
    },
    settingsFrom: ({ map }) => ({ map }),
    step(state, { number, settings }) {
      state.map ||= 3;
      if (settings.map > 0 && state.grounds.count === 0) {
        for (const x of [0, CELLS]) state.grounds.add({ lift: 5, ...at(x, 0, 0) });
        for (let index = 0; index < 4; index++) state.things.add(at(3 + 1.5 * index, 2.6, index - 2));
      }
      if (number > 1) state.world.step(fx('0.01'));
    },
  });
}

function start(game, options) {
  const match = new ScriptedMatch(game, options);
  onTestFinished(() => match.simulation.dispose());
  return match;
}

const engineBytesOf = (match) => Buffer.from(match.state.world.scene.world.takeSnapshot());

it.each([
  ['leaves the ground out', () => {}, 0],
  ['keeps ground whose row has changed', ({ grounds }) => ([...grounds][0].lift = 6), 1],
  ['keeps ground whose traits would throw', ({ grounds }) => ([...grounds][1].lift = -1), 1],
  ['keeps ground whose setting has changed', (state) => (state.map = 4), 2],
])('%s, and a joiner has the very same world', (_, change, meshCount) => {
  const game = makeGame();
  const match = start(game).run(10);
  change(match.state);
  expect(Math.floor(match.run().state.world.save().length / MESH_BYTES)).toBe(meshCount);
  const joiner = start(game);
  joiner.simulation.restore(match.simulation.snapshot());
  expect(engineBytesOf(joiner).equals(engineBytesOf(match))).toBe(true);
  expect(joiner.run(10).simulation.checksum()).toBe(match.run(10).simulation.checksum());
  expect([...match.state.things].every((row) => match.state.world.touching(row).length > 0)).toBe(true);
});

it('goes on alike from any frame, as things tumble over a mesh', () => {
  syncTest(makeGame(), { seconds: 1 });
});

it('makes the world anew from a save whose ground has been edited since', () => {
  const from = start(makeGame()).run(30).save();
  const lowestIn = (edit) =>
    Math.min(...[...start(makeGame(edit), { from }).run(30).state.things].map(({ y }) => y));
  expect(lowestIn(0) - lowestIn(-fx(2))).toBeGreaterThan(fx('1.5'));
});
