// What the front page keeps, shows and says. These tests go by roles and words, and not by the markup.
import { games } from '@lockstep-arena/shared/games/index.ts';
import { expect, test } from '../support/fixtures.ts';
import { expectInSight } from '../support/sight.ts';

const context = { viewport: { width: 640, height: 360 } };

const button = (page, name) => page.getByRole('button', { name, exact: true });
const nameField = (page) => page.getByRole('textbox', { name: 'Your name' });
const codeField = (page) => page.getByRole('textbox', { name: 'Room code' });
const soundBox = (page) => page.getByRole('checkbox', { name: 'Sound' });

test.use({ paints: false });

test("what is typed or chosen outlasts a reload, and no tab erases another's settings", async ({ room }) => {
  const player = await room.open({ context });
  const { page } = player;
  const other = await page.context().newPage();
  await other.goto(`${room.url}?quality=low`);
  await page.goto(`${room.url}?quality=low&name=Linked`);
  await nameField(page).fill('Wanda');
  await page.reload();
  await expect(nameField(page)).toHaveValue('Wanda');

  await page.getByRole('radio').last().click();
  await codeField(page).fill('ABC');
  await page.reload();
  await expect(codeField(page)).toHaveValue('ABC');
  await expect(page.getByRole('radio').last()).toBeChecked();

  await test.step('the tab that was opened earlier plays, and turns the sound off', async () => {
    await button(other, 'Offline practice').click();
    await button(other, 'Menu').click();
    await soundBox(other).uncheck();
    await other.close();
    await nameField(page).press('End');
    await page.keyboard.type(' S');
    await page.goto(`${room.url}?quality=low&offline=1`);
    await button(page, 'Menu').click();
    await expect(nameField(page)).toHaveValue('Wanda S');
    await expect(soundBox(page)).not.toBeChecked();
  });

  await test.step('a name that is being typed in a match', async () => {
    await nameField(page).fill('Vic');
    await page.reload();
    await button(page, 'Menu').click();
    await expect(nameField(page)).toHaveValue('Vic');
  });
});

test("a tab that only plays does not write its old name over another tab's new one", async ({ room }) => {
  const { page } = await room.open({ context });
  const other = await page.context().newPage();
  for (const each of [page, other]) await each.goto(`${room.url}?quality=low`);
  await nameField(other).fill('Wanda');
  await button(page, 'Offline practice').click();
  await other.reload();
  await expect(nameField(other)).toHaveValue('Wanda');
});

test('a wrong code is shown and can be put right, and a watch link makes no room', async ({ room }) => {
  const { page } = await room.open({ context });
  const refusal = page.getByText(`No room has this code: ${room.code}`);
  await page.goto(`${room.url}?quality=low&spectate=1&room=${room.code}`);
  await expect(refusal).toBeVisible();
  await button(page, 'Main menu').click();
  await expect(codeField(page)).toHaveValue(room.code);
  await button(page, 'Join').click();
  await expect(refusal).toBeVisible();
  await page.reload();
  await button(page, 'Main menu').click();
  await expect(codeField(page)).toHaveValue(room.code);

  await page.goto(`${room.url}?room=AB-C`);
  await expect(page.getByText("This link has 'AB-C'")).toBeVisible();
  await button(page, 'Main menu').click();
  await expect(codeField(page)).toHaveValue('AB-C');
});

test('on any screen on its side, the list of rooms is in sight and moves no button', async ({ room }) => {
  const { page } = await room.open();
  const rooms = [{ code: 'ABCD', gameId: games[0].id, players: 1, seats: 2 }];
  const sizes = [
    [1366, 650],
    [1280, 600],
    [1366, 560],
    [1920, 950],
    [800, 520],
    [640, 360],
  ];
  const places = [];
  let answer;
  const asked = new Promise((resolve) => (answer = resolve));
  await page.route('**/rooms', (route) => asked.then(() => route.fulfill({ json: { rooms } })));
  await page.goto(room.url);
  for (const [width, height] of sizes) {
    await page.setViewportSize({ width, height });
    places.push(await button(page, 'Quick play').boundingBox());
  }
  answer();
  for (const [index, [width, height]] of sizes.entries()) {
    await page.setViewportSize({ width, height });
    await expectInSight(page.getByRole('button', { name: '1 of 2 players' }), `at ${width} by ${height}`);
    expect(await button(page, 'Quick play').boundingBox()).toEqual(places[index]);
  }
});
