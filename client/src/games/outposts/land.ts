// All that stands still. The ground is dim, so that the sides' colours stand out.
import { addSunlight } from '@lockstep-arena/client';
import { addGround, addScenery, inWorld, type Spot } from '@lockstep-arena/client/strategy';
import { baseOf, MAP } from '@lockstep-arena/shared/games/outposts/index.ts';
import { Color, MathUtils } from 'three';
import { PROP_MODELS } from './models.ts';
import type { OutpostsBoard } from './side.ts';

const CENTRE = { x: 0, z: 0 };
const random = (): number => MathUtils.seededRandom();

function near({ x, z }: Spot, reach: number): Spot {
  return { x: x + (random() - 0.5) * reach, z: z + (random() - 0.5) * reach };
}

function varied({ x, z }: Spot) {
  return { x, z, facing: 6 * random(), height: 0.7 + 0.6 * random(), brightness: 0.7 + 0.5 * random() };
}

/** Returns the picture of the ground, for the minimap. */
export function addLand(board: OutpostsBoard): HTMLCanvasElement {
  const { view, width } = board;
  // The same land for everyone.
  MathUtils.seededRandom(1);
  const rocks = view.state.tiles.flatMap((tile, cell) =>
    tile === 'rock' ? inWorld(MAP.centreOf(cell)) : [],
  );
  const sites = [...view.state.posts, ...[0, 1, 2, 3].map(baseOf)].map((site) => inWorld(site));
  const ground = addGround(board, (dab) => {
    dab('#5f8068', CENTRE, width);
    for (let count = 0; count < 700; count++)
      dab(count % 2 ? '#7c9a5816' : '#24505418', near(CENTRE, width), 2 + 6 * random());
    for (const site of sites) for (let count = 0; count < 24; count++) dab('#b8a68430', near(site, 9), 4);
    for (let count = 0; count < 3000; count++)
      dab(count % 5 ? '#1f3a3a30' : '#e9f0b060', near(CENTRE, width), 0.17);
    for (const rock of rocks) dab('#33404c', rock, 2.4);
  });
  view.scene.background = new Color('#1f3a3a');
  addSunlight(view, { shadowReach: 64 });

  // Woods hide the edge of the map.
  const trees = Array.from({ length: view.quality === 'low' ? 400 : 1200 }, (_, index) => {
    const along = (random() - 0.5) * (width + 40);
    const out = (width / 2 + 1 + 22 * random() ** 2) * (index % 2 ? 1 : -1);
    return index % 4 < 2 ? { x: along, z: out } : { x: out, z: along };
  });
  addScenery(board, PROP_MODELS.crag, rocks.map(varied), '#8b86a6');
  addScenery(board, PROP_MODELS.pine, trees.map(varied), '#3c7a62');
  return ground;
}
