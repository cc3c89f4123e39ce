// e2e/tests/assets/likeness.spec.ts compares pictures. This compares vertices, far more finely than pixels can.
import { AnimationMixer, Box3, LoopOnce, Matrix4, Raycaster, Scene, Vector3, Vector4 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { describe, expect, test } from 'vitest';
import { addAnimatedCrowd } from '../../client/src/modules/assets/animated-crowd.ts';
import { Figure } from '../../client/src/modules/assets/figure.ts';
import { loadModel } from '../../client/src/modules/assets/gltf.ts';
import { Model } from '../../client/src/modules/assets/model.ts';
import { addMeshes } from '../../client/src/view/helpers/meshes.ts';
import { BALL, BOX, fileOf, perVertex } from './gltf-file.ts';
import { FIGURES_ONLY } from './looks.ts';
import { SHAPES } from './shapes.ts';

/** Of a clip. Some are just before and after a key. */
const SHARES = [0, 0.1234, 0.2499, 0.25, 0.2501, 0.617, 0.99, 1];

async function load(write, options = {}) {
  const url = `data:;base64,${fileOf((file) => write(file, false)).toString('base64')}`;
  const faults = new Set();
  const model = new Model(options, (fault) => faults.add(fault));
  model.fill(await loadModel({ 'a.glb': url }, 'a.glb', undefined, () => {}));
  return { model, faults };
}

function viewOf(rows = []) {
  const callbacks = [];
  const view = { scene: new Scene(), meshes: new Map(), signal: new AbortController().signal };
  Object.assign(view, {
    rows: () => rows,
    fieldsOf: () => ({}),
    onDraw: (callback) => callbacks.push(callback),
  });
  return { view, draw: () => callbacks.forEach((callback) => callback()) };
}

/** Each corner of each triangle, in the world. */
function cornersIn(root) {
  const corners = [];
  root.updateMatrixWorld();
  root.traverse((mesh) => {
    for (let copy = 0; mesh.isMesh && copy < mesh.count; copy++) {
      const matrix = mesh.isInstancedMesh ? mesh.getMatrixAt(copy, new Matrix4()) : new Matrix4();
      matrix.premultiply(mesh.matrixWorld);
      for (const vertex of mesh.geometry.index?.array ??
        Array(mesh.geometry.attributes.position.count).keys())
        corners.push(mesh.getVertexPosition(vertex, new Vector3()).applyMatrix4(matrix));
    }
  });
  return corners;
}

/** Does for a crowd's first copy what the vertex shader does. */
function cornersInCrowd({ mesh }) {
  const shader = { uniforms: {}, vertexShader: '' };
  mesh.material[0].onBeforeCompile(shader);
  const [start, lineLength, weightsStart] = shader.uniforms.tableLayout.value;
  const { position, jointWeights, traits, lines } = mesh.geometry.attributes;
  const texel = (at) => new Vector4().fromArray(shader.uniforms.clipTable.value.image.data, 4 * at);
  const sampled = (column, line) => {
    const at = start + Math.floor(line) * lineLength + column;
    return line % 1 ? texel(at).lerp(texel(at + lineLength), line % 1) : texel(at);
  };
  const posed = (column) =>
    sampled(column, lines.getX(0)).lerp(sampled(column, lines.getY(0)), lines.getZ(0));
  const vertices = Array.from({ length: position.count }, (_, vertex) => {
    const rest = new Vector3().fromBufferAttribute(position, vertex);
    for (let at = traits.getZ(vertex); at < traits.getW(vertex); at += 3)
      rest.addScaledVector(texel(at), posed(weightsStart + texel(at).w).x);
    const [moved, joints] = [new Vector3(), texel(traits.getZ(vertex) - 1)];
    for (let slot = 0; slot < 4; slot++) {
      const rows = [0, 1, 2].map((row) =>
        posed(3 * joints.getComponent(slot) + row).dot({ x: rest.x, y: rest.y, z: rest.z, w: 1 }),
      );
      moved.addScaledVector(new Vector3(...rows), jointWeights.getComponent(vertex, slot));
    }
    return moved.applyMatrix4(mesh.getMatrixAt(0, new Matrix4()));
  });
  return Array.from(mesh.geometry.index.array, (vertex) => vertices[vertex]);
}

/** Between the middles of their triangles, as a crowd winds a mirrored one the other way. */
function gapBetween(corners, wanted) {
  expect(corners).toHaveLength(wanted.length);
  const middle = (list, at) =>
    list[at]
      .clone()
      .add(list[at + 1])
      .add(list[at + 2])
      .divideScalar(3);
  let gap = 0;
  for (let at = 0; at < wanted.length; at += 3)
    gap = Math.max(gap, middle(corners, at).distanceTo(middle(wanted, at)));
  return gap;
}

test.each(Object.entries(SHAPES))(
  "%s: a figure and a crowd have the vertices of Three.js's loader",
  async (_, write) => {
    const plain = Uint8Array.from(fileOf((file) => write(file, true)));
    const { scene, animations } = await new GLTFLoader().parseAsync(plain.buffer, '');
    const { model, faults } = await load(write);
    const { view, draw } = viewOf();
    const [figure, crowd, mixer] = [
      new Figure(model),
      addAnimatedCrowd(view, model, 1),
      new AnimationMixer(scene),
    ];
    const compare = (moment) => {
      figure.show(crowd.pose);
      crowd.add();
      draw();
      const wanted = cornersIn(scene);
      expect(gapBetween(cornersIn(figure), wanted), `the figure ${moment}`).toBeLessThan(1e-5);
      expect(gapBetween(cornersInCrowd(crowd), wanted), `the crowd ${moment}`).toBeLessThan(0.01);
    };
    compare('at rest');
    expect(model.clipNames).toHaveLength(animations.length);
    for (const [index, clip] of animations.entries()) {
      for (const share of SHARES) {
        mixer.stopAllAction();
        mixer.clipAction(clip).setLoop(LoopOnce).play().time = share * clip.duration;
        mixer.update(0);
        crowd.pose.at(model.clipNames[index], share);
        compare(`at ${share} of clip ${index}`);
      }
    }
    expect([...faults]).toEqual([]);
  },
);

describe('`height`', () => {
  test.each(Object.entries(SHAPES).filter(([name]) => !name.includes('a step')))(
    'is that of %s',
    async (_, write) => {
      const { min, max } = new Box3().setFromPoints(
        cornersIn(new Figure((await load(write, { height: 3 })).model)),
      );
      expect([min.y, max.y]).toEqual([expect.closeTo(0, 4), expect.closeTo(3, 4)]);
    },
  );

  test.each([0, -1, NaN, Infinity])('may not be %d', (height) =>
    expect(() => new Model({ height }, () => {})).toThrow(/height must be above 0/),
  );

  test('takes in lines, passes over what has a scale of 0, and leaves a flat model its size', async () => {
    const scaleOf = async (write) => (await load(write, { height: 4 })).model.template.scale.y;
    const POSITION = (file) => file.accessor(3, [0, 0, 0, 1, 0, 0, 0, 1, 0]);
    const tile = (file) =>
      file.node(
        { rotation: [-Math.SQRT1_2, 0, 0, Math.SQRT1_2] },
        { attributes: { POSITION: POSITION(file) } },
      );
    expect(await scaleOf(FIGURES_ONLY['lines and points'])).toBe(2);
    expect(await scaleOf(SHAPES['parts that a step shows and hides'])).toBe(4);
    expect(await scaleOf(tile)).toBe(1);
  });
});

test('the front of a model goes where a `facing` points, and stays at +z without one', async () => {
  const { model } = await load((file) => file.node({ translation: [0, 0, 5] }, file.primitive(BOX)));
  const middleOf = (corners) =>
    new Box3().setFromPoints(corners).getCenter(new Vector3()).round().addScalar(0).toArray();
  for (const [facing, front] of [
    [0, [5, 0, 0]],
    [-Math.PI / 2, [0, 0, -5]],
    [undefined, [0, 0, 5]],
  ]) {
    const { view, draw } = viewOf([{ id: 1, facing }]);
    const crowd = addAnimatedCrowd(view, model, 1);
    addMeshes(view, 'units', () => new Figure(model));
    crowd.moveTo({ facing });
    crowd.add();
    draw();
    expect([middleOf(cornersIn(view.meshes.get(1))), middleOf(cornersInCrowd(crowd))]).toEqual([
      front,
      front,
    ]);
  }
});

test('a crowd blends two clips, and a clip with the model as it was saved', async () => {
  const { model } = await load((file) => {
    const node = file.node({}, file.primitive(BOX));
    file.clip(
      node,
      'translation',
      [
        [0, 0, 0],
        [4, 0, 0],
      ],
      { name: 'East' },
    );
    file.clip(
      node,
      'translation',
      [
        [0, 0, 0],
        [0, 4, 0],
      ],
      { name: 'Up' },
    );
  });
  const { view, draw } = viewOf();
  const [figure, crowd] = [new Figure(model), addAnimatedCrowd(view, model, 1)];
  for (const weights of [
    [0.25, 0],
    [1, 0.75],
  ]) {
    crowd.pose.at('East', 1, weights[0]);
    crowd.pose.at('Up', 0.5, weights[1]);
    figure.show(crowd.pose);
    crowd.add();
    draw();
    expect(gapBetween(cornersInCrowd(crowd), cornersIn(figure))).toBeLessThan(1e-5);
  }
});

test('a ray finds a figure where a clip has taken its bones, and its parts share one skeleton', async () => {
  const { model } = await load((file) => {
    SHAPES['a skeleton outside the scene'](file, true);
    file.node({ mesh: 0, skin: 0 });
    file.clip(1, 'translation', [[9, 0, 0]], { name: 'Leap' });
  });
  const figure = new Figure(model);
  const hitsAt = (x) => {
    figure.updateMatrixWorld();
    return new Raycaster(new Vector3(x + 0.1, 0.1, 5), new Vector3(0, 0, -1)).intersectObject(figure).length;
  };
  expect([hitsAt(0), hitsAt(9)]).toEqual([2, 0]);
  new Box3().setFromObject(figure);
  figure.show({ layers: [{ clip: model.clip('Leap'), seconds: 0, weight: 1 }], layerCount: 1 });
  expect([hitsAt(0), hitsAt(9)]).toEqual([0, 2]);
  const [first, second] = figure.getObjectsByProperty('isSkinnedMesh', true);
  expect(first.skeleton).toBe(second.skeleton);
});

test('a hidden part takes its children with it, and a hidden material does not', async () => {
  const write = (file) => {
    const material = file.material({ name: 'Cloth' });
    const children = [file.node({}, file.primitive(BOX))];
    file.node({ name: 'Cloak', children }, file.primitive(BALL, {}, { material }));
  };
  for (const [name, corners] of [
    ['Cloak', 0],
    ['Cloth', BOX.index.count],
  ]) {
    const { model } = await load(write, { hidden: [name] });
    expect(addAnimatedCrowd(viewOf().view, model, 1).mesh.geometry.index.count, name).toBe(corners);
  }
});

test('a file beside a model is found, whether or not its name is escaped', async () => {
  const dataUrl = (text) => `data:,${encodeURIComponent(text)}`;
  const buffers = ['50%dark.bin', 'caf%C3%A9%20%231.bin'].map((uri) => ({ uri, byteLength: 1 }));
  const files = {
    'a.gltf': dataUrl(JSON.stringify({ asset: { version: '2.0' }, buffers })),
    '50%dark.bin': 'data:,1',
    'café #1.bin': 'data:,1',
  };
  expect((await loadModel(files, 'a.gltf', undefined, () => {})).faults).toEqual([]);
});

test('clips that share a name are numbered, and take no name that the file has', async () => {
  const { model } = await load((file) => {
    const node = file.node({}, file.primitive(BOX));
    for (const name of ['Take', 'Take', 'Take (2)', '', 'Take'])
      file.clip(node, 'scale', [[1, 1, 1]], { name });
  });
  expect(model.clipNames).toEqual(['Take', 'Take (3)', 'Take (2)', 'animation_3', 'Take (4)']);
});

describe('what is unsupported', () => {
  const glossy = (more) => (file) => {
    const material = file.add('materials', {
      extensions: { KHR_materials_pbrSpecularGlossiness: {} },
      ...more,
    });
    file.node({}, file.primitive(BALL, {}, { material }));
  };
  const withJson = (json) => (file) =>
    Object.assign(file.json, json, void file.node({}, file.primitive(BOX)));

  test.each([
    ['specular-glossiness', glossy({}), /^needs KHR_materials_pbrSpecularGlossiness.*metalrough/],
    [
      'a required extension',
      withJson({ extensionsRequired: ['ACME_fur'] }),
      /^needs ACME_fur, which is not supported/,
    ],
    [
      'animated materials',
      withJson({ extensionsUsed: ['KHR_animation_pointer'] }),
      /^needs KHR_animation_pointer/,
    ],
    [
      'eight bones',
      (file) =>
        file.node(
          {},
          file.primitive(BOX, {
            JOINTS_1: file.accessor(
              4,
              perVertex(BOX, () => [0, 0, 0, 0]),
            ),
          }),
        ),
      /more than 4 bones/,
    ],
    [
      'a texture with no picture',
      (file) => {
        const material = file.material({}, { baseColorTexture: { index: file.add('textures', {}) } });
        file.node({}, file.primitive(BOX, {}, { material }));
      },
      /^has a texture with no picture/,
    ],
    ['clips alone', (file) => file.clip(file.node({}), 'scale', [[1, 1, 1]]), /^has nothing to draw/],
    ...Object.entries(FIGURES_ONLY).map(([name, write]) => [
      `${name} in a crowd`,
      write,
      /which a crowd leaves out/,
    ]),
    [
      'a flip in a crowd',
      (file) =>
        file.clip(file.node({}, file.primitive(BOX)), 'scale', [
          [1, 1, 1],
          [-1, 1, 1],
        ]),
      /inside out/,
    ],
  ])('is named: %s', async (_, write, fault) => {
    const { model, faults } = await load(write);
    const { view, draw } = viewOf();
    const crowd = addAnimatedCrowd(view, model, 1);
    for (const name of model.clipNames) crowd.pose.at(name, 0);
    crowd.add();
    draw();
    expect([...faults]).toEqual([expect.stringMatching(fault)]);
  });

  test('is named as the cause when the file cannot be read without it', async () => {
    const write = (file) => {
      file.json.extensionsRequired = ['ACME_packing'];
      file.node({}, { attributes: { POSITION: file.add('accessors', { bufferView: 7 }) } });
    };
    await expect(load(write)).rejects.toThrow(/^needs ACME_packing/);
  });

  test.each([
    glossy({ pbrMetallicRoughness: {} }),
    withJson({ extensionsUsed: ['KHR_materials_variants', 'ACME_notes'] }),
  ])('is passed over where the file can do without it', async (write) =>
    expect((await load(write)).faults.size).toBe(0),
  );
});
