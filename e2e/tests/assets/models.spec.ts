import { enginesToTest, until } from '../../support/fixtures.ts';
import { expect, test } from './fixtures.ts';

const MODELS = ['gunner.glb', 'outside.gltf', 'draco.glb', 'meshopt.glb', 'ktx2.glb'];

/** Runs in the page. It stands a model at x, stretched to twice its height by its clip. */
function show([name, x]) {
  const model = assets.model(`assets/${name}`, { height: 2 });
  const [figure, pose] = [new Figure(model), new Pose(view, model)];
  view.scene.add(figure.translateX(x));
  view.onDraw(() => (pose.clear(), pose.at('Walk', 1), figure.show(pose)));
}

/** Runs in the page. */
function showTexture([name, x]) {
  const material = new three.MeshBasicMaterial({ map: assets.texture(`assets/${name}`) });
  view.scene.add(new three.Mesh(new three.PlaneGeometry(2, 8), material).translateX(x));
}

const loaded = (page) => until(() => page.evaluate(() => assets.progress === 1), 'the files');
const colorAt = (page, x, y = 3.5) => page.evaluate((place) => colorAt(place), { x, y, z: 0 });
const fetched = (page) =>
  page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));

for (const engine of enginesToTest()) {
  test(`every format is drawn in ${engine}, under the page's policy and from a sub-path`, async ({
    room,
    siteUrl,
  }) => {
    const { tab } = await room.open({ engine });
    await tab.goto(siteUrl);
    await tab.evaluate(() => play({}));
    await tab.evaluate(() => {
      view.scene.add(new three.AmbientLight('white', 3));
      window.assets = addAssets(view, files);
    });
    const decoders = async () => [
      ...new Set((await fetched(tab)).flatMap((url) => /draco_|meshopt_|basis_/.exec(url) ?? [])),
    ];
    const decodersAfter = [[], [], ['draco_'], ['draco_', 'meshopt_'], ['draco_', 'meshopt_', 'basis_']];
    for (const [index, name] of MODELS.entries()) {
      await tab.evaluate(show, [name, 3 * index - 6]);
      await loaded(tab);
      expect(await tab.evaluate(() => assets.failures)).toEqual([]);
      expect(await colorAt(tab, 3 * index - 6), name).toBe('g');
      expect(await decoders(), `the decoders after ${name}`).toEqual(decodersAfter[index]);
    }
    for (const [name, x] of [
      ['green.ktx2', -9],
      ['Textures/green tile.png', 9],
    ]) {
      await tab.evaluate(showTexture, [name, x]);
      await loaded(tab);
      expect(await colorAt(tab, x), name).toBe('g');
    }
    expect(
      (await fetched(tab)).filter((url) => !url.startsWith(siteUrl) && !url.startsWith('blob:')),
    ).toEqual([]);
  });
}

test('the match goes on while a file loads once, and its GPU memory is freed with the view', async ({
  range,
}) => {
  let release;
  const isReleased = new Promise((resolve) => (release = resolve));
  await range.route(/gunner-/, (route) => isReleased.then(() => route.continue()));
  for (const x of [-3, 3]) await range.evaluate(show, ['gunner.glb', x]);
  const tick = await range.evaluate(() => view.tick);
  await expect.poll(() => range.evaluate(() => view.tick)).toBeGreaterThan(tick + 5);
  await expect(range.getByRole('progressbar')).toBeVisible();
  expect(await colorAt(range, 3, 1), 'the placeholder').toBe('rgb');
  release();
  await expect(range.getByRole('progressbar')).toBeHidden();
  expect(await colorAt(range, 3)).toBe('g');
  expect((await fetched(range)).filter((url) => url.includes('gunner-'))).toHaveLength(1);

  const memory = await range.evaluate(async () => {
    const { memory } = view.renderer.info;
    mounted.dispose();
    return memory;
  });
  expect(memory.geometries).toBe(0);
  // Three.js keeps one of its own, for lighting.
  expect(memory.textures).toBeLessThanOrEqual(1);
});

test('a missing or damaged file is named, and a placeholder stands in', async ({ range }) => {
  const answer = (pattern, change) =>
    range.route(pattern, async (route) =>
      route.fulfill({ body: change(await (await route.fetch()).body()) }),
    );
  await answer(/gunner-/, (bytes) => bytes.subarray(0, 100));
  await answer(/meshopt-.*glb/, () => '<!doctype html>');
  await answer(/draco-.*glb/, (bytes) => bytes.fill(7, bytes.indexOf('DRACO'), bytes.indexOf('DRACO') + 60));
  await answer(/ktx2-.*glb/, (bytes) => bytes.fill(7, bytes.indexOf('KTX 20'), bytes.indexOf('KTX 20') + 6));
  await answer(/green-.*ktx2/, (bytes) => bytes.subarray(0, 200));
  await answer(/bang-/, () => 'no sound');
  await range.route(/tile-/, (route) => route.fulfill({ status: 404 }));
  for (const [index, name] of [...MODELS, 'Gunner.glb'].entries())
    await range.evaluate(show, [name, 3 * index - 9]);
  await range.evaluate(showTexture, ['green.ktx2', 9]);
  await range.evaluate(() => void assets.sound('assets/bang.wav'));
  await loaded(range);

  await expect(range.getByRole('listitem')).toHaveCount(8);
  expect((await range.getByRole('listitem').allTextContents()).sort()).toEqual([
    expect.stringMatching(
      /^assets\/Gunner.glb is not among the game's files. They are: .*assets\/gunner.glb/,
    ),
    'assets/bang.wav is damaged, or is no sound that this browser can play.',
    expect.stringMatching(/^assets\/draco.glb could not be read \(\w/),
    expect.stringMatching(/^assets\/green.ktx2 is damaged/),
    expect.stringMatching(/^assets\/gunner.glb is cut short: it has 100 of its \d+ bytes.$/),
    'assets/ktx2.glb has a damaged picture: green.',
    'assets/meshopt.glb is damaged, or is not a glTF model. Export it again as .glb or .gltf.',
    'assets/outside.gltf needs assets/Textures/green tile.png, which could not be downloaded (the server answered 404).',
  ]);
  expect(await colorAt(range, -9, 1), 'a box').toBe('rgb');
  for (const x of [-6, 9]) {
    const colors = await Promise.all([2.6, 2.9, 3.2, 3.5, 3.8].map((y) => colorAt(range, x + 0.3, y)));
    expect(colors, `checks at ${x}`).toContain('rb');
  }
  await range.getByRole('button', { name: 'Close' }).click();
  await expect(range.getByRole('alert')).toBeHidden();
});

test('2,000 skinned copies, each with its own clip and phase, take one draw call', async ({ range }) => {
  await range.evaluate(() => {
    const crowd = addAnimatedCrowd(view, assets.model('assets/gunner.glb', { height: 2 }), 2000);
    const black = new three.Color('black');
    view.onDraw(() => {
      for (let copy = 0; copy < 2000; copy++) {
        // The last four stand in front.
        const place = 1999 - copy;
        crowd.moveTo(place < 4 ? { x: 4 * place - 6 } : { x: (copy % 50) - 25, z: -12 - copy / 50 });
        crowd.pose.at(place % 4 === 1 ? 'Idle' : 'Walk', place % 4 === 2 ? 0.1 : 1 - place / 2000);
        crowd.add(place === 3 ? black : undefined);
      }
    });
  });
  await loaded(range);
  const colorsAt = (y) => Promise.all([-6, -2, 2, 6].map((x) => colorAt(range, x, y)));
  expect(await colorsAt(1)).toEqual(['g', 'g', 'g', '']);
  expect(await colorsAt(3.8)).toEqual(['g', '', '', '']);
  expect(await range.evaluate(() => view.renderer.info.render)).toMatchObject({
    calls: 1,
    triangles: 2000 * 20,
  });
});

test("the manual's examples run", async ({ range }) => {
  await range.evaluate(() => {
    window.heardSeconds = [];
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function () {
      heardSeconds.push(this.buffer.duration);
      start.call(this);
    };
    addGunners(view);
    addGunfire(view);
  });
  const topOfGunner = () =>
    range.evaluate(() => [...view.meshes.values()][0]?.getObjectByName('Top')?.position.y);
  await expect.poll(topOfGunner).toBeLessThan(1.11);
  await range.keyboard.down('KeyD');
  await expect.poll(topOfGunner, { intervals: [50] }).toBeGreaterThan(1.5);
  await expect(range.locator('progress:visible')).toHaveCount(0);

  await range.evaluate(() => {
    window.mostDrawCalls = 0;
    view.onDraw(() => (mostDrawCalls = Math.max(mostDrawCalls, mounted.drawCalls)));
  });
  await range.keyboard.press('Space');
  await expect.poll(() => range.evaluate(() => heardSeconds)).toEqual([0.25]);
  // The gunner, the ring, the sparks and the glow.
  await expect.poll(() => range.evaluate(() => mostDrawCalls)).toBe(4);
});
