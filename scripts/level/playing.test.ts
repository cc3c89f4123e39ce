import { addLevel } from '@lockstep-arena/client/level';
import { defineGame, fx, int, ONE, toFloat } from '@lockstep-arena/shared';
import { levelBodies, placeLevel, sensorsOf } from '@lockstep-arena/shared/level';
import { ball, bodies, physics } from '@lockstep-arena/shared/physics';
import { ScriptedMatch } from '@lockstep-arena/shared/testing';
import { DoubleSide, Raycaster, Scene, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { expect, it, onTestFinished } from 'vitest';
import { Model } from '../../client/src/modules/assets/model.ts';
import { partsOf } from '../../client/src/modules/assets/parts.ts';
import { Random } from '../../shared/src/math/random.ts';
import { convert } from './convert.ts';
import { CHANGED_YARD, YARD } from './test-scenes.ts';

const [yard, changed] = [await convert(YARD), await convert(CHANGED_YARD)];

/** A ball falls where the changed yard has lava. */
function gameOn(...levels) {
  return defineGame({
    id: 'yard',
    seats: 1,
    input: { level: int(0, 1) },
    state: {
      burns: int(0),
      world: physics(),
      ground: levelBodies(...levels),
      balls: bodies(1, {}, { shape: ball(ONE >> 1) }),
    },
    setup: ({ balls }) => void balls.add({ x: fx(-4), y: fx(1), z: fx(4) }),
    step(state, { inputs }) {
      const level = levels[inputs[0].level];
      placeLevel(state.ground, level);
      for (const { row, isStart } of state.world.step(fx('0.02'))) {
        const lava = sensorsOf(level, 'Lava', { damage: int() }).find((each) => each.is(row));
        if (lava && isStart) state.burns += lava.damage;
      }
    },
  });
}

function start(game, options?) {
  const match = new ScriptedMatch(game, options);
  onTestFinished(() => match.simulation.dispose());
  return match;
}

function expectOnChanged({ balls, burns, ground }) {
  expect(toFloat([...balls][0].y)).toBeCloseTo(-2.5, 1);
  expect([burns, ground.count]).toEqual([3, 6]);
}

async function drawYard() {
  const model = new Model({}, expect.unreachable);
  const drawn = addLevel({ scene: new Scene() }, model);
  expect(drawn.group.children).toEqual([]);
  const { scene } = await new GLTFLoader().parseAsync(new Uint8Array(YARD).buffer, '');
  model.fill({ scene, clips: [], faults: [] });
  return drawn;
}

it('draws all but what is hidden or a sensor, and the children of those', async () => {
  const names = partsOf((await drawYard()).group).map(
    (part) => part.userData.name ?? part.parent.userData.name,
  );
  expect([...new Set(names)].sort()).toEqual([
    ...['Bush-look', 'Floor', 'Sky-look', 'Steps', 'Torn', 'Wall-box', 'Wall-box.001', '岩 "1"-hull'],
  ]);
});

it("has the view's walls where the engine's colliders are, from every side", async () => {
  const walls = (await drawYard()).walls();
  for (const { material } of walls) material.side = DoubleSide;
  const { world } = start(gameOn(yard)).run().state;
  const random = Random.fromSeed(1);
  const within = (reach) => toFloat(random.between(fx(-reach), fx(reach)));
  const inFixed = ({ x, y, z }) => ({
    x: Math.round(x * ONE),
    y: Math.round(y * ONE),
    z: Math.round(z * ONE),
  });
  const met = new Set();
  for (let ray = 0; ray < 1500; ray++) {
    const from = new Vector3(within(1), within(1), within(1)).setLength(25);
    const toward = new Vector3(within(11), 1 + within(2), within(9)).sub(from).normalize();
    const [seen] = new Raycaster(from, toward).intersectObjects(walls);
    const felt = world.castRay(inFixed(from), inFixed(toward.multiplyScalar(60)));
    if (felt && !('levelPart' in felt.row)) continue;
    expect(felt ? toFloat(felt.distance) : 60).toBeCloseTo(seen?.distance ?? 60, 2);
    met.add(felt?.row.levelPart);
  }
  expect(met.size).toBe(yard.solids.length + 1);
});

it('leaves its rows alone until the level is another', () => {
  const match = start(gameOn(yard, changed)).join(0).run();
  const ids = () => [...match.state.ground].map(({ id }) => id);
  const before = ids();
  expect([...match.run(60).state.balls][0].isAsleep).toBe(true);
  expect([ids(), match.state.burns]).toEqual([before, 0]);
  expectOnChanged(match.input(0, { level: 1 }).run(40).state);
});

it.each([true, false])('stands a save on the level as it is now (uploaded: %s)', (isUploaded) => {
  const from = start(gameOn(yard)).run(60).save();
  expectOnChanged(start(gameOn(changed), { from, isUploaded }).run(40).state);
});

it('swaps one full level for another in a tick', () => {
  const [first, second] = [1, 2].map((stamp) => {
    const solids = Array.from({ length: 1022 }, (_, at) => ({ ...yard.solids[1], pose: { x: fx(3 * at) } }));
    return { ...yard, stamp, solids };
  });
  const { ground } = start(gameOn(first, second)).join(0).run().input(0, { level: 1 }).run().state;
  expect([...ground].map(({ levelStamp }) => levelStamp)).toEqual(Array(1024).fill(2));
});
