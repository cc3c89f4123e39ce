// How wrong a predicted character is on each kind of ground, with the production relay and client under a fake clock.
import { fx, type InputOf, ONE, type Prediction, type RowOf } from '@lockstep-arena/shared';
import { CharacterPrediction } from '@lockstep-arena/shared/physics';
import type { NetworkProfile } from '../../../shared/src/lockstep/network-profiles.ts';
import type { Playback } from '../../../shared/src/lockstep/playback.ts';
import { Random } from '../../../shared/src/math/random.ts';
import {
  type Course,
  makeCourse,
  type Prop,
  ridges,
  stairs,
  steer,
  terrain,
} from '../../../shared/src/modules/physics/test-course.ts';
import { FLOOR } from '../../../shared/src/modules/physics/test-scene.ts';
import { FakeNetwork } from '../../../shared/src/testing/fake-network.ts';
import { Predictor } from '../../../shared/src/testing/predictor.ts';
import { assertWork, type Findings, percentile, rounded } from '../benchmark.ts';

type Player = RowOf<Course, 'players'>;

const SETTLE_MS = 5000;
const PLAY_MS = 120_000;
/** By then the match has shown on which tick a change of input acted. */
const CONFIRMED_MS = 400;
/** About one pixel of a 1080p screen. */
const VISIBLE = 0.02;
const FARTHEST = fx(20);

const GROUNDS: Record<string, Prop[]> = {
  flat: [{ ...FLOOR, start: { y: -fx(1) } }],
  stairs: stairs(128),
  ramps: [{ type: 'fixed', shape: terrain(64, ridges) }],
};

/** To show that the measure finds a wrong guess: it takes the ground for level. */
const BLIND: Prediction<Player, InputOf<Course>> = {
  step(player, input) {
    steer(player, input);
    player.isGrounded &&= player.vy <= 0;
    if (player.isGrounded) player.vy = 0;
    Object.assign(player, { x: player.x + player.vx, y: player.y + player.vy, z: player.z + player.vz });
  },
};

/** The same seeded running, turning and jumping on each ground. Every draw counts. */
function play(ground: string, profile: NetworkProfile, isBlind: boolean): Findings['rows'][number] {
  const game = makeCourse(GROUNDS[ground]);
  const network = new FakeNetwork(game, { hasReferee: false });
  const { clock } = network;
  const tab = network.join({ profile });
  const playback = tab.client.playback as Playback<Course>;
  const prediction = new CharacterPrediction(game, playback.simulation, { steer });
  const predictor = new Predictor(tab.client, 'players', isBlind ? BLIND : prediction);
  const corrections: number[] = [];
  let [climbed, lastY, changedMs, worstHeld] = [0, 0, Infinity, 0];
  tab.onDraw = () => {
    if (predictor.predict(clock.nowMs)) corrections.push(predictor.correction / ONE);
    if (clock.nowMs > changedMs + CONFIRMED_MS) worstHeld = Math.max(worstHeld, predictor.correction / ONE);
    for (const { y, isGrounded } of playback.current.players) {
      if (isGrounded && lastY) climbed += Math.max(0, y - lastY) / ONE;
      lastY = isGrounded ? y : 0;
    }
  };
  clock.pass(SETTLE_MS);
  corrections.length = 0;
  const random = Random.fromSeed(1);
  const wayFrom = (place: number, way: number): number =>
    Math.abs(place) > FARTHEST ? -Math.sign(place) : way;
  for (const endMs = clock.nowMs + PLAY_MS; clock.nowMs < endMs; clock.pass(random.between(200, 800))) {
    const [{ x, z }] = playback.current.players;
    const [moveX, moveZ] = [wayFrom(x, random.pick([-1, -1, 0, 1, 1])), wayFrom(z, random.between(-1, 1))];
    tab.input({ moveX, moveZ, jump: random.between(0, 5) === 0 });
    changedMs = clock.nowMs;
  }
  prediction.dispose();
  playback.simulation.dispose();
  assertWork(ground, 'predicted draws', corrections.length, 0.99 * 60 * (PLAY_MS / 1000));
  assertWork(ground, 'ms of round trip', tab.client.reporter.roundTripMs ?? 0, 2 * profile.delayMs);
  if (ground !== 'flat') assertWork(ground, 'units climbed on foot', climbed, 50);
  return {
    climbed: Math.round(climbed),
    visibleCorrections: corrections.filter((size) => size >= VISIBLE).length,
    unitsPerMinute: rounded(corrections.reduce((sum, size) => sum + size, 0) / (PLAY_MS / 60_000)),
    p99Correction: rounded(percentile(corrections, 0.99), 3),
    worstCorrection: rounded(Math.max(...corrections), 3),
    worstWhileHeld: rounded(worstHeld, 3),
  };
}

export function measureGrounds(link: string, profile: NetworkProfile): Findings['rows'] {
  return Object.keys(GROUNDS).flatMap((ground) =>
    [false, true].map((isBlind) => ({
      link,
      prediction: isBlind ? 'blind' : 'on',
      ground,
      ...play(ground, profile, isBlind),
    })),
  );
}
