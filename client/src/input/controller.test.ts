import { HALF_TURN, QUARTER_TURN } from '@lockstep-arena/shared';
import { FakeNetwork } from '../../../shared/src/testing/fake-network.ts';
import { testGame } from '../../../shared/src/testing/test-game.ts';
import { expect, test } from 'vitest';
import { AT_REST, Controller } from './controller.ts';
import type { Intent } from './controls.ts';
import { stickTilt } from './stick.ts';

const BUTTONS = { run: { label: 'Run', isOnAimStick: true }, tap: { label: 'Tap' } };

function recorded(): { controller: Controller; intents: Intent[] } {
  const intents: Intent[] = [];
  return { controller: new Controller(BUTTONS, (intent) => intents.push(intent)), intents };
}

function online(drawsPerSecond: number) {
  const network = new FakeNetwork(testGame);
  const tab = network.join({ drawsPerSecond });
  const controller = new Controller(BUTTONS, ({ move, aim, tapped }) =>
    tab.input({ move: Math.round(move.x * 7), mark: aim >> 8, tap: tapped.tap }),
  );
  return { clock: network.clock, tab, controller };
}

test('a press is a tap once, however often the key repeats or the stick moves', () => {
  const { controller, intents } = recorded();
  controller.setButton('KeyT', 'tap', true);
  controller.setButton('KeyT', 'tap', true);
  controller.setMove({ x: 1, z: 0 });
  expect(intents.map(({ tapped, held }) => [tapped.tap, held.tap])).toEqual([
    [true, true],
    [false, true],
  ]);
});

test('a button stays held until the last of its keys is let go', () => {
  const { controller, intents } = recorded();
  for (const isDown of [true, false])
    for (const key of ['KeyR', 'Space']) controller.setButton(key, 'run', isDown);
  expect(intents.map(({ held }) => held.run)).toEqual([true, true, true, false]);
});

test('the aim follows the stick, else the cursor, else the way of moving, and outlasts them all', () => {
  const { controller, intents } = recorded();
  const aimAfter = (act: () => void): number | undefined => (act(), intents.at(-1)?.aim);
  expect(aimAfter(() => controller.setMove({ x: 0, z: 1 }))).toBe(QUARTER_TURN);
  expect(aimAfter(() => controller.setCursor(-5, 0))).toBe(HALF_TURN);
  expect(aimAfter(() => controller.setAimStick({ x: 0, z: -1 }))).toBe(3 * QUARTER_TURN);
  controller.use('gamepad');
  controller.releaseAll();
  expect(intents.at(-1)).toMatchObject({ aim: 3 * QUARTER_TURN, move: AT_REST, held: { run: false } });
});

test('an aim stick holds its button only when pushed far', () => {
  const { controller, intents } = recorded();
  const isHeldAt = (x: number): unknown => (controller.setAimStick({ x, z: 0 }), intents.at(-1)?.held.run);
  expect([0.3, 0.9, 0.3].map(isHeldAt)).toEqual([false, true, false]);
});

test('a look above the horizon is the aim, turns the move, and leaves the stick no button', () => {
  const { controller, intents } = recorded();
  controller.setCursor(-5, 0);
  controller.setAimStick({ x: 1, z: 0 });
  controller.setMove({ x: 0.6, z: -0.8 });
  controller.setLook({ yaw: -1.5 * Math.PI, pitch: Math.PI / 4 });
  expect(intents.at(-1)).toMatchObject({
    aim: QUARTER_TURN,
    look: { yaw: QUARTER_TURN, pitch: QUARTER_TURN / 2 },
    move: { x: expect.closeTo(-0.6), z: expect.closeTo(0.8) },
    held: { run: false },
  });
  controller.setLook({ yaw: 1, pitch: -Math.PI / 4, turnsMove: false });
  expect(intents.at(-1)).toMatchObject({ look: { pitch: -QUARTER_TURN / 2 }, move: { x: 0.6, z: -0.8 } });
  controller.setLook(undefined);
  expect(intents.at(-1)).toMatchObject({ look: { yaw: 0, pitch: 0 }, held: { run: true } });
});

test('a stick ignores a tremor, and is no faster on a diagonal', () => {
  const { x, z } = stickTilt(1, -1);
  expect(stickTilt(0.1, -0.1)).toBe(AT_REST);
  expect([Math.hypot(x, z), x + z]).toEqual([expect.closeTo(1), 0]);
});

test.each(['playing', 'catching-up'])('a 5 ms tap acts exactly once while %s', (status) => {
  const { clock, tab, controller } = online(60);
  if (status === 'catching-up') {
    tab.isStalled = true;
    clock.pass(10_000);
    tab.isStalled = false;
    tab.framesPerSlice = 2;
    clock.pass(50);
  }
  expect(tab.client.status).toBe(status);
  controller.setButton('KeyT', 'tap', true);
  clock.pass(5);
  controller.setButton('KeyT', 'tap', false);
  clock.pass(5000);
  expect(tab.events.filter(({ type }) => type === 'tapped')).toHaveLength(1);
});

test('game speed and send rate are the same at 10, 30, 60 and 240 draws a second', () => {
  const results = [10, 30, 60, 240].map((drawsPerSecond) => {
    const { clock, tab, controller } = online(drawsPerSecond);
    const circle = (): void => controller.setCursor(Math.cos(clock.nowMs / 300), Math.sin(clock.nowMs / 300));
    let sends = 0;
    clock.pass(2000 - clock.nowMs);
    clock.every(8, circle);
    tab.onDraw = circle;
    if (tab.client.inputs) tab.client.inputs.onTaken = () => sends++;
    clock.pass(10_000);
    return { sends, frame: tab.client.playback?.frame ?? 0 };
  });
  for (const { sends, frame } of results) {
    expect(Math.abs(sends - 150)).toBeLessThanOrEqual(2);
    expect(Math.abs(frame - 180)).toBeLessThanOrEqual(3);
  }
});
