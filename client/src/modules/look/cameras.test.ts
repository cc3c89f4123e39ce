import fc from 'fast-check';
import { Box3, BoxGeometry, Group, Mesh, PerspectiveCamera, Vector3 } from 'three';
import { expect, test, vi } from 'vitest';
import { clearWay } from './clear-way.ts';
import { firstPersonCamera } from './first-person-camera.ts';
import { shoulderCamera } from './shoulder-camera.ts';

vi.mock('./turning.ts', () => ({ turningOf: () => ({}) }));

/** A view of one row: a spectator's, unless it has a seat. */
function watching(row, seat?: number) {
  const passes = { rows: [], camera: [], last: [] };
  const view = {
    camera: new PerspectiveCamera(40, 21 / 9, 1, 300),
    focus: new Vector3(),
    seat,
    locals: [{}],
    meshes: new Map([[row.id, new Group()]]),
    hud: { classList: { toggle() {}, remove() {} } },
    elapsedSeconds: 0.25,
    followed: () => row,
    setLook: vi.fn(),
    onDraw: (callback, pass) => passes[pass].push(callback),
  };
  function draw(count = 1): void {
    for (let left = count; left > 0; left--) for (const callback of Object.values(passes).flat()) callback();
    view.camera.updateMatrixWorld();
  }
  return { view, draw };
}

const near = (...values: number[]) => values.map((value) => expect.closeTo(value));

test("a spectator sees through the row's eyes, and not its mesh, until the camera is switched off", () => {
  const row = { id: 1, x: 3, z: 4, facing: 0, pitch: 2 * Math.PI - 0.5 };
  const { view, draw } = watching(row);
  const before = view.camera.clone();
  const camera = firstPersonCamera(view, 'players', { height: 2 });
  const way = (): number[] => view.camera.getWorldDirection(new Vector3()).toArray();
  draw();
  expect([view.camera.position.toArray(), way()]).toEqual([
    [3, 2, 4],
    near(Math.cos(0.5), -Math.sin(0.5), 0),
  ]);
  Object.assign(row, { facing: Math.PI / 2, pitch: 0.5 });
  draw(4);
  expect([way(), view.meshes.get(1).visible]).toEqual([near(0, Math.sin(0.5), Math.cos(0.5)), false]);
  camera.isOn = false;
  draw();
  expect([way(), view.meshes.get(1).visible]).toEqual([near(0, 0, -1), true]);
  expect(view.camera.projectionMatrix).toEqual(before.projectionMatrix);
});

test('a player starts out along `startFacing`, though the rules have copied their yaw into `facing`', () => {
  const row = { id: 1, teleports: 0, facing: 0, pitch: 1, startFacing: 2 };
  function start() {
    const { view, draw } = watching(row, 0);
    firstPersonCamera(view, 'players');
    return (changes) => {
      Object.assign(row, changes);
      draw();
      return view.setLook.mock.lastCall[0];
    };
  }
  const lookAfter = start();
  const changes = [{}, { facing: 1, startFacing: 3 }, { teleports: 1 }, { id: 2, startFacing: 0.5 }];
  expect(changes.map(lookAfter)).toMatchObject(near(2, 2, 3, 0.5).map((yaw) => ({ yaw, pitch: 0 })));
  // A view that is built in mid-match keeps the way that they were looking.
  expect(start()({})).toMatchObject({ yaw: expect.closeTo(1), pitch: expect.closeTo(1) });
});

test('a shoulder camera comes in at once before a thin post, and backs away when it has gone', () => {
  const { view, draw } = watching({ id: 1, facing: 0, pitch: 0 });
  let walls = [];
  shoulderCamera(view, 'players', { walls: () => walls, distance: 6, side: 0 });
  draw();
  expect(view.camera.position.x).toBeCloseTo(-6);
  walls = [new Mesh(new BoxGeometry(0.02, 9, 0.02).translate(-3, 0, 0.1))];
  draw();
  expect(view.camera.position.x).toBeCloseTo(-2.7, 1);
  walls = [];
  draw(8);
  expect(view.camera.position.x).toBeCloseTo(-6);
});

test('no corner of the picture leaves a room, which is nested, scaled and mirrored', () => {
  const room = new Group().add(new Mesh(new BoxGeometry(1, 1, 1)));
  room.position.set(10, 2, 0);
  room.scale.set(-6, 4, 3);
  const inside = new Box3().setFromObject(room);
  const between = (min: number, max: number) => fc.double({ min, max, noNaN: true });
  const rows = fc.record({
    x: between(7.3, 12.7),
    y: between(0, 2),
    z: between(-1.2, 1.2),
    facing: between(0, 7),
    pitch: between(-1.5, 1.5),
  });
  fc.assert(
    fc.property(rows, (row) => {
      const { view, draw } = watching({ id: 1, ...row });
      shoulderCamera(view, 'players', { walls: () => [room] });
      draw();
      const corners = [-1, 1].flatMap((x) =>
        [-1, 1].map((y) => new Vector3(x, y, -1).unproject(view.camera)),
      );
      expect(corners.filter((corner) => !inside.containsPoint(corner))).toEqual([]);
    }),
  );
});

test('the way is stopped by the last triangles of a large mesh, also once they have moved', () => {
  const wall = new Mesh(new BoxGeometry(40, 40, 2, 20, 20));
  const share = () => clearWay(new Vector3(-19, -19, -11), new Vector3(-19, -19, -1), [wall]);
  expect(share()).toBeCloseTo(0.97, 2);
  wall.geometry.translate(0, 0, -5);
  expect(share()).toBeCloseTo(0.47, 2);
});
