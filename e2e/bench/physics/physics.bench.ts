// What the physics module adds to its engine's step, and what a world costs to join and to referee.
import * as Rapier from '@dimforge/rapier3d-deterministic-compat';
import { fx } from '@lockstep-arena/shared';
import { ByteWriter } from '../../../shared/src/protocol/bytes.ts';
import { encodeFrame } from '../../../shared/src/protocol/frame-codec.ts';
import { packState } from '../../../shared/src/protocol/state-codec.ts';
import { Referee, type Verdict } from '../../../shared/src/relay/referee.ts';
import type { Frame } from '../../../shared/src/rules/frame.ts';
import { median, type Findings, rounded } from '../benchmark.ts';
import {
  BODY_COUNT,
  FIRST_BODY,
  FRAMES_PER_SECOND,
  type Sandbox,
  type Scene,
  SCENES,
  WALKER_COUNT,
  walkers,
} from './scenes.ts';
import { check, joinCosts, msFor } from './timing.ts';
import { triangleCosts } from './triangles.ts';

const TICKS = 200;
/** As the relay has it. */
const CHECKPOINT_SECONDS = 10;

const frameAt = (number: number): Frame => ({ number, changes: [], inputs: [] });

function engineOf(simulation: Sandbox): Rapier.World {
  return (simulation.state.world as object as { scene: { world: Rapier.World } }).scene.world;
}

/** The very same world, with nothing of the kit around it. */
function bareCopyOf(simulation: Sandbox): Rapier.World {
  return Rapier.World.restoreSnapshot(engineOf(simulation).takeSnapshot());
}

/** `world.step()` less its walk over every body in JavaScript, which the module also leaves out. */
function stepWebAssembly(world: Rapier.World): void {
  const { gravity, integrationParameters, islands, broadPhase, narrowPhase, bodies, colliders } = world;
  const rest = [world.softBodies, world.impulseJoints, world.multibodyJoints, world.ccdSolver] as const;
  world.physicsPipeline.step(
    gravity,
    integrationParameters,
    islands,
    broadPhase,
    narrowPhase,
    bodies,
    colliders,
    ...rest,
  );
}

/** The three take turns, so each round compares the same tick under the same load. */
function compareTicks(simulation: Sandbox, scene: Scene): { ms: number[]; ratios: number[] } {
  // So that all three are laid out alike in the engine's memory.
  simulation.restore(simulation.snapshot());
  const [stepped, bare] = [bareCopyOf(simulation), bareCopyOf(simulation)];
  const tick = (): number => (simulation.step(frameAt(simulation.frame + 1)), simulation.checksum());
  const rows = [...simulation.state.things].filter(({ kind }) => kind >= FIRST_BODY);
  const posesNow = (): string[] => rows.map(({ x, y, z, qx, qy, qz }) => String([x, y, z, qx, qy, qz]));
  const posesBefore = posesNow();
  const rounds: number[][] = [];
  for (let round = 0; round < TICKS; round++) {
    rounds.push([tick, () => stepped.step(), () => stepWebAssembly(bare)].map(msFor));
    check(rows.filter(({ isAsleep }) => !isAsleep).length === scene.moving, `${scene.moving} bodies awake`);
  }
  const moved = posesNow().filter((pose, index) => pose !== posesBefore[index]).length;
  check(moved === scene.moving, `${scene.moving} bodies that moved`);
  const touching = rows.filter((row) => simulation.state.world.touching(row).length > 0).length;
  check(Math.abs(touching - scene.touching) <= scene.touching / 50, `${scene.touching} bodies in contact`);
  const placesIn = (world: Rapier.World): string =>
    JSON.stringify(world.bodies.getAll().map((body) => body.translation()));
  check(
    [stepped, bare].every((world) => placesIn(world) === placesIn(engineOf(simulation))),
    'three worlds that went the same way',
  );
  for (const world of [stepped, bare]) world.free();
  return {
    ms: [0, 1, 2].map((index) => median(rounds.map((round) => round[index]))),
    ratios: [1, 2].map((index) => median(rounds.map((round) => round[0] / round[index]))),
  };
}

function usPerCharacter(): number {
  const simulation = walkers();
  const rows = [...simulation.state.things].filter(({ vx }) => vx > 0);
  const ends = rows.map(({ x, vx }) => x + vx * TICKS);
  const ms = Array.from({ length: TICKS }, () => msFor(() => simulation.step(frameAt(simulation.frame + 1))));
  const arrived = rows.filter(
    ({ x, isGrounded }, index) => isGrounded && Math.abs(x - ends[index]) < fx('0.1'),
  );
  check(arrived.length === WALKER_COUNT, `${WALKER_COUNT} characters that walked all the way`);
  return rounded((median(ms) * 1000) / WALKER_COUNT, 0);
}

/** From one checkpoint to the next, with the second's packing. */
function refereeMsPerSecond(simulation: Sandbox): number {
  const { game, settings, seed } = simulation.match;
  const referee = new Referee([game], () => performance.now());
  const runFrames = (first: number, count: number, wantsState: boolean): void => {
    const frames = new ByteWriter();
    for (let index = 0; index < count; index++) frames.bytes(encodeFrame(game, frameAt(first + index)));
    referee.take({ type: 'run', roomId: 1, frames: frames.finish(), wantsState });
    let verdict: Verdict | undefined;
    while (referee.hasWork) verdict = referee.work() ?? verdict;
    const ran = verdict?.type === 'ran' ? verdict : undefined;
    check(
      ran?.checksums.length === count && wantsState === (ran.state !== undefined),
      `${count} refereed frames`,
    );
  };
  referee.take({ type: 'open', roomId: 1, gameId: game.id, settings, seed, state: packState(simulation) });
  runFrames(simulation.frame + 1, 1, false);
  const ms = msFor(() => runFrames(simulation.frame + 2, CHECKPOINT_SECONDS * FRAMES_PER_SECOND, true));
  referee.take({ type: 'close', roomId: 1 });
  return rounded(ms / CHECKPOINT_SECONDS, 1);
}

export function run(): Findings {
  const results = SCENES.map((scene) => {
    const simulation = scene.make();
    return { scene, simulation, ...compareTicks(simulation, scene) };
  });
  const [stirred, asleep] = results;
  return {
    rows: results.map(({ scene, ms, ratios }) => ({
      scene: scene.name,
      awake: scene.moving,
      'whole tick, ms': rounded(ms[0], 3),
      'world.step(), ms': rounded(ms[1], 3),
      'its WebAssembly, ms': rounded(ms[2], 3),
      'ratio to world.step()': rounded(ratios[0]),
      'ratio to WebAssembly': rounded(ratios[1]),
    })),
    figures: {
      tickRatio: rounded(Math.max(...stirred.ratios)),
      addedNsPerSleepingBody: rounded(((asleep.ms[0] - asleep.ms[2]) * 1e6) / BODY_COUNT, 0),
      usPerCharacter: usPerCharacter(),
      ...joinCosts(stirred.simulation),
      refereeMsPerSecond: refereeMsPerSecond(stirred.simulation),
      ...triangleCosts(),
    },
  };
}
