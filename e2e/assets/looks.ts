// Files that differ in how they are lit and painted. Each must look as it does in Three.js's own loader.
import { BALL, BOX, type GltfFile, type Json, perVertex } from './gltf-file.ts';
import type { Write } from './shapes.ts';

const PATCHES = [
  [255, 0, 0, 255],
  [0, 255, 0, 0],
  [0, 0, 255, 40],
  [255, 255, 255, 255],
];
const BUMPS = [
  [128, 240, 190, 255],
  [128, 240, 190, 255],
  [230, 128, 200, 255],
  [128, 30, 200, 255],
];
const HALF_TURN = [
  [0, 0, 0, 1],
  [0, 0, 1, 0],
];

function tangents(file: GltfFile): Json {
  return { TANGENT: file.accessor(4, [...BALL.attributes.tangent.array]) };
}

function addBall(file: GltfFile, material: number, attributes: Json = {}, node: Json = {}): number {
  return file.node(node, file.primitive(BALL, attributes, { material }));
}

export const LOOKS: Record<string, Write> = {
  'a normal map, with tangents, without them and mirrored': (file) => {
    const material = file.material({ normalTexture: file.texture(BUMPS) });
    file.clip(addBall(file, material, tangents(file)), 'rotation', HALF_TURN);
    addBall(file, material, {}, { translation: [1, 0, 0] });
    addBall(file, material, tangents(file), { translation: [0, 1, 0], scale: [-1, 1, 1] });
  },
  'vertex colours with alpha, and a morph target for them': (file) => {
    const bytes = Uint8Array.from(
      perVertex(BALL, (x, y) => [x + 0.5, 1, 1, y + 0.5]),
      (value) => value * 255,
    );
    const COLOR_0 = file.accessor(4, bytes, { normalized: true });
    const targets = [
      {
        POSITION: file.accessor(
          3,
          perVertex(BALL, (x) => [x, 0, 0]),
        ),
      },
    ];
    const material = file.material({ alphaMode: 'BLEND' });
    file.clip(file.node({}, file.primitive(BALL, { COLOR_0 }, { material, targets })), 'weights', [[0], [1]]);
    addBall(file, file.material(), { COLOR_0 }, { translation: [0, 1, 0] });
    addBall(
      file,
      material,
      {
        COLOR_0: file.accessor(
          3,
          perVertex(BALL, (_, y) => [y + 0.5, 0, 1]),
        ),
      },
      { translation: [0, -1, 0] },
    );
  },
  'four sets of UVs, tangents, a transform and a cut-out': (file) => {
    const sets = [1, 2, 3].map((set) => [
      `TEXCOORD_${set}`,
      file.accessor(
        2,
        perVertex(BALL, (x, y) => [set * y, x]),
      ),
    ]);
    const extensions = { KHR_texture_transform: { offset: [0.2, 0], rotation: 0.5, scale: [2, 1] } };
    const maps = {
      normalTexture: file.texture(BUMPS),
      occlusionTexture: file.texture(PATCHES, { texCoord: 1 }),
      emissiveTexture: file.texture(PATCHES, { texCoord: 2 }),
      emissiveFactor: [0.2, 0.2, 0.2],
    };
    const baseColorTexture = file.texture(PATCHES, { texCoord: 3, extensions });
    addBall(file, file.material({ ...maps, alphaMode: 'MASK', doubleSided: true }, { baseColorTexture }), {
      ...Object.fromEntries(sets),
      ...tangents(file),
    });
    file.node({ translation: [1, 0, 0] }, file.primitive(BOX));
  },
  'two cut-outs, each with its own shadow': (file) => {
    for (const [x, alpha] of [0, 255].entries()) {
      const baseColorTexture = file.texture(Array(4).fill([255, 255, 255, alpha]));
      addBall(
        file,
        file.material({ alphaMode: 'MASK' }, { baseColorTexture }),
        {},
        { translation: [x, 0, 0] },
      );
    }
  },
  'unlit, beside a glow': (file) => {
    addBall(file, file.material({ extensions: { KHR_materials_unlit: {} } }));
    const extensions = { KHR_materials_emissive_strength: { emissiveStrength: 4 } };
    addBall(file, file.material({ extensions, emissiveFactor: [0, 0.1, 0] }), {}, { translation: [1, 0, 0] });
  },
};

/** Each takes seconds to compile without a GPU. */
export const COSTLY_LOOKS: Record<string, Write> = Object.fromEntries(
  Object.entries({
    clearcoat: { KHR_materials_clearcoat: { clearcoatFactor: 1 } },
    sheen: { KHR_materials_sheen: { sheenColorFactor: [0, 0, 1], sheenRoughnessFactor: 0.5 } },
    specular: { KHR_materials_specular: { specularColorFactor: [0, 9, 0] }, KHR_materials_ior: { ior: 2 } },
    iridescence: { KHR_materials_iridescence: { iridescenceFactor: 1 } },
    anisotropy: { KHR_materials_anisotropy: { anisotropyStrength: 1, anisotropyRotation: 1 } },
    glass: {
      KHR_materials_transmission: { transmissionFactor: 1 },
      KHR_materials_volume: { thicknessFactor: 0.5, attenuationDistance: 0.5, attenuationColor: [0.2, 1, 1] },
      KHR_materials_dispersion: { dispersion: 2 },
    },
  }).map(([name, extensions]): [string, Write] => [
    name,
    (file) => addBall(file, file.material({ extensions }), tangents(file), { scale: [2, 2, 2] }),
  ]),
);

/** A crowd leaves these out, and says so. */
export const FIGURES_ONLY: Record<string, Write> = {
  'lines and points': (file) => {
    const primitives = [0, 1, 2, 3].map((mode) => file.primitive(BALL, {}, { mode }));
    file.node({ translation: [0, 1, 0] }, ...primitives);
    file.node({}, file.primitive(BOX));
  },
  'a spot light': (file) => {
    file.json.extensions = {
      KHR_lights_punctual: { lights: [{ type: 'spot', intensity: 20, color: [0, 0, 1], spot: {} }] },
    };
    file.node({
      translation: [0.3, 0, 2],
      rotation: [0, 0.1, 0, 0.995],
      extensions: { KHR_lights_punctual: { light: 0 } },
    });
    file.node({}, file.primitive(BALL));
  },
};
