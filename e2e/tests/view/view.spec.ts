import { expect, expectGunner, test } from './fixtures.ts';

test('nothing on a view leads to the client, the playback or the simulation', async ({ range }) => {
  const { reached, seat, walked } = await range.evaluate(async () => {
    await play({ controls });
    const { playback } = client;
    const { simulation } = playback;
    const inner = {
      client,
      playback,
      simulation,
      sender: client.inputs,
      state: simulation.store.state,
      words: simulation.store.words,
    };
    const seen = new Set([view, view.forecast(), view.rows('gunners'), view.fieldsOf('gunners')]);
    for (const object of seen) {
      if (Object(object) !== object || object instanceof Node || ArrayBuffer.isView(object)) continue;
      if (object instanceof Map || object instanceof Set)
        for (const value of object.values()) seen.add(value);
      if (typeof object === 'function') continue;
      for (const key of Reflect.ownKeys(object)) seen.add(object[key]);
    }
    return {
      reached: Object.keys(inner).filter((name) => seen.has(inner[name])),
      seat: view.seat,
      walked: seen.size,
    };
  });
  expect(reached).toEqual([]);
  expect(walked).toBeGreaterThan(100);
  expect(seat).toBe(0);
});

test('draw callbacks run by pass, and then in the order given', async ({ range }) => {
  const order = await range.evaluate(async () => {
    await play({});
    const ran = [];
    for (const pass of ['last', 'scene', 'overlay', undefined, 'camera', 'rows'])
      view.onDraw(() => ran.push(pass ?? 'default'), pass);
    while (ran.length === 0) await new Promise(requestAnimationFrame);
    return ran.slice(0, 6);
  });
  expect(order).toEqual(['rows', 'camera', 'scene', 'default', 'overlay', 'last']);
});

test('the ground and the row under the pointer are found, with a mesh or without', async ({ range }) => {
  const points = await range.evaluate(async () => {
    await play({
      createView: (view) =>
        kit.addMeshes(view, 'gunners', () => new three.Mesh(new three.BoxGeometry(1, 8, 1))),
    });
    return [
      { x: 6, y: 0.5, z: -4 },
      { x: 5, y: 3.5, z: 2 },
      { x: -3, z: 3 },
    ].map((place) => view.toScreen(place));
  });
  const under = async ({ x, y }) => {
    await range.mouse.move(x, y);
    return range.evaluate(() => ({
      target: view.rowAt('targets')?.x,
      gunner: view.rowAt('gunners')?.x,
      ground: view.groundAt().toArray(),
    }));
  };
  expect(await under(points[0])).toMatchObject({ target: 6, gunner: undefined });
  expect(await under(points[1])).toMatchObject({ gunner: 5 });
  expect(await under(points[2])).toEqual({ ground: [-3, 0, 3].map((value) => expect.closeTo(value, 0.5)) });
  expect(
    await range.evaluate(
      (at) => ({
        filtered: view.rowAt('targets', { at, where: ({ x }) => x < 6 })?.x,
        wide: view.rowAt('targets', { at, radius: 12, where: ({ x }) => x < 6 })?.x,
        sky: view.groundAt({ x: 0, y: -5000 }),
        behind: view.toScreen({ y: 100, z: 100 }),
      }),
      points[0],
    ),
  ).toEqual({ wide: 0 });
});

test('shots that share a material cost the GPU nothing after the first, and their own parts are freed', async ({
  range,
}) => {
  await range.evaluate(async () => {
    window.calls = { linkProgram: 0, createTexture: 0, createBuffer: 0, deleteBuffer: 0 };
    for (const name in calls) {
      const original = WebGL2RenderingContext.prototype[name];
      WebGL2RenderingContext.prototype[name] = function (object) {
        calls[name]++;
        return original.call(this, object);
      };
    }
    const map = Object.assign(new three.DataTexture(new Uint8Array(4), 1, 1), { needsUpdate: true });
    const material = new three.MeshBasicMaterial({ map });
    await play({ controls });
    window.made = 0;
    kit.addMeshes(
      view,
      'shots',
      () => (made++, new three.InstancedMesh(new three.BoxGeometry(), material, 2)),
    );
  });
  const after = async (from: number, to: number) => {
    for (let fired = from; fired <= to; fired++) {
      await range.keyboard.press('Space');
      await expectGunner(range, { fired });
      await range.keyboard.down('KeyC');
      await expectGunner(range, { crouch: true });
      await range.keyboard.up('KeyC');
      await expectGunner(range, { crouch: false });
    }
    return range.evaluate(() => ({ ...calls, made, buffers: calls.createBuffer - calls.deleteBuffer }));
  };
  const first = await after(1, 1);
  const third = await after(2, 3);
  const sixth = await after(4, 6);
  expect(sixth).toMatchObject({
    made: 6,
    linkProgram: first.linkProgram,
    createTexture: first.createTexture,
    buffers: third.buffers,
  });
  expect(sixth.createBuffer).toBeGreaterThan(third.createBuffer);
});

test('a command is pending until it lands, throws on a bad value, and is lost once the match is left', async ({
  range,
}) => {
  const pending = await range.evaluate(async () => {
    await play({});
    view.send('raise', { x: 3 * 65536 });
    return view.pendingCommands;
  });
  expect(pending).toEqual([{ type: 'raise', x: 3 * 65536 }]);
  await expect
    .poll(() => range.evaluate(() => view.rows('targets').map(({ x }) => x)))
    .toEqual([-6, 0, 6, 3]);
  expect(await range.evaluate(() => view.pendingCommands)).toEqual([]);
  await expect(range.evaluate(() => view.send('raise', { x: 1.5 }))).rejects.toThrow('1.5 is not an integer');
  const lost = await range.evaluate(() => {
    const heard = [];
    view.onCommandLost((command) => heard.push(command));
    client.close();
    view.send('raise', { x: 0 });
    return heard;
  });
  expect(lost).toEqual([{ type: 'raise', x: 0 }]);
});
