import { wordsOf } from '@lockstep-arena/shared';
import { Ground } from './ground.ts';
import type { TileGrid } from './tile-grid.ts';

/** An array of the state, with an item for each cell. */
export type Tiles = readonly (string | number | boolean)[];

/** Keeps one Ground for as long as the obstacles stay the same. A Crowd has its own: make one for a view. */
export class GroundCache {
  private readonly map: TileGrid;
  private readonly openKinds: number;
  private ground: Ground | undefined;

  /** `openKinds` is how many of the tiles' first values can be walked on. */
  constructor(map: TileGrid, openKinds = 1) {
    this.map = map;
    this.openKinds = openKinds;
  }

  /** What can be seen and reached on these tiles as they are now. It reads them all. */
  groundOf(tiles: Tiles): Ground {
    const { map, openKinds } = this;
    const words = wordsOf(tiles);
    if (words.length !== map.cellCount)
      throw new RangeError(
        `There are ${words.length} tiles for ${map.cellCount} cells. Declare array(map.cellCount, …).`,
      );
    const isOpen = this.ground?.links.isOpen;
    let same = 0;
    while (isOpen && same < words.length && isOpen[same] === Number(words[same] < openKinds)) same++;
    if (this.ground && same === words.length) {
      this.ground.tidy();
      return this.ground;
    }
    const nowOpen = new Uint8Array(words.length);
    for (let cell = 0; cell < words.length; cell++) nowOpen[cell] = Number(words[cell] < openKinds);
    return (this.ground = new Ground(map, nowOpen, this.ground?.space));
  }
}
