// Each clip is a function from its progress, 0 to 1, to a stance.
import * as THREE from 'three';
import { SIDES } from './body.ts';

/** Radians about x, y and z. About x, a positive turn tips the trunk forward and swings a limb back. */
type Turns = Record<string, readonly [x: number, y?: number, z?: number]>;

interface Stance {
  /** Of the hips. */
  readonly rise: number;
  readonly turns: Turns;
}

const FRAMES = 20;
const { PI, sin, cos, abs, max } = Math;

/** `x` is 1 on the left and -1 on the right. */
function bothSides(turnsOf: (x: number) => Turns): Turns {
  return Object.fromEntries(
    SIDES.flatMap(([side, x]) => Object.entries(turnsOf(x)).map(([bone, turn]) => [bone + side, turn])),
  );
}

/** Eases through evenly spaced values. */
function through(progress: number, ...values: number[]): number {
  const at = progress * (values.length - 1);
  return THREE.MathUtils.lerp(
    values[Math.floor(at)],
    values[Math.ceil(at)],
    THREE.MathUtils.smoothstep(at % 1, 0, 1),
  );
}

function idle(progress: number): Stance {
  const [breath, glance] = [sin(4 * PI * progress), sin(2 * PI * progress)];
  const crouch = 0.2 + 0.08 * breath;
  const limbs = bothSides((x) => ({
    Arm: [0.1, 0, x * (0.28 + 0.04 * breath)],
    Forearm: [-0.55],
    Thigh: [-crouch, 0, 0.08 * x],
    Shin: [2 * crouch],
    Foot: [-crouch, 0.2 * x, -0.08 * x],
  }));
  return { rise: 0.53 * (cos(crouch) - 1), turns: { Chest: [0.05], Head: [-0.15, 0.25 * glance], ...limbs } };
}

function run(progress: number): Stance {
  const [stride, lift] = [sin(2 * PI * progress), cos(2 * PI * progress)];
  const limbs = bothSides((x) => ({
    Arm: [1.05 * x * stride, 0, 0.25 * x],
    Forearm: [-1.25],
    Thigh: [-0.3 - x * stride],
    Shin: [0.35 + 1.3 * max(0, x * lift) + 0.5 * max(0, -x * stride)],
    Foot: [-0.25 * x * stride],
  }));
  const trunk: Turns = {
    Hips: [0.18, -0.15 * stride],
    Chest: [0.1, 0.35 * stride],
    Head: [-0.3, -0.2 * stride],
  };
  return { rise: 0.11 * stride ** 2 - 0.02, turns: { ...trunk, ...limbs } };
}

/** From take-off, over the top, to landing. */
function jump(progress: number): Stance {
  const tuck = sin(PI * progress);
  const limbs = bothSides((x) => ({
    Arm: [through(progress, -1.2, -0.3, 0), 0, x * through(progress, 0.6, 1.5, 2.1)],
    Forearm: [-0.5],
    Thigh: [-0.9 * tuck - 0.35 * x, 0, 0.15 * x],
    Shin: [0.3 + 1.3 * tuck],
    Foot: [0.4],
  }));
  return {
    rise: 0,
    turns: { Chest: [0.3 * tuck - 0.1], Head: [through(progress, -0.35, -0.2, 0.15)], ...limbs },
  };
}

function dash(progress: number): Stance {
  const lunge = through(progress, 0.8, 1, 0.5);
  const limbs = bothSides((x) => ({
    Arm: [1.1 * lunge, 0, 0.5 * x],
    Forearm: [-0.2],
    Thigh: [-0.5 - 0.8 * x * lunge],
    Shin: [0.7 + 0.5 * x],
    Foot: [0.4],
  }));
  return { rise: -0.05, turns: { Hips: [0.75 * lunge], Chest: [0.15], Head: [-0.7 * lunge], ...limbs } };
}

/** The rules send the ball at once, so the foot is through it early. */
function kick(progress: number): Stance {
  const swing = through(progress, -0.6, 1, 0.95, 0.5, 0);
  const arms = bothSides((x) => ({ Arm: [-0.8 * x * swing, 0, 0.95 * x], Forearm: [-0.5] }));
  const trunk: Turns = {
    Hips: [-0.35 * swing, 0.35 * swing],
    Chest: [0.1, -0.6 * swing],
    Head: [0.2 * swing],
  };
  const legs: Turns = {
    ThighR: [-1.45 * swing],
    ShinR: [max(0, -2 * swing)],
    FootR: [0.5],
    ThighL: [0.25 * swing],
  };
  return { rise: 0.1 * max(0, swing), turns: { ...trunk, ...arms, ...legs, ShinL: [0.3] } };
}

function cheer(progress: number): Stance {
  const [hop, sway] = [abs(sin(2 * PI * progress)), sin(2 * PI * progress)];
  const limbs = bothSides((x) => ({
    Arm: [-0.3, 0, x * (1.7 + 0.65 * hop)],
    Forearm: [0, 0, x * (0.9 - 0.8 * hop)],
    Thigh: [-0.5 * (1 - hop), 0, 0.3 * x * hop],
    Shin: [1 - 0.6 * hop],
    Foot: [hop - 0.5],
  }));
  return { rise: 0.45 * hop - 0.06, turns: { Chest: [-0.15, 0, 0.12 * sway], Head: [-0.3], ...limbs } };
}

function sulk(progress: number): Stance {
  const arms = bothSides((x) => ({ Arm: [-0.35, 0, 0.1 * x] }));
  return { rise: 0, turns: { Chest: [0.35], Head: [0.35, 0.4 * sin(2 * PI * progress)], ...arms } };
}

function clipOf(
  name: string,
  seconds: number,
  stanceAt: (progress: number) => Stance,
  hipsY: number,
): THREE.AnimationClip {
  const stances = Array.from({ length: FRAMES + 1 }, (_, frame) => stanceAt(frame / FRAMES));
  const times = stances.map((_, frame) => (seconds * frame) / FRAMES);
  const tracks = Object.keys(stances[0].turns).map((bone) => {
    const turns = stances.map(
      ({
        turns: {
          [bone]: [x, y = 0, z = 0],
        },
      }) => new THREE.Euler(x, y, z),
    );
    const values = turns.flatMap((turn) => new THREE.Quaternion().setFromEuler(turn).toArray());
    return new THREE.QuaternionKeyframeTrack(`${bone}.quaternion`, times, values);
  });
  const places = stances.flatMap(({ rise }) => [0, hipsY + rise, 0]);
  const hips = new THREE.VectorKeyframeTrack('Hips.position', times, places);
  return new THREE.AnimationClip(name, seconds, [hips, ...tracks]).optimize();
}

export function clipsFor(body: THREE.Object3D): THREE.AnimationClip[] {
  const hipsY = body.getObjectByName('Hips')?.position.y ?? 0;
  return [
    clipOf('Idle', 2.4, idle, hipsY),
    clipOf('Run', 0.45, run, hipsY),
    clipOf('Jump', 0.8, jump, hipsY),
    clipOf('Dash', 0.4, dash, hipsY),
    clipOf('Kick', 0.5, kick, hipsY),
    clipOf('Cheer', 0.9, cheer, hipsY),
    clipOf('Sulk', 1.4, sulk, hipsY),
  ];
}
