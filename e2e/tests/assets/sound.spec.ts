import { expect, test } from './fixtures.ts';

/** Runs in the page. `levels()` is then the peak on each side of what reaches the speakers. */
function listenIn() {
  const { connect } = AudioNode.prototype;
  window.levels = () => undefined;
  AudioNode.prototype.connect = function (target, ...rest) {
    if (target instanceof AudioDestinationNode) {
      window.startedIn = window.event?.type;
      const splitter = connect.call(this, new ChannelSplitterNode(this.context, { numberOfOutputs: 2 }));
      const sides = [0, 1].map((side) => connect.call(splitter, new AnalyserNode(this.context), side));
      window.output = this;
      window.levels = () =>
        sides.map((side) => {
          const samples = new Float32Array(side.fftSize);
          side.getFloatTimeDomainData(samples);
          return Math.round(100 * Math.max(...samples));
        });
    }
    return connect.call(this, target, ...rest);
  };
}

const heardIn = (page) =>
  expect.poll(
    async () => {
      const [left, right] = (await page.evaluate(() => levels())) ?? [];
      if (!(left + right > 0)) return 'nothing';
      return left > 2 * right ? 'left' : right > 2 * left ? 'right' : 'middle';
    },
    { intervals: [50] },
  );

test('a loop follows its place and stops, and music ends with the view', async ({ range }) => {
  await range.evaluate(listenIn);
  await range.keyboard.press('KeyQ');
  await range.evaluate(() => {
    window.place = { x: view.focus.x - 14, z: view.focus.z };
    window.loop = assets.sound('assets/bang.wav').loop({ place: () => place });
  });
  await heardIn(range).toBe('left');
  await range.evaluate(() => (place.x += 28));
  await heardIn(range).toBe('right');
  await range.evaluate(() => loop.stop());
  await heardIn(range).toBe('nothing');
  await range.evaluate(() => assets.music(assets.sound('assets/bang.wav')));
  await heardIn(range).toBe('middle');
  await range.evaluate(() => mounted.dispose());
  await heardIn(range).toBe('nothing');
});

test("audio starts inside a gesture, follows the menu's mute and volume, and the volume is kept", async ({
  room,
}) => {
  const player = await room.open();
  const { page } = player;
  await page.addInitScript(listenIn);
  // As Safari does. Playwright's own calls pass for gestures in Chromium.
  await page.addInitScript(() => Object.defineProperty(navigator, 'userActivation', {}));
  await room.enter(player);
  expect(await page.evaluate(() => window.output)).toBeUndefined();
  await page.locator('#options-toggle').click();
  expect(await page.evaluate(() => startedIn)).toBe('pointerup');

  await page.evaluate(() => {
    const tone = new OscillatorNode(output.context);
    tone.connect(output);
    tone.start();
  });
  const gain = () => expect.poll(() => page.evaluate(() => output.gain.value));
  await page.getByLabel('Volume').fill('0.5');
  await gain().toBeCloseTo(0.25);
  await page.locator('#sound').click();
  await heardIn(page).toBe('nothing');
  await page.keyboard.press('KeyM');
  await gain().toBeCloseTo(0.25);

  await page.evaluate(() => output.context.suspend());
  await page.keyboard.press('KeyQ');
  await expect.poll(() => page.evaluate(() => output.context.state)).toBe('running');
  await room.enter(player);
  await expect(page.locator('#volume')).toHaveValue('0.5');
});
