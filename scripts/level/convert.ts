// From a .glb to a level's data. Each refusal names the node, and the limit or the cure.
import { createHash } from 'node:crypto';
import { angleOf } from '@lockstep-arena/shared';
import { type Level, MAX_COLLIDERS } from '@lockstep-arena/shared/level';
import { type Triangle, Vector3 } from 'three';
import { boxOf, type Collider, facesOf, fixedOf, hullOf, meshOf, poseOf } from './colliders.ts';
import { gridOf } from './grid.ts';
import { readScene, type SceneNode } from './read-scene.ts';

const MAX_TRIANGLES = 100_000;
/** What a character climbs, unless its traits say otherwise. */
const MAX_SLOPE_DEGREES = 45;

type LevelNode = Level['markers'][number];

export async function convert(bytes: Buffer): Promise<Level> {
  const nodes = await readScene(bytes);
  nodes.forEach(checkTags);
  const shaped = nodes.filter(({ corners }) => corners);
  const empties = nodes.filter(({ corners }) => !corners);
  const sensorNodes = shaped.filter(({ tags }) => tags.includes('sensor'));
  const solidNodes = shaped.filter(({ tags }) => !tags.includes('sensor'));
  const meshNodes = solidNodes.filter((node) => !isConvex(node));
  checkSize(meshNodes, shaped.filter(isConvex));

  const parts = solidNodes.map((node) => {
    const convex = isConvex(node) ? convexOf(node) : undefined;
    return { node: node.node, convex, faces: convex?.faces ?? facesOf(node) };
  });
  checkFooting(parts, sensorNodes);
  const meshFaces = parts.flatMap(({ convex, faces }) => (convex ? [] : faces));
  const colliders = [
    ...parts.flatMap(({ convex }) => convex ?? []),
    ...(meshFaces[0] ? [meshOf(meshFaces)] : []),
  ];

  const solids = colliders.map(({ pose, shape }) => ({ pose, shape }));
  const sensors = sensorNodes.map((node) => {
    const { pose, shape } = convexOf(node);
    return { ...describe(node), pose, shape };
  });
  const markers = empties.filter(({ node, tags }) => node && tags.length === 0).map(describe);
  const gridNodes = empties.filter(({ tags }) => tags.includes('grid'));
  const allFaces = colliders.flatMap(({ faces }) => faces);
  const hash = createHash('sha256').update(JSON.stringify([solids, sensors]));
  const level = { stamp: hash.digest().readInt32LE(), solids, sensors, markers };
  return gridNodes.length > 0 ? { ...level, grid: gridOf(gridNodes, allFaces) } : level;
}

function isConvex({ tags }: SceneNode): boolean {
  return tags.some((tag) => tag !== 'hidden');
}

function convexOf(node: SceneNode): Collider {
  return node.tags.includes('box') ? boxOf(node) : hullOf(node);
}

function describe(sceneNode: SceneNode): LevelNode {
  const { node, name, matrix, extras } = sceneNode;
  const ahead = new Vector3().setFromMatrixColumn(matrix, 0).normalize();
  const properties = Object.entries(extras).flatMap(([key, value]) => {
    const property = propertyOf(value);
    return property === undefined ? [] : [[key, property]];
  });
  // No rotation is a mirror image. This one keeps what is ahead and what is up.
  const unmirrored = matrix.clone().scale(new Vector3(1, 1, matrix.determinant() < 0 ? -1 : 1));
  const [pose, facing] = [poseOf(sceneNode, unmirrored), angleOf(fixedOf(ahead.x), fixedOf(ahead.z))];
  return { node, name, pose, facing, properties: Object.fromEntries(properties) };
}

/** Undefined for a group of properties, such as an add-on leaves on every object. */
function propertyOf(value: unknown): LevelNode['properties'][string] | undefined {
  if (typeof value === 'number') return Number.isInteger(value) ? value : { fixed: fixedOf(value) };
  if (typeof value === 'string' || typeof value === 'boolean') return value;
  if (!Array.isArray(value)) return undefined;
  const items = value.map(propertyOf);
  return items.every((item) => item !== undefined) ? items : undefined;
}

function checkTags({ node, tags, corners }: SceneNode): void {
  const clashes =
    tags.includes('look') || tags.includes('grid') || (tags.includes('box') && tags.includes('hull'));
  if (corners ? !clashes : tags.every((tag) => tag === 'grid')) return;
  const endings = tags.map((tag) => `-${tag}`).join('');
  throw new Error(
    corners
      ? `'${node}' is a mesh, and cannot be ${endings}. See docs/levels.md.`
      : `'${node}' has no mesh, so it cannot be ${endings}. An ending does not pass to children.`,
  );
}

function checkSize(meshes: readonly SceneNode[], convexes: readonly SceneNode[]): void {
  const countOf = ({ corners = [] }: SceneNode): number => corners.length / 3;
  const triangles = meshes.reduce((sum, node) => sum + countOf(node), 0);
  if (triangles > MAX_TRIANGLES) {
    const [largest] = meshes.toSorted((a, b) => countOf(b) - countOf(a));
    throw new Error(
      `The solid meshes have ${triangles} triangles, and the limit is ${MAX_TRIANGLES}. The largest is ` +
        `'${largest.node}', with ${countOf(largest)}. Name it -hull, -box or -look, or simplify it.`,
    );
  }
  const room = MAX_COLLIDERS - Math.min(1, meshes.length);
  if (convexes.length > room) {
    throw new Error(
      `There are ${convexes.length} boxes, hulls and sensors, and the limit is ${room}. ` +
        `'${convexes[room].node}' is the first too many. Make some of them plain meshes.`,
    );
  }
}

function checkFooting(
  solids: readonly { node: string; faces: readonly Triangle[] }[],
  sensors: readonly SceneNode[],
): void {
  let flattest = { node: '', upward: -1 };
  const normal = new Vector3();
  for (const { node, faces } of solids) {
    for (const face of faces) {
      // A mesh is solid from both sides.
      const upward = Math.abs(face.getNormal(normal).y);
      if (upward > flattest.upward) flattest = { node, upward };
    }
  }
  const slope = Math.round((Math.acos(Math.min(1, flattest.upward)) * 180) / Math.PI);
  if (slope <= MAX_SLOPE_DEGREES) return;
  const [first] = [...solids, ...sensors];
  const reason =
    flattest.upward >= 0
      ? `the flattest solid, '${flattest.node}', slopes by ${slope}°`
      : `${first ? `'${first.node}' has no solid face, nor has any other node` : 'every node is an empty or -look'}`;
  throw new Error(
    `There is nothing to stand on: ${reason}. A floor slopes by ${MAX_SLOPE_DEGREES}° at most.`,
  );
}
