// What a walker does on its turn: it picks the step that it will take until the next.
import { angleOf, type Fixed, length, quotient } from '@lockstep-arena/shared';
import type { Company } from './bodies.ts';
import type { FlowField } from './flow-field.ts';
import { ALL_EXITS } from './links.ts';
import { choosePlace, type Surroundings } from './settling.ts';
import type { Point } from './tile-grid.ts';
import { SENT_AGAIN, type Walker } from './walker.ts';

/** What a walker would rather do than go on to its goal: head straight for a point, until it is `within` of it. */
export interface Detour extends Point {
  readonly within: Fixed;
}

/** A walker asks the way again so many turns before it comes to the end of what it knows. */
const TURNS_OF_NOTICE = 3;
/** Beside an obstacle, it checks so much of its line. */
const CELLS_IN_VIEW = 4;
const NO_LIMIT = 0x3fffffff;

export function takeDetour(walker: Walker, { x, z, within }: Detour, around: Surroundings): void {
  const gap = length(x - walker.x, z - walker.z);
  // It aims a little past the line, so that rounding cannot leave it just short.
  head(walker, x, z, gap <= within ? 0 : gap - within + walker.radius, false, around);
  // Afterwards it goes back to its place.
  if (walker.journey !== 'idle') setJourney(walker, 'walking');
  walker.searched = 0;
}

export function followField(walker: Walker, field: FlowField, company: Company, around: Surroundings): void {
  const { ground, turnTicks } = around;
  const { map, links } = ground;
  const { x, z, radius } = walker;
  const cell = map.cellAt(x, z);
  // Only on a map with no open ground at all.
  if (!links.isOpen[cell]) return arrive(walker, around);
  if ((company === 'settled' || walker.searched !== 0) && settle(walker, field, company, around)) return;
  const ahead = field.aheadOf(cell);
  let isLastLeg = field.isEnd(ahead);
  let aim = isLastLeg ? ground.stopIn(ahead, walker) : map.centreOf(ahead);
  // What the middle of its cell can see, the walker may not.
  if (links.exits[cell] !== ALL_EXITS && !links.isClear(x, z, aim.x, aim.z, CELLS_IN_VIEW)) {
    aim = map.centreOf(field.nextOf(cell));
    isLastLeg = false;
  }
  const gap = isLastLeg ? length(aim.x - x, aim.z - z) : NO_LIMIT;
  // A shorter way than the second of these would round to no step at all.
  if (gap <= Math.max(radius >> 2, 2 * turnTicks)) return arrive(walker, around);
  // Others, with goals of their own, are in its place. The longer it pushes, the further off it will stop.
  if (company !== 'nobody' && company !== 'settled' && gap <= 4 * radius) {
    if (gap <= walker.leeway) return arrive(walker, around);
    walker.leeway += radius >> 1;
  }
  // Near the goal, those who come the other way are bound for it too.
  const meets = company === 'oncoming' && gap > walker.leeway;
  setJourney(walker, meets || company === 'blocking' || company === 'settled' ? 'passing' : 'walking');
  head(walker, aim.x, aim.z, NO_LIMIT, meets, around);
}

/** For a walker among those who came before it. False if it should go on toward the goal. */
function settle(walker: Walker, field: FlowField, company: Company, around: Surroundings): boolean {
  const place = choosePlace(walker, field, company === 'settled', around);
  if (walker.searched === SENT_AGAIN) {
    walker.searched = 0;
    if (place === 'here') walker.journey = 'arrived';
  } else if (place === 'here') {
    arrive(walker, around);
  } else if (place !== 'toward') {
    setJourney(walker, 'passing');
    head(walker, place.x, place.z, NO_LIMIT, false, around);
  }
  return place !== 'toward';
}

/** For a tick with more goals than are served. The walker goes as far as it knows the way, and asks for more. */
export function followWaypoint(walker: Walker, company: Company, around: Surroundings): void {
  const { map, links } = around.ground;
  const { x, z, waypointX, waypointZ, searched } = walker;
  if (searched === SENT_AGAIN) return;
  const meets = company === 'oncoming';
  const mustPass = meets || company === 'blocking';
  const stretch = around.turnTicks * walker.speed;
  // One who asks takes up its full width, so it gets past others first.
  const notice = mustPass ? stretch : TURNS_OF_NOTICE * stretch + walker.radius;
  const isAsking =
    walker.journey === 'asking' ||
    company === 'settled' ||
    length(waypointX - x, waypointZ - z) <= notice ||
    (links.exits[map.cellAt(x, z)] !== ALL_EXITS &&
      !links.isClear(x, z, waypointX, waypointZ, CELLS_IN_VIEW));
  setJourney(walker, isAsking ? 'asking' : mustPass ? 'passing' : 'walking');
  head(walker, waypointX, waypointZ, NO_LIMIT, meets, around);
}

function arrive(walker: Walker, { traffic, ground }: Surroundings): void {
  walker.journey = 'arrived';
  walker.vx = walker.vz = walker.searched = walker.jostles = 0;
  traffic.occupy(ground.map.cellAt(walker.x, walker.z), walker.radius);
}

/** Writing a name is slow, and most turns do not change it. */
function setJourney(walker: Walker, journey: Walker['journey']): void {
  if (walker.journey !== journey) walker.journey = journey;
}

/** Faces a point, and walks so that by its next turn it has neither passed it, nor gone further than `most`. */
function head(
  walker: Walker,
  x: Fixed,
  z: Fixed,
  most: Fixed,
  keepsRight: boolean,
  { ground, turnTicks }: Surroundings,
): void {
  let dx = x - walker.x;
  let dz = z - walker.z;
  let size = length(dx, dz);
  const speed = Math.min(walker.speed, quotient(Math.min(size, most), turnTicks), ground.map.cellSize >> 1);
  // All give way to the same hand, and so two crowds form lanes.
  if (keepsRight) {
    const across = dx >> 1;
    dx -= dz >> 1;
    dz += across;
    size = length(dx, dz);
  }
  walker.waypointX = x;
  walker.waypointZ = z;
  walker.vx = quotient(dx * speed, size || 1);
  walker.vz = quotient(dz * speed, size || 1);
  if (size > 0) walker.facing = angleOf(dx, dz);
}
