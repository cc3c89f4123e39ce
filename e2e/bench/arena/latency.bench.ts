// Key to visible motion, with the production relay, client and predictor under a fake clock.
import assert from 'node:assert/strict';
import { fx, ONE } from '@lockstep-arena/shared';
import { arena, fighterPrediction, FULL_MOVE, Terrain } from '@lockstep-arena/shared/games/arena/index.ts';
import { NETWORK_PROFILES, type NetworkProfile } from '../../../shared/src/lockstep/network-profiles.ts';
import type { Playback } from '../../../shared/src/lockstep/playback.ts';
import { Predictor } from '../../../shared/src/testing/predictor.ts';
import { Random } from '../../../shared/src/math/random.ts';
import { FakeNetwork } from '../../../shared/src/testing/fake-network.ts';
import { median, percentile, type Findings, rounded } from '../benchmark.ts';
import { measureGrounds } from '../physics/corrections.ts';

const PRESSES = 200;
const SETTLE_MS = 5000;
const FIGHT_MS = 300_000;
/** About one pixel of a 1080p screen. */
const VISIBLE = fx('0.02');

const steady = (roundTripMs: number): NetworkProfile => ({ delayMs: roundTripMs / 2, jitterMs: 0 });
const LINKS = { '0 ms': steady(0), '80 ms': steady(80), '160 ms': steady(160), wifi: NETWORK_PROFILES.wifi };

/** Where the view draws the only fighter without prediction. */
function blendedX({ previous, current, blend }: Playback<typeof arena>): number {
  const [to] = current.fighters;
  const from = previous.fighters.get(to.id) ?? to;
  return from.x + (to.x - from.x) * blend;
}

/** With no wall to stop a run and no pad to throw it. */
const bareArena: typeof arena = {
  ...arena,
  settings: {
    ...arena.settings,
    blocks: { ...arena.settings.blocks, initial: [] },
    pads: { ...arena.settings.pads, initial: [] },
  },
};

function join(game: typeof arena, profile: NetworkProfile, bots: string) {
  const network = new FakeNetwork(game);
  const tab = network.join({ profile, choices: { bots, roundTime: '3600', scoreLimit: '1000' } });
  const playback = tab.client.playback as Playback<typeof arena>;
  const { settings } = playback.simulation;
  const predictor = new Predictor(tab.client, 'fighters', fighterPrediction(settings, new Terrain(settings)));
  return { clock: network.clock, tab, playback, predictor };
}

function checkLink({ client }: ReturnType<typeof join>['tab'], { delayMs }: NetworkProfile): void {
  const { roundTripMs = -1 } = client.reporter;
  assert(roundTripMs >= 2 * delayMs, `The round trip took ${roundTripMs} ms, on a link of ${2 * delayMs}.`);
}

/** A lone fighter runs to and fro from a standstill, pressing at random moments. */
function measurePresses(profile: NetworkProfile, isPredicted: boolean): Findings['rows'][number] {
  const { clock, tab, playback, predictor } = join(bareArena, profile, '0');
  const random = Random.fromSeed(1);
  const draws: number[] = [];
  const delaysMs: number[] = [];
  const corrections: number[] = [];
  let x = 0;
  let correction = 0;
  let press: { atMs: number; fromX: number; way: number; draws: number } | undefined;

  tab.onDraw = () => {
    const predicted = isPredicted ? predictor.predict(clock.nowMs) : undefined;
    assert(!press || !isPredicted || predicted, 'A press was drawn without prediction.');
    x = predicted?.x ?? blendedX(playback);
    correction = Math.max(correction, predictor.correction);
    if (!press) return;
    press.draws++;
    if ((x - press.fromX) * press.way < VISIBLE) return;
    draws.push(press.draws);
    delaysMs.push(clock.nowMs - press.atMs);
    press = undefined;
  };
  clock.pass(SETTLE_MS);
  const homeX = x;
  for (let count = 0; count < PRESSES; count++) {
    const way = x > homeX ? -1 : 1;
    const [{ vx }] = playback.current.fighters;
    assert(vx === 0, 'The fighter was still moving at a press.');
    press = { atMs: clock.nowMs, fromX: x, way, draws: 0 };
    correction = 0;
    tab.input({ moveX: way * FULL_MOVE });
    clock.pass(random.between(350, 450));
    tab.input({});
    clock.pass(random.between(1200, 1300));
    corrections.push(correction / ONE);
  }
  assert(draws.length === PRESSES, `Only ${draws.length} of ${PRESSES} presses moved the fighter.`);
  checkLink(tab, profile);
  return {
    medianDraws: median(draws),
    worstDraws: Math.max(...draws),
    medianMs: Math.round(median(delaysMs)),
    medianCorrection: rounded(median(corrections)),
    worstCorrection: rounded(Math.max(...corrections)),
  };
}

/** Random play among bots on the real map, where blows, walls and pads add to the errors. */
function measureFight(profile: NetworkProfile): Findings['rows'][number] {
  const { clock, tab, playback, predictor } = join(arena, profile, '4');
  const random = Random.fromSeed(1);
  const corrections: number[] = [];
  const counts = { draws: 0, predicted: 0, hurt: 0 };
  tab.onDraw = () => {
    counts.draws++;
    if (predictor.predict(clock.nowMs)) counts.predicted++;
    if (playback.current.fighters.find(({ seat }) => seat === tab.client.seat)?.action === 'hurt')
      counts.hurt++;
    if (predictor.correction >= VISIBLE) corrections.push(predictor.correction / ONE);
  };
  while (clock.nowMs < FIGHT_MS) {
    const [moveX, moveZ] = [random.between(-1, 1) * FULL_MOVE, random.between(-1, 1) * FULL_MOVE];
    tab.input({ moveX, moveZ, dash: random.between(0, 5) === 0, jump: random.between(0, 5) === 0 });
    clock.pass(random.between(200, 800));
  }
  assert(
    counts.predicted > 0.99 * counts.draws,
    `Only ${counts.predicted} of ${counts.draws} draws were predicted.`,
  );
  assert(counts.hurt > 0, 'No blow landed on the player in the fight.');
  checkLink(tab, profile);
  return { fightMedian: rounded(median(corrections)), fightP99: rounded(percentile(corrections, 0.99)) };
}

export function run(): Findings {
  const rows = Object.entries(LINKS).flatMap(([link, profile]) => [
    { link, prediction: 'on', ...measurePresses(profile, true), ...measureFight(profile) },
    { link, prediction: 'off', ...measurePresses(profile, false) },
  ]);
  return { rows: [...rows, ...measureGrounds('160 ms', LINKS['160 ms'])] };
}
