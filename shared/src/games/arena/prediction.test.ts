import { expect, test } from 'vitest';
import { NETWORK_PROFILES } from '../../lockstep/network-profiles.ts';
import type { Playback } from '../../lockstep/playback.ts';
import { Predictor } from '../../testing/predictor.ts';
import { Random } from '../../math/random.ts';
import { FakeNetwork } from '../../testing/fake-network.ts';
import { arena, type Cue, fighterPrediction, STEP_HEIGHT, Terrain } from './index.ts';

function predicting(profile: keyof typeof NETWORK_PROFILES, bots: string) {
  const network = new FakeNetwork(arena);
  const tab = network.join({ profile: NETWORK_PROFILES[profile], choices: { bots, scoreLimit: '1000' } });
  const { settings } = (tab.client.playback as Playback<typeof arena>).simulation;
  const terrain = new Terrain(settings);
  const predictor = new Predictor(tab.client, 'fighters', fighterPrediction(settings, terrain));
  return { clock: network.clock, tab, terrain, predictor };
}

test('the drawn fighter is never inside a wall, however it is knocked about on a bad network', () => {
  const { clock, tab, terrain, predictor } = predicting('lossy', '6');
  const random = Random.fromSeed(1);
  let deepest = 0;
  let corrections = 0;
  tab.onDraw = () => {
    const fighter = predictor.predict(clock.nowMs);
    if (fighter) deepest = Math.max(deepest, terrain.heightAt(fighter.x, fighter.z) - fighter.y);
    if (predictor.correction > STEP_HEIGHT) corrections++;
  };
  for (let change = 0; change < 200; change++) {
    const [moveX, moveZ] = [random.between(-1, 1) * 7, random.between(-1, 1) * 7];
    tab.input({ moveX, moveZ, dash: change % 3 === 0, jump: change % 5 === 0 });
    clock.pass(random.between(100, 600));
  }
  expect(corrections).toBeGreaterThan(25);
  expect(deepest).toBe(0);
});

test('the aim and the start of an action show at the next draw, and each shot is cued once', () => {
  const { clock, tab, predictor } = predicting('far', '0');
  const cues: Cue[] = [];
  let shown = {};
  predictor.onCue = (cue) => cues.push(cue);
  tab.onDraw = () => (shown = { ...predictor.predict(clock.nowMs) });
  clock.pass(3005);
  tab.input({ aim: 128, slash: true });
  clock.pass(1000 / 60);
  expect(shown).toMatchObject({ facing: 0x4000, action: 'slash' });
  expect(cues.splice(0)).toEqual(['slash']);

  clock.pass(1000);
  tab.input({ fire: true, shoot: true });
  clock.pass(2100);
  tab.input({});
  clock.pass(2000);
  expect(cues.length).toBeGreaterThan(9);
  expect(cues).toEqual(tab.events.filter(({ type }) => type === 'fired').map(() => 'fire'));
});
