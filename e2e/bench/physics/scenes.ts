import { degrees, fx, type Vector } from '@lockstep-arena/shared';
import {
  CRATE,
  FLOOR,
  makeSandbox,
  TICKS_PER_SECOND,
} from '../../../shared/src/modules/physics/test-scene.ts';
import { ball, type BodyTraits, box, capsule } from '@lockstep-arena/shared/physics';
import type { Simulation } from '../../../shared/src/rules/simulation.ts';
import { ScriptedMatch } from '@lockstep-arena/shared/testing';

export const BODY_COUNT = 500;
export const WALKER_COUNT = 40;
export const FRAMES_PER_SECOND = TICKS_PER_SECOND;

const KINDS: BodyTraits[] = [
  FLOOR,
  { type: 'fixed', shape: box(fx(16), fx(60), fx(16)) },
  { type: 'kinematic', shape: box(fx(24), fx(1), fx(24)) },
  { type: 'kinematic', shape: box(fx(90), fx(1), fx(90)) },
  { type: 'character', shape: capsule(fx('0.4'), fx('1.8')) },
  CRATE,
  { shape: ball(fx('0.5')) },
  { shape: capsule(fx('0.3'), fx('1.2')) },
];
/** The kinds before it are props. */
export const FIRST_BODY = KINDS.indexOf(CRATE);
const mixed = (index: number): number => FIRST_BODY + (index % 3);
const game = makeSandbox(KINDS);

export type Sandbox = Simulation<typeof game>;
type Values = Parameters<Sandbox['state']['things']['add']>[0];

/** It has run for five seconds. */
function sceneOf(gravity: number, props: Values[], bodyAt: (index: number) => Values): Sandbox {
  const match = new ScriptedMatch(game, { settings: { gravity } });
  for (const values of [{ y: -fx(1) }, ...props]) match.state.things.add(values);
  for (let index = 0; index < BODY_COUNT; index++) match.state.things.add(bodyAt(index));
  return match.run(5 * FRAMES_PER_SECOND).simulation;
}

function inLayers(index: number, spacing: number): Vector {
  const [x, z] = [index % 10, Math.floor(index / 10) % 10].map((place) => (place - 4.5) * spacing);
  return { x, y: fx(2) + Math.floor(index / 100) * spacing, z };
}

function inOneLayer(index: number, y: number): Vector {
  return { x: fx((index % 25) * 2 - 24), y, z: fx(Math.floor(index / 25) * 2 - 19) };
}

const WALLS = [-fx(16), fx(16)].flatMap((side) => [
  { kind: 1, x: side },
  { kind: 1, z: side },
]);
const TURNTABLE = { kind: 2, y: fx('0.5'), spinY: degrees(1) };

const WIDE_TURNTABLE = { kind: 3, y: fx('0.5'), spinY: 10 };

export interface Scene {
  readonly name: string;
  /** How many of its bodies must be awake and moving, and how many in contact. */
  readonly moving: number;
  readonly touching: number;
  make(): Sandbox;
}

export const SCENES: Scene[] = [
  {
    name: 'a heap in a pit whose floor turns',
    moving: BODY_COUNT,
    touching: BODY_COUNT,
    make: () =>
      sceneOf(10, [...WALLS, TURNTABLE], (index) => ({ kind: mixed(index), ...inLayers(index, fx('1.5')) })),
  },
  {
    name: 'crates, asleep',
    moving: 0,
    touching: BODY_COUNT,
    make: () => sceneOf(10, [], (index) => ({ kind: FIRST_BODY, ...inOneLayer(index, fx('0.5')) })),
  },
  {
    name: 'one layer on a floor that turns',
    moving: BODY_COUNT,
    touching: BODY_COUNT,
    make: () =>
      sceneOf(10, [WIDE_TURNTABLE], (index) => ({ kind: mixed(index), ...inOneLayer(index, fx(2)) })),
  },
  {
    name: 'spinning, touching nothing',
    moving: BODY_COUNT,
    touching: 0,
    make: () =>
      sceneOf(0, [], (index) => ({ kind: mixed(index), ...inLayers(index, fx(4)), spinX: degrees(5) })),
  },
];

/** Characters that walk side by side over the floor. */
export function walkers(): Sandbox {
  const match = new ScriptedMatch(game);
  match.state.things.add({ y: -fx(1) });
  for (let lane = 0; lane < WALKER_COUNT; lane++)
    match.state.things.add({
      kind: FIRST_BODY - 1,
      x: -fx(60),
      y: fx('0.91'),
      z: fx(4 * lane - 80),
      vx: fx('0.2'),
    });
  return match.run(5 * FRAMES_PER_SECOND).simulation;
}
