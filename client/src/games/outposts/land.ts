// All that stands still. The ground is dim, so that the sides' colours stand out.
import { addSunlight, element } from '@lockstep-arena/client';
import { addModels, inWorld, type Spot } from '@lockstep-arena/client/strategy';
import { baseOf, MAP } from '@lockstep-arena/shared/games/outposts/index.ts';
import * as THREE from 'three';
import { PROP_MODELS, put } from './models.ts';
import type { OutpostsBoard } from './side.ts';

const [FOREST, ROCK, PINE] = ['#1f3a3a', '#8b86a6', '#3c7a62'].map((color) => new THREE.Color(color));

/** Returns the picture of the ground, for the minimap. */
export function addLand({ view, camera, width }: OutpostsBoard): HTMLCanvasElement {
  const random = (): number => THREE.MathUtils.seededRandom();
  THREE.MathUtils.seededRandom(1);
  const rocks = [...view.state.tiles.entries()].flatMap(([cell, tile]) =>
    tile === 'rock' ? inWorld(MAP.centreOf(cell)) : [],
  );
  const sites = [...view.state.posts, ...[0, 1, 2, 3].map(baseOf)].map((site) => inWorld(site));

  const pixels = view.quality === 'low' ? 512 : 1024;
  const ground = Object.assign(element('canvas'), { width: pixels, height: pixels });
  const pen = ground.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
  const dab = (color: string, { x, z }: Spot, radius: number): void => {
    pen.fillStyle = color;
    pen.beginPath();
    pen.arc((x / width + 0.5) * pixels, (z / width + 0.5) * pixels, (radius / width) * pixels, 0, 7);
    pen.fill();
  };
  const near = ({ x, z }: Spot, reach: number): Spot => ({
    x: x + (random() - 0.5) * reach,
    z: z + (random() - 0.5) * reach,
  });
  const centre = { x: 0, z: 0 };
  dab('#5f8068', centre, width);
  for (let count = 0; count < 700; count++)
    dab(count % 2 ? '#7c9a5816' : '#24505418', near(centre, width), 2 + 6 * random());
  for (const site of sites) for (let count = 0; count < 24; count++) dab('#b8a68430', near(site, 9), 4);
  for (let count = 0; count < 3000; count++)
    dab(count % 5 ? '#1f3a3a30' : '#e9f0b060', near(centre, width), 0.17);
  for (const rock of rocks) dab('#33404c', rock, 2.4);

  const map = Object.assign(new THREE.CanvasTexture(ground), { colorSpace: THREE.SRGBColorSpace });
  const floor = new THREE.Mesh(
    new THREE.PlaneGeometry(width, width).rotateX(-Math.PI / 2),
    new THREE.MeshLambertMaterial({ map }),
  );
  floor.receiveShadow = true;
  view.scene.add(floor).background = FOREST;
  addSunlight(view, { shadowReach: 64 });

  // Woods hide the edge of the map.
  const trees = Array.from({ length: view.quality === 'low' ? 400 : 1200 }, (_, index) => {
    const [along, out] = [
      (random() - 0.5) * (width + 40),
      (width / 2 + 1 + 22 * random() ** 2) * (index % 2 ? 1 : -1),
    ];
    return index % 4 < 2 ? { x: along, z: out } : { x: out, z: along };
  });
  const pose = ({ x, z }: Spot) => ({
    x,
    z,
    facing: 6 * random(),
    height: 0.7 + 0.6 * random(),
    brightness: 0.7 + 0.5 * random(),
  });
  const [crags, pines] = [rocks.map(pose), trees.map(pose)];
  const { crag, pine } = addModels(
    view,
    { crag: PROP_MODELS.crag, pine: PROP_MODELS.pine },
    rocks.length + trees.length,
  );
  view.onDraw(() => {
    for (const each of crags) if (camera.sees(each)) put(crag, each, ROCK);
    for (const each of pines) if (camera.sees(each)) put(pine, each, PINE);
  });
  return ground;
}
