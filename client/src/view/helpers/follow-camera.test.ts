import { Fog, PerspectiveCamera, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { followCamera } from './follow-camera.ts';

test.each([16 / 9, 9 / 20])(
  'keeps every player at a screen in sight, and out of the fog, at an aspect of %f',
  (aspect) => {
    const rows = [
      [-150, 0, -90],
      [120, 8, 100],
      [0, 0, 140],
      [900, 0, 0],
    ].map(([x, y, z], seat) => ({ id: seat + 1, seat, x, y, z }));
    const [camera, fog] = [new PerspectiveCamera(40, aspect, 1, 300), new Fog(0, 40, 85)];
    let draw;
    const view = {
      camera,
      scene: { fog },
      focus: new Vector3(),
      seat: 0,
      nowMs: 0,
      elapsedSeconds: 0.1,
      locals: rows.map((row) => ({ seat: row.seat, followed: () => row })),
      followed: () => rows[0],
      presenceOf: (seat) => (seat === 3 ? 'away' : 'present'),
      onDraw: (callback) => (draw = callback),
    };
    const isInSight = (row) =>
      new Vector3()
        .copy(row)
        .project(camera)
        .toArray()
        .every((part) => Math.abs(part) < 1);
    followCamera(view, 'frogs');
    for (let count = 0; count < 10; count++) draw();
    expect(rows.map(isInSight)).toEqual([true, true, true, false]);
    expect(camera.position.distanceTo(rows[0])).toBeLessThan((fog.near + fog.far) / 2);

    for (const row of rows) Object.assign(row, { x: 0, y: 0, z: 0 });
    for (let count = 0; count < 200; count++) draw();
    expect([camera.position.length(), fog.near, fog.far].map(Math.round)).toEqual([26, 40, 85]);
  },
);
