import type { Page } from '@playwright/test';
import { expect, expectGunner, test } from './fixtures.ts';

/** Inputs arrive in order, so once a crouch has come and gone, so has any shot before it. */
async function expectFired(page: Page, fired: number): Promise<void> {
  await page.keyboard.down('KeyC');
  await expectGunner(page, { crouch: true });
  await page.keyboard.up('KeyC');
  await expectGunner(page, { crouch: false, fired });
}

test('HUD elements take clicks and touches, and the game keeps its keys', async ({ range }) => {
  await range.evaluate(async () => {
    await play({ controls });
    window.clicks = [];
    view.hud.innerHTML = '<button>Buy</button><div>Sell</div><input type="checkbox"><input type="text">';
    view.hud.children[1].style.cssText =
      'pointer-events: auto; position: absolute; right: 20px; bottom: 40px';
    view.hud.addEventListener('click', ({ target }) => clicks.push(target.localName));
    view.listen('pointerdown', () => clicks.push('game'));
  });
  await range.getByText('Buy').click();
  await range.keyboard.press('Space');
  await expectFired(range, 1);
  await range.getByText('Sell').click();
  await range.getByRole('checkbox').click();
  await range.keyboard.press('Space');
  await expectFired(range, 2);
  await expect(range.getByRole('checkbox')).toBeChecked();

  await range.getByRole('textbox').click();
  await range.keyboard.type('a c');
  await expect(range.getByRole('textbox')).toHaveValue('a c');
  await range.mouse.click(240, 100);
  await expectFired(range, 3);

  await range.touchscreen.tap(240, 100);
  await expect(range.locator('[data-stick=aim]')).toBeVisible();
  await range.getByText('Buy').tap();
  await range.getByText('Sell').tap();
  await expect
    .poll(() => range.evaluate(() => clicks.join(' ')))
    .toBe('button div input input game game button div');
  await expectFired(range, 3);

  await range.keyboard.press('Tab');
  await range.getByText('Buy').press('Space');
  await expectFired(range, 3);
  expect(await range.evaluate(() => clicks.slice(8))).toEqual(['button']);
});

for (const [key, other] of [
  ['ControlLeft', 'AltLeft'],
  ['AltLeft', 'ControlLeft'],
]) {
  test(`${key} can be a game's key, and then ${other} is still the browser's`, async ({ range }) => {
    await range.evaluate(async (code) => {
      controls.buttons.crouch.keys = [code];
      await play({ controls });
      window.taken = [];
      addEventListener('keydown', (event) => event.defaultPrevented && taken.push(event.code));
    }, key);
    await range.keyboard.press(`${other}+KeyA`);
    await range.keyboard.down(key);
    await range.keyboard.down('KeyD');
    await range.keyboard.press('Space');
    await expectGunner(range, { crouch: true, moveX: 1, fired: 1 });
    await range.keyboard.up(key);
    await expectGunner(range, { crouch: false, moveX: 1 });
    expect(await range.evaluate(() => taken)).toEqual([key, 'KeyD', 'Space']);
  });
}

test('a key that can never work is named, and the others still work', async ({ range, errors }) => {
  await range.evaluate(() => {
    controls.buttons.fire.keys = ['f', 'Space'];
    return play({ controls });
  });
  await range.keyboard.press('Space');
  await expectGunner(range, { fired: 1 });
  expect(errors.splice(0)).toEqual(["range: the key 'f' of the button 'fire' can never work. Write 'KeyF'."]);
});

test('the cursor aims from the player and not from a shot', async ({ range }) => {
  const south = await range.evaluate(async () => {
    await play({ controls, players: 'gunners' });
    return view.toScreen({ x: 5, z: 5 });
  });
  await range.mouse.click(south.x, south.y);
  await expectGunner(range, { fired: 1, aim: expect.closeTo(Math.PI / 2, 1) });
  expect(await range.evaluate(() => view.focus.toArray())).toEqual([5, 0, 2]);
});

test('a view reads the intent, and sees each tap at one draw', async ({ range }) => {
  await range.evaluate(async () => {
    await play({ controls });
    window.taps = 0;
    view.onDraw(() => (taps += view.intent.tapped.fire));
  });
  await range.keyboard.press('Space');
  await range.keyboard.down('KeyA');
  await expectGunner(range, { moveX: -1 });
  expect(await range.evaluate(() => ({ taps, ...view.intent }))).toMatchObject({
    taps: 1,
    move: { x: -1, z: 0 },
  });
});

test('a game with no controls has no sticks or help, and hears pointers and keys itself', async ({
  range,
}) => {
  await range.evaluate(async () => {
    await play({});
    window.heard = [];
    view.hud.append(kit.element('button', '', 'Build'));
    for (const type of ['pointerdown', 'pointerup', 'wheel', 'keydown']) {
      view.listen(type, (event) => heard.push(`${type} ${event.pointerType ?? event.code ?? ''}`.trim()));
    }
  });
  const drag = async (from: number, to: number): Promise<void> => {
    await range.mouse.move(from, from);
    await range.mouse.down();
    await range.mouse.move(to, to);
    await range.mouse.up();
  };
  await drag(10, 200);
  await drag(200, 10);
  await range.keyboard.press('KeyW');
  await range.touchscreen.tap(60, 220);
  expect(await range.evaluate(() => [view.device, view.pointer])).toEqual(['touch', { x: 60, y: 220 }]);
  await expect(range.locator('.touch-zone, .touch-button, .controls-help')).toHaveCount(0);
  await range.mouse.move(200, 200);
  await range.mouse.wheel(0, 50);
  await expect
    .poll(() => range.evaluate(() => heard))
    .toEqual([
      'pointerdown mouse',
      'pointerup mouse',
      'keydown KeyW',
      'pointerdown touch',
      'pointerup touch',
      'wheel',
    ]);
});

test('a view hears each gamepad press once, with no buttons declared', async ({ range }) => {
  const heard = await range.evaluate(async () => {
    await play({});
    const presses = [];
    view.onGamepad((press) => presses.push(press));
    // No browser can be given a real gamepad from outside. Each poll gets the next of these: a tilt, and buttons.
    const readings = [[0, 9], [0, 9], [1], [0.5], [1], [0], [-1], [0, 12], [0, 0]];
    await new Promise((resolve) => {
      navigator.getGamepads = () => {
        const [x, ...down] = readings.shift() ?? (resolve(), [0]);
        const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: down.includes(index) }));
        return [{ mapping: 'standard', axes: [x, 0, 0, 0], buttons }];
      };
    });
    return [view.device, ...presses];
  });
  expect(heard).toEqual(['gamepad', 'Start', 'right', 'left', 'up', 'A']);
});
