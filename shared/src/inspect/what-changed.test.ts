import { expect, it } from 'vitest';
import { defineGame, fixed, fx, int, setting, table } from '../index.ts';
import { chooseSettings } from '../rules/settings.ts';
import { ScriptedMatch } from '../testing/scripted-match.ts';
import { callersIn, earlierOf, finish, Past, whatChanged } from './index.ts';

function raceGame({ fields = { laps: int() }, input = {}, boost = 1, speed = 1 } = {}) {
  return defineGame({
    id: 'race',
    seats: 2,
    input: { ...input, move: int(-1, 1) },
    settings: { speed: setting.int(speed, 1, 9) },
    state: { cars: table(2, { ...fields, seat: int(), x: fixed }) },
    step(state, tick) {
      for (const seat of tick.joins) state.cars.add({ seat });
      for (const car of state.cars) {
        const { move } = tick.inputs[car.seat];
        car.x += fx(move * tick.settings.speed * (move < 0 ? boost : 1));
        for (const name of Object.keys(fields)) car[name] += 1;
      }
    },
  });
}

/** Seat 1 turns back at frame 181 of 200. It is cloned, as it would be to outlast a reload. */
function earlier() {
  const played = new ScriptedMatch(raceGame()).join(0, 1).input(0, { move: 1 }).input(1, { move: 1 });
  const { simulation, frames } = played.run(180).input(1, { move: -1 }).run(20);
  const recording = { match: simulation.match, start: undefined, names: [], frames, checksums: [] };
  return structuredClone(finish(earlierOf(new Past(recording))));
}

it('names the first field that an edit changes in the last ten seconds, its line, and both paths', () => {
  const { first, trails, ...span } = finish(whatChanged(earlier(), raceGame({ boost: 2 })));
  expect(span).toEqual({ firstFrame: 50, lastFrame: 200 });
  expect(first).toMatchObject({
    tick: 361,
    path: { text: 'cars[id=2].x' },
    earlier: fx(359),
    today: fx(358),
  });
  expect(callersIn(first.write.stack)).toMatchObject([{ name: 'step' }]);
  expect([...trails.keys()]).toEqual(['cars[id=2]']);
  const trail = trails.get('cars[id=2]');
  expect([trail.earlier.at(-1).x, trail.today.at(-1).x]).toEqual([fx(320), fx(280)]);
});

it('passes over fields that only one of the two declares', () => {
  const today = raceGame({ fields: { fuel: int() }, input: { horn: int(0, 3) } });
  expect(finish(whatChanged(earlier(), today))).toMatchObject({ first: undefined, lastFrame: 200 });
});

it("sees a new default if it is given today's settings", () => {
  const today = raceGame({ speed: 2 });
  expect(finish(whatChanged(earlier(), today)).first).toBeUndefined();
  expect(finish(whatChanged(earlier(), today, chooseSettings(today.settings, {}))).first.tick).toBe(101);
});
