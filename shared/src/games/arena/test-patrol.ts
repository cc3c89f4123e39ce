// Watches a match of bots for anyone who is stuck, out of bounds or inside a wall. For tests only.
import { type Fixed, fx, length, type Vector } from '@lockstep-arena/shared';
import { FIGHTER_RADIUS, MONSTER_FOOTPRINT } from './body.ts';
import { arena } from './index.ts';
import { isFightOn } from './phases.ts';
import { Scene } from './test-scene.ts';

type Body = Readonly<Vector & { id: number }>;

const STUCK_FRAMES = 5 * arena.framesPerSecond;
const STUCK_DISTANCE = fx(1);
/** A monster this near another body may be waiting its turn. */
const QUEUE_DISTANCE = fx(2);

/** Returns the match, or throws at the first fault. */
export function patrol(seed: number, seconds: number, settings: Readonly<Record<string, string>>): Scene {
  const scene = new Scene([], { bots: '4', ...settings }, seed);
  const { state, terrain, simulation } = scene;
  const lastProgress = new Map<number, { x: Fixed; z: Fixed; frame: number }>();

  function fail({ id, x, y, z }: Body, fault: string): never {
    const place = [x, y, z].map((value) => value >> 16).join(', ');
    throw new Error(`Seed ${seed}, frame ${simulation.frame}: row ${id} is ${fault} near (${place}).`);
  }

  function check(body: Body, radius: Fixed, isBusy: boolean, isQueueing: () => boolean): void {
    const { id, x, y, z } = body;
    const { frame } = simulation;
    if (Math.max(Math.abs(x), Math.abs(z)) + radius > terrain.edge) fail(body, 'out of bounds');
    if (y < terrain.floorUnder(x, z, radius) || y < terrain.heightAt(x, z)) fail(body, 'inside a wall');
    const last = lastProgress.get(id);
    if (last && !isBusy && length(x - last.x, z - last.z) < STUCK_DISTANCE) {
      if (frame - last.frame < STUCK_FRAMES) return;
      if (!isQueueing()) fail(body, 'stuck');
    }
    lastProgress.set(id, { x, z, frame });
  }

  function isInQueue(monster: Body): boolean {
    const isBeside = (other: Body): boolean =>
      other !== monster && length(other.x - monster.x, other.z - monster.z) < QUEUE_DISTANCE;
    return state.monsters.find(isBeside) !== undefined;
  }

  while (simulation.frame < seconds * arena.framesPerSecond) {
    scene.run();
    const isPaused = !isFightOn(state);
    for (const fighter of state.fighters) {
      const isBusy = isPaused || fighter.action === 'dead' || fighter.fireCooldown > 0;
      check(fighter, FIGHTER_RADIUS, isBusy, () => false);
    }
    for (const monster of state.monsters) {
      check(monster, MONSTER_FOOTPRINT, isPaused || monster.action !== 'chase', () => isInQueue(monster));
    }
  }
  return scene;
}
