import { clamp } from '@lockstep-arena/shared';
import type { World } from './declaration.ts';
import { credit } from './figures.ts';
import type { GameTick } from './scratch.ts';
import { BASE_INCOME, CAPTURE_TICKS, NOBODY, POST_INCOME, POST_RADIUS } from './tuning.ts';

/** Each post is looked at once in so many ticks. */
const WATCH_TICKS = 6;

export function capturePosts({ posts }: World, tick: GameTick): void {
  const { units, teams } = tick.scratch;
  for (const post of posts) {
    if ((post.id + tick.number) % WATCH_TICKS !== 0) continue;
    const [first] = units.within(post, POST_RADIUS);
    if (first && units.nearestEnemy(post, POST_RADIUS, teams[first.seat])) continue;
    const isHeld = !first || (post.seat !== NOBODY && teams[post.seat] === teams[first.seat]);
    if (!isHeld && post.progress === 0) post.claimant = first.seat;
    const isGaining = !isHeld && teams[post.claimant] === teams[first.seat];
    post.progress = clamp(post.progress + (isGaining ? WATCH_TICKS : -WATCH_TICKS), 0, CAPTURE_TICKS);
    if (post.progress === CAPTURE_TICKS) {
      tick.emit('captured', { x: post.x, z: post.z, seat: post.claimant, from: post.seat });
      credit(post.claimant, post, tick);
      Object.assign(post, { seat: post.claimant, progress: 0 });
    }
    if (post.progress === 0) post.claimant = NOBODY;
  }
}

export function postsHeldBy({ posts }: World, seat: number): number {
  return [...posts].filter((post) => post.seat === seat).length;
}

export function payIncome(world: World): void {
  for (const side of world.sides) {
    side.income = side.isOut ? 0 : BASE_INCOME + POST_INCOME * postsHeldBy(world, side.seat);
    side.gold += side.income;
  }
}
