import { Color, Matrix4, PerspectiveCamera, Scene, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { addEffects } from './index.ts';

const [ORIGIN, RED] = [new Vector3(), new Color('red')];

function setUp(capacity) {
  const draws = { rows: [], scene: [], last: [] };
  const onDraw = (callback, pass = 'scene') => draws[pass].push(callback);
  const view = { scene: new Scene(), camera: new PerspectiveCamera(), elapsedSeconds: 0, onDraw };
  const effects = addEffects(view, { capacity });
  /** Returns the matrix of all that it drew. */
  const draw = (elapsedSeconds) => {
    view.elapsedSeconds = elapsedSeconds;
    for (const callback of Object.values(draws).flat()) callback();
    return view.scene.children.flatMap((mesh) =>
      Array.from({ length: mesh.count }, (_, index) =>
        new Matrix4().fromArray(mesh.instanceMatrix.array, 16 * index),
      ),
    );
  };
  return { effects, draw, camera: view.camera };
}

test('sparks leave room for flashes, a full pool drops what is new, and all of it is used again', () => {
  const { effects, draw } = setUp(8);
  for (let round = 0; round < 2; round++) {
    effects.sparks(ORIGIN, RED, 100, 5);
    expect(draw(0)).toHaveLength(6);
    for (let count = 0; count < 5; count++) effects.flash('wave', ORIGIN, RED, 1, 2, 0.5);
    expect(draw(1)).toHaveLength(8);
    expect(draw(0)).toHaveLength(0);
  }
});

test.each([4, 120])('a thrown particle lands on the same spot at %i draws a second', (rate) => {
  const { effects, draw } = setUp(1);
  Object.assign(effects.emit('spark', ORIGIN, RED, 2), { vx: 3, vy: 5, gravity: 10 });
  for (let count = 0; count < rate; count++) draw(1 / rate);
  const { x, y } = new Vector3().setFromMatrixPosition(draw(0)[0]);
  expect([x, y]).toEqual([expect.closeTo(3), expect.closeTo(0.06)]);
});

test('a glow faces the camera', () => {
  const { effects, draw, camera } = setUp(1);
  camera.position.set(2, 3, 6);
  camera.lookAt(ORIGIN);
  effects.flash('glow', ORIGIN, RED, 1, 1, 1);
  const normal = new Vector3(0, 1, 0).transformDirection(draw(0)[0]);
  expect(normal.angleTo(camera.position)).toBeCloseTo(0);
});
