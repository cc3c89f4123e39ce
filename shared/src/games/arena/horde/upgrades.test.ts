import { expect, test } from 'vitest';
import { MAX_LEVEL, offersOf, UPGRADES } from '../index.ts';
import { LANE, Scene } from '../test-scene.ts';

const NO_MONSTERS = { mode: 'horde', waveBase: '0', waveStep: '0', waveCurve: '0' };

function resting(settings = {}, seed = 1): Scene {
  const scene = new Scene(
    [
      [0, LANE],
      [9, LANE],
    ],
    { ...NO_MONSTERS, ...settings },
    seed,
  );
  return scene.until(() => scene.state.wave === 2).run();
}

const levelsOf = (fighter) =>
  UPGRADES.filter((upgrade) => fighter[upgrade] > 0).map((upgrade) => [upgrade, fighter[upgrade]]);

test('each player picks one of three different upgrades, once, and the rest shortens when all have', () => {
  const scene = resting();
  const offers = offersOf(scene.fighter(0));
  expect(new Set(offers).size).toBe(3);
  scene.command(0, 'pick', { wave: 2, offer: 1 }).run().command(0, 'pick', { wave: 2, offer: 2 }).run();
  expect(levelsOf(scene.fighter(0))).toEqual([[offers[1], 1]]);
  expect(scene.state.ticksLeft).toBeGreaterThan(scene.settings.restTicks);
  scene.command(1, 'pick', { wave: 2, offer: 0 }).run();
  expect(scene.state.ticksLeft).toBeLessThanOrEqual(scene.settings.restTicks);
});

test('a pick that comes a wave late is ignored, and whoever makes none gets one when the wave starts', () => {
  const scene = resting();
  expect(levelsOf(scene.command(0, 'pick', { wave: 1, offer: 0 }).run().fighter(0))).toEqual([]);
  scene.until(() => scene.state.wave === 3, 20);
  expect(levelsOf(scene.fighter(0))).toHaveLength(1);
});

test('bots pick too, and offers differ from run to run', () => {
  expect(resting({ bots: '4' }).eventsOf('upgraded')).toHaveLength(2);
  expect(new Set([1, 2, 3, 4].map((seed) => offersOf(resting({}, seed).fighter(0)).join())).size).toBe(4);
});

test('a fighter with every level is offered nothing, and a new round starts from none', () => {
  const scene = resting({ pickTicks: '0', restTicks: '0.1', rematchTicks: '1' });
  scene.until(() => scene.state.wave === 40, 60);
  expect(levelsOf(scene.fighter(0))).toEqual(UPGRADES.map((upgrade) => [upgrade, MAX_LEVEL]));
  for (const fighter of scene.state.fighters) Object.assign(fighter, { action: 'dead', health: 0 });
  expect(levelsOf(scene.until(() => scene.state.lobbyRound === 2).fighter(0))).toEqual([]);
});

test('with the setting off, nothing is offered', () => {
  const scene = resting({ upgrades: 'false' });
  expect(offersOf(scene.fighter(0))).toEqual([]);
  expect(scene.state.ticksLeft).toBeLessThanOrEqual(scene.settings.restTicks);
});

test.each([
  ['haste', { moveX: 7 }, (scene) => scene.fighter(0).x],
  ['rapid', { fire: true }, (scene) => scene.eventsOf('fired').length],
  ['punch', { shoot: true }, (_, brute) => -brute.health],
  ['burst', { shoot: true }, (scene) => scene.eventsOf('blast')[0].radius],
  ['reach', { slash: true }, (scene) => scene.eventsOf('blast')[0].radius],
  ['armor', {}, (scene) => scene.fighter(0).health],
  ['agile', { dash: true }, (scene) => -scene.fighter(0).dashCooldown],
])('a level of %s makes a difference', (upgrade, input, measure) => {
  const [plain, better] = [0, 1].map((level) => {
    const scene = Scene.horde([[0, LANE]]);
    const brute = scene.addMonster('brute', [upgrade === 'haste' ? -20 : 3, LANE]);
    scene.fighter(0)[upgrade] = level;
    return measure(scene.input(0, input).run(upgrade === 'armor' ? 25 : 15), brute);
  });
  expect(better).toBeGreaterThan(plain);
});
