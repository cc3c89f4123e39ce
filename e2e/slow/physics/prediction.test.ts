import { degrees, fx } from '@lockstep-arena/shared';
import { CharacterPrediction, engineUsage, teleport } from '@lockstep-arena/shared/physics';
import { ScriptedMatch } from '@lockstep-arena/shared/testing';
import { expect, it, vi } from 'vitest';
import { NETWORK_PROFILES } from '../../../shared/src/lockstep/network-profiles.ts';
import { Random } from '../../../shared/src/math/random.ts';
import {
  makeCourse,
  ridges,
  stairs,
  steer,
  terrain,
} from '../../../shared/src/modules/physics/test-course.ts';
import { at, boxOf } from '../../../shared/src/modules/physics/test-sandbox.js';
import { CRATE, speed } from '../../../shared/src/modules/physics/test-scene.ts';
import { FakeNetwork } from '../../../shared/src/testing/fake-network.ts';
import { Predictor } from '../../../shared/src/testing/predictor.ts';
import { IS_SOAK } from '../../support/soak.ts';

const instantiate = vi.hoisted(() => vi.spyOn(WebAssembly, 'instantiate'));
const { memory } = instantiate.mock.settledResults
  .map(({ value }) => value.instance?.exports)
  .find((exports) => exports?.rawrigidbodyset_new);

const SEATS = [0, 1, 2];
const GROUND = { type: 'fixed', shape: terrain(24, ridges) };
const busyCourse = makeCourse(
  [
    { type: 'kinematic', shape: boxOf(5, 1, 5), start: { ...at(-3, 1, 0), spinY: degrees(2) } },
    GROUND,
    ...stairs(8).map((step) => ({ ...step, start: { ...step.start, x: step.start.x + fx(8) } })),
    ...[1, 2, 3, 4].map((x) => ({ ...CRATE, start: at(x, 4, x - 2) })),
  ],
  ([lift, ...rows], tick) => {
    lift.vy = tick % 60 < 30 ? speed(1) : -speed(1);
    for (const row of rows) if (row.y < -fx(5)) teleport(row, at(0, 5, 0));
  },
);

function randomInput(random) {
  return { moveX: random.between(-1, 1), moveZ: random.between(-1, 1), jump: random.between(0, 3) === 0 };
}

function runAhead(prediction, state, player, input) {
  const row = { ...player };
  prediction.start(row, state, 3);
  for (let tick = 0; tick < 4; tick++) prediction.step(row, input);
  prediction.nudge(row, at(0.1, 0, 0.1));
  return row;
}

it('changes nothing in the match, and predicts each of several seats as if it were alone', () => {
  const { worlds } = engineUsage();
  const [plain, predicted] = [0, 1].map(() =>
    SEATS.reduce((match, seat) => match.join(seat), new ScriptedMatch(busyCourse)),
  );
  const [shared, lone] = [0, 1].map(
    () => new CharacterPrediction(busyCourse, predicted.simulation, { steer }),
  );
  const random = Random.fromSeed(1);
  let inputs;
  for (let frame = 0; frame < (IS_SOAK ? 54_000 : 600); frame++) {
    if (frame % 10 === 0) inputs = SEATS.map(() => randomInput(random));
    for (const match of [plain, predicted])
      SEATS.reduce((each, seat) => each.input(seat, inputs[seat]), match).run();
    const { state } = predicted;
    const players = [...state.players];
    const rows = players.map((player) => runAhead(shared, state, player, inputs[player.seat]));
    expect(runAhead(lone, state, players[1], inputs[1])).toEqual(rows[1]);
    expect(predicted.simulation.checksum()).toBe(plain.simulation.checksum());
    if (frame % 20 === 0) expect(Buffer.from(state.world.save()).equals(plain.state.world.save())).toBe(true);
  }
  expect([...plain.state.players].some(({ teleports }) => teleports > 0)).toBe(true);
  for (const each of [shared, lone, plain.simulation, predicted.simulation]) each.dispose();
  expect(engineUsage().worlds).toBe(worlds);
});

it('predicts for a late joiner, and after a repair', () => {
  const game = makeCourse([GROUND]);
  const network = new FakeNetwork(game);
  const { clock } = network;
  network.join().input({ moveZ: -1 });
  clock.pass(500);
  const tab = network.join({ profile: NETWORK_PROFILES.wifi });
  const { playback } = tab.client;
  const prediction = new CharacterPrediction(game, playback.simulation, { steer });
  const own = (state) => state.players.find(({ seat }) => seat === 1);
  const walkAndRest = (moveX) => {
    const predictor = new Predictor(tab.client, 'players', prediction);
    let row;
    tab.onDraw = () => (row = predictor.predict(clock.nowMs));
    clock.pass(1000);
    tab.input({ moveX });
    clock.pass(600);
    expect((row.x - own(playback.current).x) * moveX).toBeGreaterThan(fx('0.3'));
    tab.input({});
    clock.pass(2000);
    expect({ ...row }).toEqual({ ...own(playback.current) });
  };
  walkAndRest(1);
  const { loadCount } = playback;
  own(playback.simulation.state).y += fx(3);
  clock.passUntil(() => playback.loadCount > loadCount, 20_000);
  walkAndRest(-1);
  prediction.dispose();
});

it("keeps the engine's memory flat as a prediction meets body after body", () => {
  const game = makeCourse([GROUND, CRATE]);
  const { simulation, state } = new ScriptedMatch(game).join(0).run(10);
  const prediction = new CharacterPrediction(game, simulation, { steer });
  const [player] = state.players;
  const sizes = [];
  for (let count = 0; count < 12_000; count++) {
    const crate = state.props.add({ kind: 1, ...at(1.2, 1, 0) });
    const row = { ...player };
    prediction.start(row, state, 1);
    prediction.step(row, { moveX: 1, moveZ: 0, jump: false });
    state.props.remove(crate);
    simulation.store.endTick();
    if (count % 3000 === 2999) sizes.push(memory.buffer.byteLength);
  }
  // Bodies that were never freed would take several megabytes.
  expect(sizes.at(-1) - sizes[0]).toBeLessThan(500_000);
  for (const each of [prediction, simulation]) each.dispose();
});
