// Shows that the whole-system test can fail. scripts/chaos.test.ts runs it on 200 seeds.
import { expect, test } from 'vitest';
import { FRAME_WORD } from '../../state/layout.ts';
import { runChaos } from './chaos.ts';

test('it fails, and names the seed, when a frame is skipped', () => {
  const skipFrame = ({ watched }) => (watched.tab.client.playback.simulation.store.words[FRAME_WORD] += 1);
  expect(() => runChaos(3, skipFrame)).toThrow(/^Seed 3: frame \d+ was simulated after frame \d+/);
});

test('it fails when a tap is lost', () => {
  const swallowInput = ({ watched }) => (watched.tab.client.setInput = () => {});
  expect(() => runChaos(3, swallowInput)).toThrow('lost a tap on a live network');
});

test('it fails when a tap is doubled', () => {
  const sendTwice = ({ watched: { tab } }) => {
    const input = tab.input.bind(tab);
    tab.input = (values) => [input(values), input(values)];
  };
  expect(() => runChaos(3, sendTwice)).toThrow('sent one tap twice');
});
