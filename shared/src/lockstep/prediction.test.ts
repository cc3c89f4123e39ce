import { expect, test } from 'vitest';
import { fx, type InputOf, type Prediction, type RowOf } from '../index.ts';
import { FakeNetwork } from '../testing/fake-network.ts';
import { testGame } from '../testing/test-game.ts';
import { NETWORK_PROFILES, type NetworkProfile } from './network-profiles.ts';
import type { Playback } from './playback.ts';
import { Predictor } from '../testing/predictor.ts';

type Walker = RowOf<typeof testGame, 'walkers'>;

const DRAW_MS = 1000 / 60;
const steady = (roundTripMs: number): NetworkProfile => ({
  description: '',
  delayMs: roundTripMs / 2,
  jitterMs: 0,
});

/** A tab that predicts at every draw. Wind is in the rules, but never foreseen. */
function predicting(profile: NetworkProfile, mode = 'calm') {
  const network = new FakeNetwork(testGame);
  const tab = network.join({ profile, choices: { mode } });
  const playback = tab.client.playback as Playback<typeof testGame>;
  const { speed } = playback.simulation.settings;
  const rules: Prediction<Walker, InputOf<typeof testGame>, 'tap'> = {
    step(walker, input, cue) {
      walker.x += input.move * speed;
      if (input.tap) cue('tap');
    },
  };
  const predictor = new Predictor(tab.client, 'walkers', rules);
  const drawn: number[] = [];
  const cues: string[] = [];
  predictor.onCue = (cue) => cues.push(cue);
  tab.onDraw = () => drawn.push(predictor.predict(network.clock.nowMs)?.x ?? NaN);
  network.clock.pass(3000);
  drawn.splice(0, drawn.length - 1);
  const realX = (): number => [...playback.current.walkers][0].x;
  return { network, clock: network.clock, tab, drawn, cues, realX, fullStep: (7 * speed) / 2 };
}

test.each([0, 80, 160, 400])(
  'at %i ms, a press shows in two draws and ends where the rules put it',
  (roundTripMs) => {
    const { clock, tab, drawn, realX, fullStep } = predicting(steady(roundTripMs));
    for (let press = 0; press < 10; press++) {
      const [startX, draws] = [realX(), drawn.length];
      tab.input({ move: 7 });
      clock.pass(407);
      tab.input({});
      clock.pass(2000);
      expect(drawn[draws + 1] - startX).toBeGreaterThan(fullStep / 2);
      expect(drawn.at(-1)).toBe(realX());
    }
    const steps = drawn.slice(1).map((x, index) => Math.abs(x - drawn[index]));
    expect(Math.max(...steps)).toBeLessThan(1.5 * fullStep);
  },
);

test('a steady run stays smooth through the stalls of busy Wi-Fi', () => {
  const { clock, tab, drawn, fullStep } = predicting(NETWORK_PROFILES.wifi);
  tab.input({ move: 7 });
  clock.pass(60_000);
  const speeds = drawn.slice(61).map((x, index) => (x - drawn[index + 60]) / fullStep);
  expect(Math.min(...speeds)).toBeGreaterThan(0.8);
  expect(Math.max(...speeds)).toBeLessThan(1.2);
});

test.each(['lan', 'wifi', 'far'] as const)('on %s, each tap is cued once and within two draws', (name) => {
  const { clock, tab, cues } = predicting(NETWORK_PROFILES[name]);
  for (let taps = 1; taps <= 40; taps++) {
    tab.input({ tap: true });
    clock.pass(2 * DRAW_MS);
    expect(cues).toHaveLength(taps);
    clock.pass(700);
  }
  expect(cues).toHaveLength(40);
});

test('a teleport is shown at once, with no slide', () => {
  const { clock, tab, drawn, realX } = predicting(steady(80));
  const startX = realX();
  tab.input({ warp: true });
  clock.pass(1000);
  expect([...new Set(drawn)]).toEqual([startX, 0]);
});

test('when frames stop, the player runs on for a moment and then waits', () => {
  const { clock, tab, drawn, fullStep } = predicting(steady(80));
  tab.input({ move: 7 });
  clock.pass(1000);
  const draws = drawn.length;
  tab.wire.stall(3000);
  clock.pass(2000);
  const ranDraws = (drawn[drawn.length - 1] - drawn[draws]) / fullStep;
  expect(ranDraws * DRAW_MS).toBeGreaterThan(200);
  expect(ranDraws * DRAW_MS).toBeLessThan(600);
});

test('a prediction that is always wrong stays near, and changes no checksum', () => {
  const { network, clock, tab, drawn, realX } = predicting(NETWORK_PROFILES.wifi, 'windy');
  const plain = network.join();
  tab.input({ move: -7, tap: true });
  clock.pass(2000);
  tab.input({});
  clock.pass(3000);
  const frames = Array.from({ length: 60 }, (_, age) => (tab.client.playback?.frame ?? 0) - 5 - age);
  const [ours, theirs] = [tab, plain].map(({ client }) =>
    frames.map((frame) => client.playback?.checksumAt(frame)),
  );
  expect(ours).not.toContain(undefined);
  expect(ours).toEqual(theirs);
  expect(Math.abs(drawn[drawn.length - 1] - realX())).toBeLessThan(fx('0.02'));
});
