import { expect, it } from 'vitest';
import { defineGame, fx, int, setting } from '../index.ts';
import { ScriptedMatch, syncTest } from '../testing/index.ts';

const game = defineGame({
  id: 'picker',
  seats: 1,
  input: { pick: int(0, 9) },
  state: { picked: int(0), seen: int() },
  settings: { size: setting.fixed(1, 1, 9), extra: setting.int(0, 0, 9) },
  settingsFrom: ({ picked }) => (picked > 0 ? { size: picked } : {}),
  prepare: ({ size, extra }, { buffer }) => ({ sum: size + extra, words: buffer(1) }),
  step(state, { inputs, scratch }) {
    state.picked = inputs[0].pick;
    state.seen = scratch.sum;
  },
});

it("follows the state's choices from the next frame on, and goes back to the match's own", () => {
  const match = new ScriptedMatch(game, { settings: { size: 2, extra: 5 } }).join(0);
  expect(match.input(0, { pick: 3 }).run().state.seen).toBe(fx(2) + 5);
  const { settings } = match.simulation;
  expect(match.run().state.seen).toBe(fx(3) + 5);
  expect(match.simulation.settings).toBe(settings);
  expect(match.input(0, {}).run(2).state.seen).toBe(fx(2) + 5);
  expect(match.simulation.buffers).toHaveLength(1);
});

it('follows them in a simulation that loads a state', () => {
  expect(syncTest(game, { seconds: 3 }).unreached).toEqual([]);
});

it('names a wrong choice', () => {
  const wrong = { ...game, rules: { ...game.rules, settingsFrom: () => ({ size: 99 }) } };
  expect(() => new ScriptedMatch(wrong)).toThrow("The rules threw at frame 0: The setting 'size' is wrong");
});
