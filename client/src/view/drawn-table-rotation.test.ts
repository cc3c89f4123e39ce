import { angle, degrees, fixed, fx, ONE, rotation, table, teleports } from '@lockstep-arena/shared';
import { defineGame, type RowOf, type StateOf } from '@lockstep-arena/shared';
import { Store } from '../../../shared/src/state/store.ts';
import { BoxGeometry, Matrix4, MeshBasicMaterial, Object3D, Quaternion, Scene, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { DrawnTable } from './drawn-table.ts';
import { addCrowd } from './helpers/crowd.ts';
import { addMeshes } from './helpers/meshes.ts';
import type { View } from './view.ts';

const game = defineGame({
  id: 'dice',
  seats: 1,
  input: {},
  state: { dice: table(1, { x: fixed, ...rotation, facing: angle, teleports }) },
  step() {},
});
type Die = RowOf<typeof game, 'dice'>;

const AXIS = new Vector3(1, 2, -2).normalize();
const turn = (by: number, axis = AXIS) => new Quaternion().setFromAxisAngle(axis, (by * Math.PI) / 180);
const near = (values: number[]) => values.map((value) => expect.closeTo(value, 3));

function fieldsOf(quaternion: Quaternion) {
  const [qx, qy, qz, qw] = quaternion.toArray().map((part) => Math.round(part * ONE));
  return { qx, qy, qz, qw };
}

function drawn(from: Partial<Die>, to: Partial<Die>, share: number) {
  const [previous, current] = [from, to].map((values) => {
    const store = new Store(game.layout, 'writable');
    (store.state as StateOf<typeof game>).dice.add(values);
    store.endTick();
    return store.words;
  });
  const dice = new DrawnTable(game.layout.tables[0]);
  dice.blend(previous, current, share);
  return { dice, row: dice.rows[0] as unknown as Die };
}

function expectTurn({ qx, qy, qz, qw }: Die, wanted: Quaternion) {
  expect(Math.hypot(qx, qy, qz, qw)).toBeCloseTo(1, 9);
  expect(new Quaternion(qx, qy, qz, qw).angleTo(wanted)).toBeCloseTo(0, 2);
}

test.each([
  [0, 90, 0.5, 45],
  [340, 40, 0.5, 10],
  [170, -170, 0.5, 180],
  [30, 390, 0.5, 30],
  [20, 50, 0.25, 27.5],
  [340, 40, 0, 340],
  [340, 40, 1, 40],
])('a rotation from %d to %d degrees, at %d, takes the short arc to %d', (from, to, share, wanted) => {
  expectTurn(drawn(fieldsOf(turn(from)), fieldsOf(turn(to)), share).row, turn(wanted));
});

test('a teleported row does not turn on its way', () => {
  expectTurn(drawn({}, { ...fieldsOf(turn(120)), teleports: 1 }, 0.1).row, turn(120));
});

test('four zeros are drawn as no turn', () => {
  expectTurn(drawn({ qw: 0 }, { qw: 0 }, 0.5).row, turn(0));
});

test('a predicted rotation is drawn as a unit quaternion too', () => {
  const { dice, row } = drawn({}, {}, 0.5);
  dice.replace({ id: row.id, ...fieldsOf(turn(70)) });
  expectTurn(row, turn(70));
});

test('a mesh and a crowd both turn a row to its facing, and then by its rotation', () => {
  const values = { x: fx(3), facing: degrees(90), ...fieldsOf(turn(70)) };
  const { dice, row } = drawn(values, values, 0.5);
  const callbacks: (() => void)[] = [];
  const view = {
    scene: new Scene(),
    meshes: new Map(),
    signal: new AbortController().signal,
    onDraw: (callback: () => void) => callbacks.push(callback),
    rows: () => dice.rows,
    fieldsOf: () => dice.section.fields,
  } as unknown as View<typeof game>;
  const mesh = new Object3D();
  addMeshes(view, 'dice', () => mesh);
  const crowd = addCrowd(view, new BoxGeometry(), new MeshBasicMaterial(), 1);
  const drawCrowd = (pose: Partial<Die>) => {
    crowd.moveTo(pose);
    crowd.add();
    for (const callback of callbacks) callback();
    return [...crowd.mesh.instanceMatrix.array];
  };
  const whole = turn(70).multiply(turn(-90, Object3D.DEFAULT_UP));
  const size = new Vector3(2, 3, 4);
  Object.assign(crowd.next, { length: 2, height: 3, width: 4 });

  expect(drawCrowd(row)).toEqual(near(new Matrix4().compose(new Vector3(3, 0, 0), whole, size).elements));
  // Nothing of that is left in the next draw, and a mesh does not turn further with each.
  expect(drawCrowd({})).toEqual(near(new Matrix4().elements));
  expect(mesh.quaternion.angleTo(whole)).toBeCloseTo(0, 2);
});
