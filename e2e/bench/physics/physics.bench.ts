// What the physics module adds to its engine's step, and what a world costs to join and to referee.
import * as Rapier from '@dimforge/rapier3d-deterministic-compat';
import { ByteWriter } from '../../../shared/src/protocol/bytes.ts';
import { encodeFrame } from '../../../shared/src/protocol/frame-codec.ts';
import { packState, unpackState } from '../../../shared/src/protocol/state-codec.ts';
import { Referee } from '../../../shared/src/relay/referee.ts';
import type { Frame } from '../../../shared/src/rules/frame.ts';
import { Simulation } from '../../../shared/src/rules/simulation.ts';
import { median, type Findings, rounded } from '../benchmark.ts';
import { BODY_COUNT, FIRST_BODY, FRAMES_PER_SECOND, type Sandbox, SCENES } from './scenes.ts';

const TICKS = 200;
/** As the relay has it. */
const CHECKPOINT_SECONDS = 10;

const frameAt = (number: number): Frame => ({ number, changes: [], inputs: [] });

function msFor(work: () => unknown): number {
  const startMs = performance.now();
  work();
  return performance.now() - startMs;
}

/** The very same world, with nothing of the kit around it. */
function bareCopyOf(simulation: Sandbox): Rapier.World {
  const { scene } = simulation.state.world as object as { scene: { world: Rapier.World } };
  return Rapier.World.restoreSnapshot(scene.world.takeSnapshot());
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
function compareTicks(simulation: Sandbox): { awake: number; ms: number[]; ratios: number[] } {
  // So that all three are laid out alike in the engine's memory.
  simulation.restore(simulation.snapshot());
  const [stepped, bare] = [bareCopyOf(simulation), bareCopyOf(simulation)];
  const tick = (): number => (simulation.step(frameAt(simulation.frame + 1)), simulation.checksum());
  const rounds: number[][] = [];
  let awake = Infinity;
  for (let round = 0; round < TICKS; round++) {
    const ticks = [tick, () => stepped.step(), () => stepWebAssembly(bare)];
    rounds.push(ticks.map(msFor));
    awake = Math.min(
      awake,
      [...simulation.state.things].filter((row) => row.kind >= FIRST_BODY && !row.isAsleep).length,
    );
  }
  const copy = bareCopyOf(simulation);
  const placesIn = (world: Rapier.World): string =>
    JSON.stringify(world.bodies.getAll().map((body) => body.translation()));
  if (placesIn(copy) !== placesIn(bare) || placesIn(copy) !== placesIn(stepped))
    throw new Error('the worlds went different ways');
  for (const world of [stepped, bare, copy]) world.free();
  return {
    awake,
    ms: [0, 1, 2].map((index) => median(rounds.map((round) => round[index]))),
    ratios: [1, 2].map((index) => median(rounds.map((round) => round[0] / round[index]))),
  };
}

function joinCosts(simulation: Sandbox): Record<string, number> {
  const { bytes } = packState(simulation);
  const fiveTimes = (work: () => unknown): number =>
    rounded(median(Array.from({ length: 5 }, () => msFor(work))), 1);
  const load = (): void => {
    const joiner = new Simulation(simulation.match);
    joiner.restore(unpackState(simulation.match.game, bytes));
    joiner.dispose();
  };
  return {
    stateBytes: simulation.snapshot().byteLength,
    joinBytes: bytes.length,
    joinPackMs: fiveTimes(() => packState(simulation)),
    joinLoadMs: fiveTimes(load),
  };
}

/** From one checkpoint to the next, with the second's packing. */
function refereeMsPerSecond(simulation: Sandbox): number {
  const { game, settings, seed } = simulation.match;
  const referee = new Referee([game], () => performance.now());
  const runFrames = (first: number, count: number, wantsState: boolean): void => {
    const frames = new ByteWriter();
    for (let index = 0; index < count; index++) frames.bytes(encodeFrame(game, frameAt(first + index)));
    referee.take({ type: 'run', roomId: 1, frames: frames.finish(), wantsState });
    while (referee.hasWork) if (referee.work()?.type === 'threw') throw new Error('the referee threw');
  };
  referee.take({ type: 'open', roomId: 1, gameId: game.id, settings, seed, state: packState(simulation) });
  runFrames(simulation.frame + 1, 1, false);
  const ms = msFor(() => runFrames(simulation.frame + 2, CHECKPOINT_SECONDS * FRAMES_PER_SECOND, true));
  referee.take({ type: 'close', roomId: 1 });
  return rounded(ms / CHECKPOINT_SECONDS, 1);
}

export function run(): Findings {
  const results = Object.entries(SCENES).map(([scene, make]) => {
    const simulation = make();
    return { scene, simulation, ...compareTicks(simulation) };
  });
  const [stirred, asleep] = results;
  if (stirred.awake < BODY_COUNT) throw new Error(`only ${stirred.awake} bodies stayed awake`);
  return {
    rows: results.map(({ scene, awake, ms, ratios }) => ({
      scene,
      awake,
      'whole tick, ms': rounded(ms[0], 3),
      'world.step(), ms': rounded(ms[1], 3),
      'its WebAssembly, ms': rounded(ms[2], 3),
      'ratio to world.step()': rounded(ratios[0]),
      'ratio to WebAssembly': rounded(ratios[1]),
    })),
    figures: {
      tickRatio: rounded(Math.max(...stirred.ratios)),
      addedNsPerSleepingBody: rounded(((asleep.ms[0] - asleep.ms[2]) * 1e6) / BODY_COUNT, 0),
      ...joinCosts(stirred.simulation),
      refereeMsPerSecond: refereeMsPerSecond(stirred.simulation),
    },
  };
}
