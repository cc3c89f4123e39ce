import type { Page } from '@playwright/test';
import { expect, expectGunner, test } from './fixtures.ts';

function playInFirstPerson(page: Page): Promise<void> {
  return page.evaluate(() => play({ controls, createView: (view) => firstPersonCamera(view, 'gunners') }));
}

test('where the lock is refused, a drag looks above the horizon, and the rules hear of it', async ({
  range,
}) => {
  await range.evaluate(() => {
    Element.prototype.requestPointerLock = () => Promise.reject(new DOMException('', 'SecurityError'));
  });
  await playInFirstPerson(range);
  await range.mouse.move(100, 200);
  await range.mouse.down();
  await range.mouse.move(200, 150);
  await range.mouse.up();
  await range.mouse.move(20, 20);
  await expect(range.getByText('Drag to look around')).toBeAttached();
  await range.keyboard.down('KeyW');
  await expectGunner(range, { aim: expect.closeTo(0.7), pitch: expect.closeTo(0.35), moveX: 1 });
  const height = await range.evaluate(() => view.camera.getWorldDirection(new three.Vector3()).y);
  expect(height).toBeCloseTo(Math.sin(0.35));
});

test('a view gives input of its own, beside the controls', async ({ range }) => {
  await range.evaluate(() =>
    play({ controls, createView: (view) => view.setInput({ moveX: -1, fire: true }) }),
  );
  await range.keyboard.down('KeyC');
  await expectGunner(range, { moveX: -1, crouch: true, fired: 1 });
});
