import type { FlowField } from './flow-field.ts';
import type { Links } from './links.ts';

/**
 * The cells that every way from `start` to the field's goal goes through, both ends included. They all lie on
 * the shortest way, so this follows it, and notes how far along it one can get by leaving it earlier.
 */
export function narrowsOf({ exits, steps }: Links, field: FlowField, start: number): Set<number> {
  const way = [start];
  for (let cell = start; !field.isEnd(cell);) way.push((cell = field.nextOf(cell)));
  const placeOf = new Map(way.map((cell, place) => [cell, place]));
  const isSeen = new Uint8Array(exits.length);
  const narrows = new Set<number>();
  let farthest = 0;
  way.forEach((onWay, place) => {
    if (place >= farthest) narrows.add(onWay);
    const queue = [onWay];
    for (const cell of queue) {
      for (let exit = 0; exit < steps.length; exit++) {
        const next = cell + steps[exit];
        if (!(exits[cell] & (1 << exit)) || isSeen[next]) continue;
        isSeen[next] = 1;
        if (!placeOf.has(next)) queue.push(next);
        farthest = Math.max(farthest, placeOf.get(next) ?? 0);
      }
    }
  });
  return narrows;
}
