// Shows that the whole-system test can fail.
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

test.each([
  ['lost', 0, 'commands were lost'],
  ['doubled', 2, 'a command landed twice'],
])('it fails when a command is %s', (_, times, complaint) => {
  const spoilOne = ({ watched: { tab } }) => {
    const { seats } = tab.network.relay.rooms.get('TEST');
    const closeFrame = seats.closeFrame.bind(seats);
    seats.closeFrame = () => {
      const frame = closeFrame();
      if (!frame.commands) return frame;
      seats.closeFrame = closeFrame;
      return { ...frame, commands: frame.commands.flatMap((command) => Array(times).fill(command)) };
    };
  };
  expect(() => runChaos(3, spoilOne)).toThrow(complaint);
});
