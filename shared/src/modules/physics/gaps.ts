// Leaves the ground out of the engine's snapshot, and puts it back. Only bytes that equal those which the row's traits
// give now are left out. A loader has the same row and settings, so it gets the very snapshot that was taken.
import type { AttachmentHost, LoadedState, ReadonlyTable } from '@lockstep-arena/shared';
import { bodyOf } from './body.ts';
import { type BodyRow, bodyTablesOf } from './declarations.ts';
import { type Ground, groundOf, standsAt } from './grounds.ts';
import type { Scene } from './scene.ts';
import type { Shape } from './shapes.ts';

export interface Gap {
  /** The row whose shape belongs in it. */
  readonly id: number;
  readonly hash: number;
  /** How many of the bytes that are kept lie between the gap before and this one. */
  readonly after: number;
}

/** Gives the pieces of the snapshot that must travel. */
export function cutGaps(scene: Scene, host: AttachmentHost): { gaps: Gap[]; pieces: Uint8Array[] } {
  const groundNow = groundsIn(host, { state: host.state, settings: host.settings() });
  const gaps: Gap[] = [];
  const pieces: Uint8Array[] = [];
  let rest = scene.world.takeSnapshot();
  // The snapshot has them in this order.
  for (const body of scene.world.colliders.getAll().map(bodyOf)) {
    const ground = body?.isGround && groundNow(body.id, body.ground);
    const after = ground ? placeOf(ground.bytes, rest) : -1;
    if (!ground || after < 0) continue;
    body.ground = ground;
    gaps.push({ id: body.id, hash: ground.hash, after });
    pieces.push(rest.subarray(0, after));
    rest = rest.subarray(after + ground.bytes.length);
  }
  return { gaps, pieces: [...pieces, rest] };
}

/** Gives the pieces of the whole snapshot, or undefined if the rules have been edited to give other ground. */
export function fillGaps(
  bytes: Uint8Array,
  gaps: readonly Gap[],
  host: AttachmentHost,
  loaded: LoadedState,
): Uint8Array[] | undefined {
  const groundNow = groundsIn(host, loaded);
  const pieces: Uint8Array[] = [];
  let rest = bytes;
  for (const { id, hash, after } of gaps) {
    const ground = groundNow(id);
    if (ground?.hash !== hash) return undefined;
    pieces.push(rest.subarray(0, after), ground.bytes);
    rest = rest.subarray(after);
  }
  return [...pieces, rest];
}

function groundsIn(
  { declaration }: AttachmentHost,
  { state, settings }: LoadedState,
): (id: number, likely?: Ground) => Ground | undefined {
  const tables = bodyTablesOf({ state: declaration });
  return (id, likely) => {
    for (const { name, traitsOf } of tables) {
      const row = (state[name as keyof object] as ReadonlyTable<BodyRow>).get(id);
      if (!row) continue;
      let shape: Shape | undefined;
      try {
        shape = traitsOf(row, settings).shape;
      } catch {
        // Traits need only make sense when a body is made.
      }
      return shape && groundOf(shape, likely);
    }
    return undefined;
  };
}

function placeOf(part: Uint8Array, whole: Uint8Array): number {
  let at = whole.indexOf(part[0]);
  while (at >= 0 && !standsAt(whole, part, at)) at = whole.indexOf(part[0], at + 1);
  return at;
}
