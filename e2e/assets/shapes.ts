// Files that differ in where their vertices go. Each must look as it does in Three.js's own loader.
import { Matrix4, Quaternion, Vector3 } from 'three';
import { BALL, BOX, type GltfFile, type Json, perVertex } from './gltf-file.ts';

const TILT = turn(0.7);
const STILL = [0, 0, 0];
const SLIDE = [STILL, [1, 0.5, 0]];
const BEND = [turn(0), turn(1.5)];

function turn(radians: number): number[] {
  return new Quaternion().setFromAxisAngle(new Vector3(0.6, 0, 0.8), radians).toArray();
}

/** A box on two bones. `unit` is the size of a metre in the mesh's own numbers. */
function rig(file: GltfFile, unit = 1): { root: number; top: number; skin: number; mesh: number } {
  const top = file.node({ name: 'mixamorig:Spine', translation: [0, 0.2 * unit, 0] });
  const root = file.node({ name: 'mixamorig:Hips', children: [top] });
  const inverses = [new Matrix4(), new Matrix4().makeTranslation(0, -0.2 * unit, 0)];
  const inverseBindMatrices = file.accessor(
    16,
    inverses.flatMap(({ elements }) => elements),
  );
  const weights = perVertex(BOX, (_, y) => [
    255 - Math.round(255 * (y + 0.5)),
    Math.round(255 * (y + 0.5)),
    0,
    0,
  ]);
  const primitive = file.primitive(BOX, {
    POSITION: file.accessor(
      3,
      perVertex(BOX, (...place) => place.map((value) => value * unit)),
    ),
    JOINTS_0: file.accessor(4, Uint8Array.from(perVertex(BOX, () => [0, 1, 0, 0]))),
    WEIGHTS_0: file.accessor(4, Uint8Array.from(weights), { normalized: true }),
  });
  const skin = file.add('skins', { joints: [root, top], inverseBindMatrices });
  return { root, top, skin, mesh: file.mesh(primitive) };
}

function bendingRig(file: GltfFile): ReturnType<typeof rig> & { body: number } {
  const parts = rig(file);
  file.clip(parts.top, 'rotation', BEND);
  return { ...parts, body: file.node({ mesh: parts.mesh, skin: parts.skin }) };
}

/** One target stretches the top half, and the other leans the ball and its normals. */
function morphingBall(file: GltfFile, isWhole = true): Json {
  const lean = file.accessor(
    3,
    perVertex(BALL, (_, y) => [y, 0, 0]),
  );
  const stretch = file.accessor(
    3,
    perVertex(BALL, (_, y) => [0, Math.max(0, y), 0]),
  );
  const NORMAL = file.accessor(
    3,
    perVertex(BALL, (x) => [0, -2 * x, 0]),
  );
  const none = isWhole
    ? file.accessor(
        3,
        perVertex(BALL, () => STILL),
      )
    : undefined;
  const targets = [
    { POSITION: stretch, NORMAL: none },
    { POSITION: lean, NORMAL },
    { POSITION: none, NORMAL },
  ];
  return file.primitive(BALL, {}, { targets });
}

function instances(file: GltfFile): Json {
  const attributes = {
    TRANSLATION: file.accessor(3, [-1, 0, 0, 0, 1, 0, 1, 2, -1]),
    ROTATION: file.accessor(4, [...turn(0), ...TILT, ...turn(2)]),
    SCALE: file.accessor(3, [1, 1, 1, 2, 0.5, 1, 1, 1, 3]),
    _COLOR_0: file.accessor(3, [1, 0, 0, 0, 1, 0, 1, 1, 1]),
  };
  return { EXT_mesh_gpu_instancing: { attributes } };
}

/** For a file that trips Three.js's loader, `isPlain` asks for a twin that means the same and does not. */
export type Write = (file: GltfFile, isPlain: boolean) => unknown;

export const SHAPES: Record<string, Write> = {
  'a level, off its origin': (file) => {
    file.node({ translation: [30, 5, -8], scale: [8, 1, 2] }, file.primitive(BOX));
    file.node(
      { matrix: new Matrix4().makeRotationY(1).setPosition(32, 6, -8).elements },
      file.primitive(BOX),
    );
  },
  'quantised vertices': (file) => {
    const POSITION = file.accessor(
      3,
      Uint16Array.from(perVertex(BALL, (...place) => place.map((at) => (at + 0.5) * 65535))),
    );
    const normals = Int16Array.from(BALL.attributes.normal.array, (value) => value * 32767);
    const primitive = file.primitive(BALL, {
      POSITION,
      NORMAL: file.accessor(3, normals, { normalized: true }),
    });
    file.json.extensionsRequired = ['KHR_mesh_quantization'];
    file.clip(file.node({ scale: Array(3).fill(1 / 65535) }, primitive), 'rotation', BEND);
  },
  'interleaved bytes': (file) => {
    const bytes = Int8Array.from(
      perVertex(BALL, (x, y, z) => [x, y, z, 0, 2 * x, 2 * y, 2 * z, 0]),
      (at) => at * 127,
    );
    const bufferView = file.view(bytes, { byteStride: 8 });
    const shared = {
      bufferView,
      componentType: 5120,
      normalized: true,
      type: 'VEC3',
      count: bytes.length / 8,
    };
    const POSITION = file.add('accessors', { ...shared, min: [-64, -64, -64], max: [64, 64, 64] });
    const NORMAL = file.add('accessors', { ...shared, byteOffset: 4 });
    file.node({}, file.primitive(BALL, { POSITION, NORMAL }));
  },
  'a sparse morph target': (file) => {
    const indices = { bufferView: file.view(Uint16Array.of(42, 43)), componentType: 5123 };
    const sparse = {
      count: 2,
      indices,
      values: { bufferView: file.view(Float32Array.of(0, 1, 1, 0, 1, 1)) },
    };
    const { count } = BALL.attributes.position;
    const POSITION = file.add('accessors', {
      componentType: 5126,
      type: 'VEC3',
      count,
      sparse,
      min: STILL,
      max: [0, 1, 1],
    });
    file.clip(file.node({}, file.primitive(BALL, {}, { targets: [{ POSITION }] })), 'weights', [[0], [1]]);
  },
  'morph targets with weights of their own': (file) => {
    const mesh = file.add('meshes', { primitives: [morphingBall(file)], weights: [1, 0, 0] });
    file.clip(file.node({ mesh, rotation: TILT }), 'weights', [
      [0, 0, 0],
      [2, -1, 0],
      [0, 1, 1],
    ]);
    file.node({ mesh, weights: [0.5, 1, 0], translation: [1.5, 0, 0] });
  },
  'morph targets that each change one thing': (file, isPlain) => {
    file.clip(file.node({}, morphingBall(file, isPlain)), 'weights', [
      [0, 0, 0],
      [1, 0, 1],
    ]);
  },
  'a morphing mesh of two materials, used twice': (file, isPlain) => {
    const newMesh = (): number => file.mesh(morphingBall(file), morphingBall(file));
    const mesh = newMesh();
    file.node({ mesh });
    file.clip(file.node({ mesh: isPlain ? newMesh() : mesh, translation: [1.5, 0, 0] }), 'weights', [
      [0, 0, 0],
      [1, 1, 0],
    ]);
  },
  'a skin in centimetres, under a turned armature': (file) => {
    const { root, top, skin, mesh } = rig(file, 100);
    const children = [root, file.node({ mesh, skin })];
    file.node({ children, scale: [0.01, 0.01, 0.01], rotation: [Math.SQRT1_2, 0, 0, Math.SQRT1_2] });
    file.clip(top, 'rotation', BEND, { name: 'mixamo.com' });
    file.clip(
      top,
      'scale',
      [
        [1, 1, 1],
        [3, 0.5, 1],
      ],
      { name: 'mixamo.com' },
    );
  },
  'two skins on one mesh': (file) => {
    const [first, second] = [rig(file), rig(file)];
    file.node({ children: [second.root], translation: [1, 0, 0] });
    for (const { skin } of [first, second]) file.node({ mesh: first.mesh, skin, translation: [0, 0.3, 0] });
    file.clip(second.top, 'rotation', BEND);
  },
  'a mesh with a skin and without': (file, isPlain) => {
    const { mesh } = bendingRig(file);
    file.node({ mesh: isPlain ? file.mesh(file.primitive(BOX)) : mesh, translation: [1, 0, 0] });
  },
  'a skeleton outside the scene': (file, isPlain) => {
    const { body } = bendingRig(file);
    if (!isPlain) file.json.scenes = [{ nodes: [body] }];
  },
  'a default scene that shares its nodes with another': (file, isPlain) => {
    const { root, body } = bendingRig(file);
    const other = file.node({ translation: [0, 3, 0] }, file.primitive(BALL));
    file.clip(other, 'translation', SLIDE);
    file.json.scenes = [{ nodes: isPlain ? [other] : [other, root, body] }, { nodes: [root, body] }];
    file.json.scene = 1;
  },
  'no scene': (file, isPlain) => {
    bendingRig(file);
    if (!isPlain) file.json.scenes = undefined;
  },
  'nodes with one name, or none': (file, isPlain) => {
    for (const [index, name] of ['Arm', 'Arm', 'Arm_1', '', '...', '腕.L'].entries()) {
      const node = file.node(
        { name: isPlain ? `n${index}` : name, translation: [index / 2, 0, 0] },
        file.primitive(BOX),
      );
      if (index >= 2) file.clip(node, 'rotation', BEND);
    }
  },
  'mirrored and squashed parts': (file) => {
    const mesh = file.mesh(file.primitive(BALL));
    const child = file.node({ mesh, scale: [1, -1, 1], translation: [1, 0, 0], rotation: TILT });
    const parent = file.node({ mesh, scale: [-1, 2, 0.5], children: [child] });
    file.clip(parent, 'scale', [
      [-1, 2, 0.5],
      [-2, 0.4, 1],
    ]);
  },
  instances: (file) =>
    file.clip(file.node({ extensions: instances(file) }, file.primitive(BOX)), 'rotation', BEND),
  'instances with morph targets': (file, isPlain) =>
    file.node({ extensions: instances(file) }, isPlain ? file.primitive(BALL) : morphingBall(file)),
  'a strip and a fan, with no indices, normals or material': (file) => {
    const POSITION = file.accessor(3, [0, 0, 0, 1, 0, 0, 0, 1, 0.3, 1, 1, 0, -1, 1.5, 0]);
    file.node({}, { attributes: { POSITION }, mode: 5 });
    file.node({ translation: [2, 0, 0] }, { attributes: { POSITION }, mode: 6 });
  },
  'vertices that no triangle uses, and a primitive with none': (file, isPlain) => {
    const POSITION = file.accessor(3, [0, 0, 0, 1, 0, 0, 0, 1, 0, ...(isPlain ? [] : [0, 50, 0])]);
    const triangle = { attributes: { POSITION }, indices: file.accessor(1, Uint8Array.of(0, 1, 2)) };
    file.node({}, triangle, ...(isPlain ? [] : [{ attributes: {} }]));
  },
  'parts that a step shows and hides': (file) => {
    const node = file.node({ scale: STILL, translation: [1, -2, 0] }, file.primitive(BALL));
    file.node({}, file.primitive(BOX));
    file.clip(node, 'scale', [STILL, [1, 1, 1], STILL, [2, 1, 1], STILL], { interpolation: 'STEP' });
  },
  'a part that grows from next to nothing': (file) => {
    const node = file.node({ scale: [1e-8, 1e-8, 1e-8], translation: [0, 0.4, 0.6] }, file.primitive(BALL));
    file.node({}, file.primitive(BOX));
    file.clip(node, 'scale', [
      [0.5, 0.5, 0.5],
      [1, 1, 1],
    ]);
  },
  'a cubic curve': (file) => {
    const keys = [STILL, STILL, [0, 6, 0], [0, 6, 0], [1, 0, 0], STILL];
    file.clip(file.node({}, file.primitive(BOX)), 'translation', keys, { interpolation: 'CUBICSPLINE' });
  },
  'a fast spin, a long clip, a long way and a single key': (file) => {
    const node = file.node({}, file.primitive(BOX));
    const spin = [...Array(31).keys()].map((key) => turn(2 * key));
    file.clip(node, 'rotation', spin);
    file.clip(
      node,
      'rotation',
      [...Array(401).keys()].map((key) => turn(key % 2)),
      { seconds: 41 },
    );
    file.clip(node, 'translation', [STILL, [777, 0, 0]]);
    file.clip(node, 'rotation', [TILT]);
  },
  'a stride whose last step is cut short': (file, isPlain) => {
    const places = Int16Array.from(
      perVertex(BOX, (...place) => [...place, 0]),
      (at) => at * 32767,
    );
    const bufferView = file.view(isPlain ? places : places.subarray(0, -1), { byteStride: 8 });
    const POSITION = file.add('accessors', {
      ...{ bufferView, componentType: 5122, normalized: true, type: 'VEC3', count: places.length / 4 },
      ...{ min: [-16384, -16384, -16384], max: [16384, 16384, 16384] },
    });
    file.node({}, file.primitive(BOX, { POSITION }));
  },
  'a skin with no bind matrices, and weights that add up to 0 or 2': (file) => {
    const top = file.node({ translation: [0, 0.2, 0] });
    const skin = file.add('skins', { joints: [file.node({ children: [top], rotation: TILT }), top] });
    const JOINTS_0 = file.accessor(4, Uint16Array.from(perVertex(BOX, () => [0, 1, 99, 0])));
    const WEIGHTS_0 = file.accessor(
      4,
      perVertex(BOX, (_, y) => (y > 0 ? [0.5, 1.5, 0, 0] : [0, 0, 0, 0])),
    );
    file.node({ skin }, file.primitive(BOX, { JOINTS_0, WEIGHTS_0 }));
    file.clip(top, 'rotation', BEND);
  },
  'a skin with a quantised morph target and quantised keys': (file) => {
    const { top, skin, mesh } = rig(file);
    const changes = Int16Array.from(perVertex(BOX, (x, y) => [32767 * x * (y + 0.5), 0, 0]));
    const { primitives } = (file.json.meshes as { primitives: Json[] }[])[mesh];
    primitives[0].targets = [{ POSITION: file.accessor(3, changes, { normalized: true }) }];
    const input = file.accessor(1, [0, 1]);
    const turns = Int16Array.from(BEND.flat(), (value) => value * 32767);
    file.tracks(
      [top, 'rotation', input, file.accessor(4, turns, { normalized: true })],
      [
        file.node({ mesh, skin }),
        'weights',
        input,
        file.accessor(1, Uint8Array.of(0, 255), { normalized: true }),
      ],
    );
  },
  'keys that start late, start early, have no data or move no node': (file) => {
    const node = file.node({}, file.primitive(BOX));
    const slide = file.accessor(3, SLIDE.flat());
    const zero = file.add('accessors', { componentType: 5126, type: 'SCALAR', count: 1, min: [0], max: [0] });
    file.tracks([node, 'translation', file.accessor(1, [0.5, 1]), slide]);
    file.tracks([node, 'translation', file.accessor(1, [-1, 1]), slide]);
    file.tracks([node, 'rotation', zero, file.accessor(4, TILT)]);
    file.tracks([undefined, 'translation', file.accessor(1, [0, 1]), slide]);
  },
  'cubic turns and morph weights': (file) => {
    const node = file.node({}, morphingBall(file));
    const flat = [0, 0, 0, 0];
    file.clip(node, 'rotation', [flat, turn(0), flat, flat, turn(3), flat], { interpolation: 'CUBICSPLINE' });
    const weights = [STILL, STILL, [4, 0, 0], [0, -4, 0], [1, 1, 0], STILL];
    file.clip(node, 'weights', weights, { interpolation: 'CUBICSPLINE' });
  },
  'a morphing child of a morphing mesh of two materials': (file, isPlain) => {
    const parent = file.node(isPlain ? {} : { children: [1] }, morphingBall(file), morphingBall(file));
    file.node({ translation: [1.5, 0, 0] }, morphingBall(file));
    file.clip(parent, 'weights', [STILL, [1, 1, 0]]);
  },
  'a morphing mesh that is also a bone': (file, isPlain) => {
    const node = file.node({}, morphingBall(file));
    if (!isPlain) file.add('skins', { joints: [node] });
    file.clip(node, 'weights', [STILL, [1, 1, 0]]);
  },
};
