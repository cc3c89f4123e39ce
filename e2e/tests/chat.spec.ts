import { MAX_CHAT_LENGTH } from '../../shared/src/protocol/chat.ts';
import { expect, test, until } from '../support/fixtures.ts';
import { NodeClient } from '../support/node-client.ts';

const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
const GAMEPAD = { A: 0, Back: 8, right: 15 };

const lines = ({ page }) => page.locator('#chat-log p');
const button = ({ page }, name) => page.getByRole('button', { name, exact: true });

async function say({ page }, text) {
  await page.keyboard.press('Enter');
  await page.keyboard.insertText(text);
  await page.keyboard.press('Enter');
}

/** Stands in for the Gamepad API, and holds a button until the page has read it. */
async function press({ page }, index) {
  for (const held of [index, -1]) {
    await page.evaluate((held) => {
      const buttons = Array.from({ length: 17 }, (_, each) => ({ pressed: each === held }));
      return new Promise((resolve) => {
        navigator.getGamepads = () => (resolve(true), [{ mapping: 'standard', axes: [], buttons }]);
      });
    }, held);
  }
}

/** Every input that frames have carried for a seat, oldest first. */
function inputsOf(node, seat) {
  const inputs = node.client.recording().frames.flatMap((frame) => frame.inputs);
  return inputs.filter((input) => input.seat === seat).map(({ packed }) => packed);
}

test.use({ paints: false });

test('opening the chat lets go of held keys, and neither typing nor a gamepad in it moves the player', async ({
  room,
}) => {
  const player = await room.join({ link: { name: 'Al' } });
  const { keyboard } = player.page;
  const node = await room.node();
  await until(() => node.client.status === 'playing', 'Node to watch');
  const held = () => node.client.playback.match.game.inputCodec.unpack(inputsOf(node, 0).at(-1) ?? 0);
  test.skip(!('moveX' in held()), 'The first game has no moveX.');
  await keyboard.down('KeyD');
  await until(() => held().moveX !== 0, 'the key to arrive');
  await keyboard.press('KeyT');
  await until(() => held().moveX === 0, 'the key to be let go');
  await keyboard.up('KeyD');
  const countBefore = inputsOf(node, 0).length;

  await keyboard.type('wasd men ');
  const session = await player.page.context().newCDPSession(player.page);
  await session.send('Input.imeSetComposition', { text: 'にほん', selectionStart: 3, selectionEnd: 3 });
  for (const key of ['Enter', 'Escape'])
    await session.send('Input.dispatchKeyEvent', {
      type: 'keyDown',
      key,
      code: key,
      windowsVirtualKeyCode: 229,
    });
  await session.send('Input.insertText', { text: '日本' });
  await keyboard.press('Enter');
  await expect(lines(player)).toHaveText(['Al: wasd men 日本']);
  await expect(player.page.locator('#sound')).toBeChecked();

  for (const index of [GAMEPAD.Back, GAMEPAD.right, GAMEPAD.A]) await press(player, index);
  await expect(lines(player).last()).toHaveText('Al: Help!');
  await player.waitFrames(5);
  expect(inputsOf(node, 0).slice(countBefore).filter(Boolean)).toEqual([]);
});

test('lines sent as the connection fails arrive once or come back, and those of others arrive', async ({
  room,
  tcpProxy,
}) => {
  const al = await room.join({ url: tcpProxy.url, link: { name: 'Al' } });
  const { page } = al;
  const [box, said] = [page.getByLabel('Message'), page.getByRole('log').getByText(/^(Al|Bo): /)];
  const bo = new NodeClient(room.url, room.code, false);
  const heard = [];
  bo.client.events.on('chat', ({ text }) => heard.push(text));
  try {
    bo.client.rename('Bo');
    await until(() => bo.client.playback?.names.includes('Bo'), 'Bo to join');
    await al.waitFrames(15);
    tcpProxy.swallow();
    // In one go, before the page can notice the silence. Two are more than the rate allows.
    await box.evaluate((field) => {
      for (const text of '1234567') {
        field.value = text;
        field.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter' }));
      }
    });
    bo.client.sendChat('Are you there?', 'everyone');
    await until(() => heard.length > 0, 'the line to be passed on');
    tcpProxy.cut();
    tcpProxy.restore();
    await expect(said).toHaveText(['Bo: Are you there?', ...[...'12345'].map((text) => `Al: ${text}`)]);
    await expect(box).toHaveValue('6');
    await button(al, 'Chat').click();
    expect(heard).toEqual(['Are you there?', ...'12345']);
    await box.press('Enter');
    await expect(box).toHaveValue('7');
    await page.reload();
    await expect(box).toHaveValue('7');
  } finally {
    bo.close();
  }
});

test('text stays text, limits are gentle, and a mute outlasts a rename and a reload', async ({ room }) => {
  const al = await room.join({ link: { name: 'Al' } });
  const bo = await room.join({ link: { name: '<i>Bo</i>' }, context: PHONE });
  // A page's first draws can stall it into a reconnect, and it cannot write meanwhile.
  for (const player of [bo, al]) await player.waitFrames(15);

  await test.step('markup, right-to-left text, emoji and a long paste', async () => {
    for (const [typed, shown = typed] of [
      ['<img src=x onerror=a()> &amp;'],
      ['\u202eשלום 👩‍👩‍👧', 'שלום 👩‍👩‍👧'],
      [`!${'🇧🇷'.repeat(1250)}`, `!${'🇧🇷'.repeat(MAX_CHAT_LENGTH / 2 - 1)}`],
    ]) {
      await say(al, typed);
      await expect(lines(bo).last()).toHaveText(`Al: ${shown}`);
    }
    await expect(bo.page.locator('img')).toHaveCount(0);
    const [peek, toolbar] = [bo.page.locator('#chat-peek'), await bo.page.locator('#toolbar').boundingBox()];
    await expect(peek).toBeInViewport({ ratio: 1 });
    expect(toolbar.y + toolbar.height).toBeLessThan(50);
  });

  await test.step('a quick phrase by touch', async () => {
    await button(bo, 'Chat').tap();
    await expect(bo.page.locator('#chat-text')).not.toBeFocused();
    await button(bo, 'Thanks').tap();
    await expect(lines(al).last()).toHaveText('<i>Bo</i>: Thanks');
  });

  await test.step('a line that comes too fast goes back into the box', async () => {
    await al.page.evaluate(() => {
      for (let count = 0; count < 8; count++) {
        document.querySelector('#chat-text').value = 'again';
        document.querySelector('#chat-send').click();
      }
    });
    await expect(al.page.locator('#chat-log .note')).toHaveCount(1);
    await expect(al.page.locator('#chat-text')).toHaveValue('again');
    await al.playing();
  });

  await test.step('a mute', async () => {
    await button(al, 'Chat').click();
    await button(al, 'Mute \u2068<i>Bo</i>\u2069').click();
    await expect(lines(al).filter({ hasText: 'Thanks' })).toHaveCount(0);
    await room.enter(al, { link: { name: 'Al' } });
    await room.enter(bo, { link: { name: 'Cy' } });
    await say(bo, 'Me again');
    await button(al, 'Chat').click();
    await expect(button(al, 'Unmute \u2068Cy\u2069')).toBeVisible();
    await expect(lines(al)).toHaveCount(0);
    await button(al, 'Unmute \u2068Cy\u2069').click();
    await say(bo, 'Hello');
    await expect(lines(al)).toHaveText(['Cy: Hello']);
  });
});
