import { Document, NodeIO } from '@gltf-transform/core';
import { angle, array, degrees, fixed, flag, fx, int, oneOf, text } from '@lockstep-arena/shared';
import { markersOf, readName, sensorsOf } from '@lockstep-arena/shared/level';
import { TileGrid } from '@lockstep-arena/shared/navigation';
import { describe, expect, it } from 'vitest';
import { convert } from './convert.ts';
import { editedYard, YARD } from './test-scenes.ts';

const yard = await convert(YARD);
const change = (name, values) => editedYard((_, named) => Object.assign(named(name), values));
const keepOnly = (name, values = {}) =>
  editedYard(
    (json, named) => (json.scenes[0].nodes = [json.nodes.indexOf(Object.assign(named(name), values))]),
  );
const withCopies = (name, count) =>
  editedYard(({ nodes, scenes }, named) => {
    for (let copy = 0; copy < count; copy++)
      scenes[0].nodes.push(nodes.push({ ...named(name), name: `${name}.${1000 + copy}` }) - 1);
  });

async function fileOf(name, positions, indices?) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, values) =>
    document.createAccessor().setType(type).setArray(values).setBuffer(buffer);
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', positions).setNormalized(positions instanceof Int16Array))
    .setIndices(indices ? accessor('SCALAR', indices) : null);
  const holder = document.createNode().setMesh(document.createMesh().addPrimitive(primitive));
  document.createScene().addChild(document.createNode(name).addChild(holder));
  return Buffer.from(await new NodeIO().writeBinary(document));
}

describe('a scene from Blender', () => {
  it('gives the same data on every machine, in whatever order it lists its nodes', async () => {
    expect(yard.stamp).toMatchInlineSnapshot(`-1194268506`);
    expect(await convert(editedYard(({ scenes }) => scenes[0].nodes.reverse()))).toEqual(yard);
    expect(JSON.stringify(yard, (key, value) => (typeof value === 'string' ? key : value))).not.toContain(
      '.',
    );
  });

  it('keeps a mirrored box a box, makes a slanted one a hull, and drops a triangle with no area', () => {
    expect(yard.solids.map(({ shape }) => shape.kind)).toEqual(['hull', 'box', 'box', 'hull', 'mesh']);
    // The floor, the pane, the steps and the torn mesh.
    expect(yard.solids.at(-1).shape.triangles.split(',')).toHaveLength(3 * (2 + 2 + 12 + 1));
  });

  it('has markers in the world, with each kind of property', () => {
    expect(markersOf(yard, 'Spawn')).toMatchObject([{ x: fx(-4), y: fx(2), z: fx(4), facing: degrees(270) }]);
    const fields = {
      kind: oneOf('coin', 'gem'),
      worth: int(1, 9),
      respawn: fixed,
      isRare: flag,
      push: array(3, fixed),
      aim: angle,
      label: text(30),
    };
    const [gem, coin] = markersOf(yard, 'Pickup', fields, { label: '' });
    expect(gem).toMatchObject({
      kind: 'gem',
      worth: 3,
      respawn: fx(2),
      isRare: true,
      aim: degrees(270),
      label: '',
    });
    expect(gem).toMatchObject({ y: fx(3), push: [fx('0.5'), fx(-1), fx(2)] });
    expect(Math.abs(gem.facing - degrees(155))).toBeLessThan(3);
    expect(coin).toMatchObject({ node: 'Pickup.001', respawn: fx('0.25'), isRare: false, aim: 4096 });
    expect(coin.label).toBe('Zoë\'s "<b>`${1}`\\\n');
    expect(sensorsOf(yard, 'Lava', { damage: int() }).map(({ damage }) => damage)).toEqual([5, 3]);
  });

  it.each([
    [{ colour: int() }, "'Pickup' has no property 'colour'. Add it, and export with Custom Properties"],
    [{ respawn: int(0, 9) }, "'Pickup.001' needs a whole number from 0 to 9 as its 'respawn'"],
    [{ worth: int(0, 2) }, "'Pickup' needs a whole number from 0 to 2"],
    [{ worth: flag }, 'true, false, 1 or 0'],
    [{ kind: oneOf('gem', 'key') }, "'Pickup.001' needs one of gem, key"],
    [{ kind: fixed }, 'a number'],
    [{ kind: angle }, 'a number'],
    [{ kind: text(3) }, 'up to 3 characters'],
    [{ push: array(2, fixed) }, '2 values'],
  ])('names the node whose property does not fit %j', (fields, message) => {
    expect(() => markersOf(yard, 'Pickup', fields)).toThrow(message);
  });

  it('has a grid that is closed under walls and nowhere beside them', () => {
    const map = new TileGrid(yard.grid);
    const line = (z) => yard.grid.cells.slice(map.cellAt(fx(-12), fx(z)), map.cellAt(fx(12), fx(z)) + 1);
    expect([map.columns, map.rows]).toEqual([24, 20]);
    // Through the wall from 4 to 6, and the pane at 9, which has no thickness.
    expect(line('0.5')).toMatch(/^\.{16}##\.\.(#\.|\.#)\.\.$/);
    expect(line('3.5')).toBe(`${'.'.repeat(16)}##......`);
    // Sensors and a low mesh close nothing.
    expect([line('4.5'), line('7.5')]).toEqual(Array(2).fill('.'.repeat(24)));
  });

  it('closes the floor inside a thick wall', async () => {
    const { grid } = await convert(change('Wall-box', { scale: [3, 1, 4] }));
    expect(grid.cells[new TileGrid(grid).cellAt(fx(5), 0)]).toBe('#');
  });
});

it.each([
  ['Wall-box-hidden.001', 'Wall', ['box', 'hidden']],
  ['Wall.001-Box ', 'Wall', ['box']],
  ['Mailbox', 'Mailbox', []],
  ['Look-out-2.5', 'Look-out-2.5', []],
])('reads the name %s', (node, name, tags) => expect(readName(node)).toEqual({ name, tags }));

it('reads quantized points, a nameless child by its parent, and a file whose pictures are elsewhere', async () => {
  const corners = Int16Array.of(0, 0, 0, 32767, 0, 0, 0, 32767, 0, 0, 0, 32767);
  const { solids, markers } = await convert(
    await fileOf('Step-box', corners, Uint16Array.of(0, 1, 2, 0, 1, 3)),
  );
  expect([solids[0].shape, markers]).toEqual([
    { kind: 'box', width: fx(1), height: fx(1), depth: fx(1) },
    [],
  ]);
  const textured = editedYard((json) => {
    const textures = [{ sampler: 0, extensions: { EXT_texture_webp: { source: 0 } } }];
    Object.assign(json, {
      images: [{ uri: 'Textures/map.webp' }],
      samplers: [{ magFilter: 9729 }],
      textures,
    });
    json.materials[0].pbrMetallicRoughness.baseColorTexture = { index: 0 };
  });
  expect(await convert(textured)).toEqual(yard);
});

it('turns a mirrored marker the way that it faces', async () => {
  const mirrored = { name: 'Twin', rotation: [0, 0, 0, 1], scale: [-1, 1, 1] };
  const { markers } = await convert(change('Paths-grid', mirrored));
  const { facing, pose } = markers.find(({ name }) => name === 'Twin');
  expect([facing, Math.abs(pose.qy)]).toEqual([degrees(180), fx(1)]);
});

const TRIANGLE = Float32Array.of(0, 0, 0, 1, 0, 0, 0, 0, 1);
const using = (name) => editedYard((json) => (json.extensionsUsed = [name]));

it.each([
  [/'Floor' reaches 5000 units .* limit is 4096/, () => change('Floor', { scale: [5000, 1, 1] })],
  [
    /100001 triangles, and the limit is 100000.*'Hill'/,
    () => fileOf('Hill', TRIANGLE, new Uint16Array(300_003)),
  ],
  [/1024 boxes, .* limit is 1023\. '.+' is the first/, () => withCopies('Wall-box', 1018)],
  [/nothing to stand on.*'Pane.001-Hidden', slopes by 90°.*45°/, () => keepOnly('Pane.001-Hidden')],
  [/nothing to stand on: 'Lava-sensor' has no solid face/, () => keepOnly('Lava-sensor')],
  [/nothing to stand on: 'Floor' has no solid face/, () => keepOnly('Floor', { scale: [0, 0, 0] })],
  [/nothing to stand on: every node is an empty or -look/, () => keepOnly('Sky-look')],
  [/'Floor-box' is flat.*1\/256/, () => change('Floor', { name: 'Floor-box' })],
  [/'Floor-hull' is flat/, () => change('Floor', { name: 'Floor-hull', rotation: [0.1, 0.7, 0.1, 0.7] })],
  [/'Wall-box' is flat/, () => change('Wall-box', { scale: [0, 1, 0] })],
  [/'Shed-hidden' has no mesh/, () => change('Shed', { name: 'Shed-hidden' })],
  [/'Shed-look' has no mesh/, () => change('Shed', { name: 'Shed-look' })],
  [/'Floor-box-look' is a mesh, and cannot be/, () => change('Floor', { name: 'Floor-box-look' })],
  [/'Floor' has a custom property called 'name'/, () => change('Floor', { extras: { name: 'x' } })],
  [/'Floor' is bent by bones or shape keys/, () => change('Floor', { weights: [1] })],
  [/'Paths-grid' has nothing to stand on/, () => change('Paths-grid', { translation: [0, 9, 0] })],
  [/'Paths-grid' needs another cellSize/, () => change('Paths-grid', { extras: { cellSize: 0.01 } })],
  [/'Paths-grid' needs another cellSize/, () => change('Paths-grid', { extras: { cellSize: 'big' } })],
  [/both ask for a grid/, () => withCopies('Paths-grid', 1)],
  [/uses KHR_draco_mesh_compression/, () => using('KHR_draco_mesh_compression')],
  [/uses EXT_meshopt_compression/, () => using('EXT_meshopt_compression')],
  [/meshes are in yard.bin/, () => editedYard(({ buffers }) => (buffers[0].uri = 'yard.bin'))],
  [/cut short, at 9000 of/, () => YARD.subarray(0, 9000)],
  [/not a .glb/, () => Buffer.alloc(0)],
  [/damaged/, () => Buffer.from(YARD).fill(0, 100, 200)],
  [/damaged/, () => editedYard(({ bufferViews }) => (bufferViews[0].byteOffset = 1e6))],
  [/'Hill' is damaged/, () => fileOf('Hill', TRIANGLE, Uint16Array.of(0, 1, 3))],
  [/'Hill' is damaged/, () => fileOf('Hill', TRIANGLE.with(0, NaN))],
])('refuses a file with %s', async (message, make) => {
  await expect(convert(await make())).rejects.toThrow(message);
});
