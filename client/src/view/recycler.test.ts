import { BoxGeometry, InstancedMesh, Mesh, MeshBasicMaterial, Scene, ShaderMaterial, Texture } from 'three';
import { expect, test } from 'vitest';
import { Recycler } from './recycler.ts';

function recycling() {
  const scene = new Scene();
  const lifetime = new AbortController();
  const freed = new Set();
  let draw;
  const recycler = new Recycler({ scene, signal: lifetime.signal, onDraw: (callback) => (draw = callback) });
  const watched = (resource) => (resource.addEventListener('dispose', () => freed.add(resource)), resource);
  function comeAndGo(times, create) {
    for (let count = 0; count < times; count++) {
      recycler.remove(recycler.add(() => create(count)));
      draw();
    }
  }
  return { scene, lifetime, freed, watched, comeAndGo, recycler, draw };
}

test('what existed before is kept, however seldom it is used, until the view ends', () => {
  const { freed, watched, comeAndGo, lifetime } = recycling();
  const materials = Array.from({ length: 9 }, () =>
    watched(new MeshBasicMaterial({ map: watched(new Texture()) })),
  );
  comeAndGo(30, (count) => new Mesh(new BoxGeometry(), materials[count % 9]));
  expect(freed.size).toBe(0);
  lifetime.abort();
  expect(freed.size).toBe(18);
});

test('what the first object made for all of them is kept', () => {
  const { freed, watched, comeAndGo } = recycling();
  let material;
  comeAndGo(10, () => new Mesh(new BoxGeometry(), (material ??= watched(new MeshBasicMaterial()))));
  expect(freed.size).toBe(0);
});

test("each object's own parts are freed, bar the last two sets, and the texture that its clone shares is not", () => {
  const { freed, watched, comeAndGo } = recycling();
  const model = new MeshBasicMaterial({ map: watched(new Texture()) });
  comeAndGo(10, () => {
    const shader = watched(new ShaderMaterial({ uniforms: { noise: { value: watched(new Texture()) } } }));
    return new Mesh(watched(new BoxGeometry()), [watched(model.clone()), shader]);
  });
  expect(freed.size).toBe(8 * 4);
  expect(freed).not.toContain(model.map);
});

test('nothing is freed while something else in the scene uses it', () => {
  const { scene, freed, watched, comeAndGo } = recycling();
  comeAndGo(10, () => {
    const mesh = new Mesh(watched(new BoxGeometry()));
    scene.add(mesh.clone());
    return mesh;
  });
  expect(freed.size).toBe(0);
});

test('parts made ahead for one object each do not pile up for ever', () => {
  const { freed, watched, comeAndGo } = recycling();
  const material = new MeshBasicMaterial();
  const geometries = Array.from({ length: 400 }, () => watched(new BoxGeometry()));
  comeAndGo(400, (count) => new Mesh(geometries[count], material));
  expect(400 - freed.size).toBe(255);
});

test("an instanced mesh's buffers are freed at once", () => {
  const { freed, watched, comeAndGo } = recycling();
  comeAndGo(1, () => watched(new InstancedMesh(new BoxGeometry(), new MeshBasicMaterial(), 4)));
  expect(freed.size).toBe(1);
});

test.each([
  ['geometry', (mesh, watched) => (mesh.geometry = watched(new BoxGeometry()))],
  ['material', (mesh, watched) => (mesh.material = [watched(new MeshBasicMaterial())])],
  ['map', (mesh, watched) => (mesh.material.map = watched(new Texture()))],
  ['child', (mesh, watched) => mesh.clear().add(new Mesh(watched(new BoxGeometry()), mesh.material))],
])('a %s that is swapped out at each draw is freed', (_, swap) => {
  const { freed, watched, recycler, draw, lifetime } = recycling();
  const mesh = recycler.add(() => new Mesh(new BoxGeometry(), new MeshBasicMaterial()));
  for (let count = 0; count < 300; count++) {
    swap(mesh, watched);
    draw();
  }
  expect(freed.size).toBe(299 - 256);
  lifetime.abort();
  expect(freed.size).toBe(299);
});
