// What a walker does on its turn: it picks the step that it will take until the next.
import { angleOf, clamp, type Fixed, length, quotient } from '@lockstep-arena/shared';
import type { Company } from './bodies.ts';
import type { FlowField } from './flow-field.ts';
import type { Ground } from './ground.ts';
import { ALL_EXITS, EAST, NORTH, SOUTH, WEST } from './links.ts';
import type { Point } from './tile-grid.ts';
import type { Walker } from './walker.ts';

/** What a walker would rather do than go on to its goal: head straight for a point, until it is `within` of it. */
export interface Detour extends Point {
  readonly within: Fixed;
}

export function takeDetour(walker: Walker, { x, z, within }: Detour, turnTicks: number): void {
  const dx = x - walker.x;
  const dz = z - walker.z;
  const gap = length(dx, dz);
  // It aims a little past the line, so that rounding cannot leave it just short.
  head(walker, dx, dz, gap <= within ? 0 : quotient(Math.min(gap, gap - within + walker.radius), turnTicks));
  // Afterwards it goes back to its place.
  const { journey } = walker;
  if (journey !== 'idle' && journey !== 'walking') walker.journey = 'walking';
}

export function followField(
  walker: Walker,
  ground: Ground,
  field: FlowField,
  company: Company,
  turnTicks: number,
): void {
  const { map, links } = ground;
  const { x, z, radius } = walker;
  const cell = map.cellAt(x, z);
  const ahead = field.aheadOf(cell);
  const isNearWall = links.exits[cell] !== ALL_EXITS;
  let isLastLeg = field.isEnd(ahead);
  let aim = isLastLeg ? destination(walker, ground, ahead) : map.centreOf(ahead);
  // What the middle of its cell can see, the walker may not.
  if (isNearWall && !links.isClear(x, z, aim.x, aim.z)) {
    aim = map.centreOf(field.nextOf(cell));
    isLastLeg = false;
  }
  const dx = aim.x - x;
  const dz = aim.z - z;
  const gap = length(dx, dz);
  const distance = isLastLeg ? gap : field.distanceFrom(cell);
  const isCrowdedOut = company === 'settled' || (company !== 'nobody' && distance <= 4 * radius);
  if ((isLastLeg && gap <= Math.max(radius >> 2, turnTicks)) || (isCrowdedOut && distance <= walker.leeway)) {
    walker.journey = 'arrived';
    walker.vx = walker.vz = 0;
    return;
  }
  // The longer it pushes, the further out it will settle. So a crowd of any size comes to rest.
  if (isCrowdedOut) walker.leeway += radius;
  // Near the goal, those who come the other way are bound for it too.
  const isPassing = company === 'oncoming' && distance > walker.leeway;
  const journey = isPassing ? 'passing' : 'walking';
  if (walker.journey !== journey) walker.journey = journey;
  const most = quotient(isLastLeg ? gap : gap + (map.cellSize >> 1), turnTicks);
  // All give way to the same hand, and so two crowds form lanes.
  if (isPassing) head(walker, 2 * dx - dz, 2 * dz + dx, most);
  else head(walker, dx, dz, most);
}

/** The nearest that the walker's body can get to its goal, in the last cell of its way. */
function destination({ goalX, goalZ, radius }: Walker, { map, links }: Ground, cell: number): Point {
  const x = map.centreX(cell);
  const z = map.centreZ(cell);
  const exits = links.exits[cell];
  const open = (map.cellSize >> 1) - 1;
  const shut = Math.max(0, open - radius);
  return {
    x: clamp(goalX, x - (exits & WEST ? open : shut), x + (exits & EAST ? open : shut)),
    z: clamp(goalZ, z - (exits & NORTH ? open : shut), z + (exits & SOUTH ? open : shut)),
  };
}

/** Faces along (dx, dz), and walks at its speed or at `most`, whichever is less. */
function head(walker: Walker, dx: Fixed, dz: Fixed, most: Fixed): void {
  const size = length(dx, dz) || 1;
  const speed = Math.min(walker.speed, most);
  walker.vx = quotient(dx * speed, size);
  walker.vz = quotient(dz * speed, size);
  if (dx !== 0 || dz !== 0) walker.facing = angleOf(dx, dz);
}
