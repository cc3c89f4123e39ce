import { describe, expect, it } from 'vitest';
import { defineGame, int, list, text } from '../index.ts';
import { CommandCodec } from '../rules/command-codec.ts';
import { FakeNetwork } from '../testing/fake-network.ts';
import type { ShownText } from './room-options.ts';

const game = defineGame({
  id: 'signs',
  seats: 2,
  input: {},
  state: { count: int(0) },
  commands: { sign: { words: text(8), cell: int(0, 9) }, step: {} },
  step: (state, tick) => void (state.count += tick.commands.length),
});

/** The filter answers only when the test says so. */
function setUp() {
  const asked: (ShownText & { answer(shown: string): void })[] = [];
  const network = new FakeNetwork(game, {
    filterText: (_id, _member, shown) => new Promise((answer) => asked.push({ ...shown, answer })),
  });
  const ada = network.join({ name: 'Ada' });
  const declined: string[] = [];
  ada.client.events.on('declined', ({ code, text }) => declined.push(`${code} ${text}`));
  const frames = () => ada.client.recording()!.frames;
  async function answer(text: string, shown: string) {
    network.clock.pass(300);
    for (const each of asked) if (each.text === text) each.answer(shown);
    // Lets every promise that waits on the answer settle.
    for (let turn = 0; turn < 9; turn++) await undefined;
    network.clock.pass(300);
  }
  return {
    network,
    ada,
    asked,
    declined,
    answer,
    names: () => frames().flatMap(({ changes }) => changes.flatMap(({ name }) => name ?? [])),
    landed: () =>
      frames().flatMap(({ commands = [] }) => commands.map(({ packed }) => game.commandCodec.unpack(packed))),
  };
}

describe('a name', () => {
  it('is in no frame until the filter has passed it, at entry, in a rename or after a reload', async () => {
    const { network, ada, answer, declined, names } = setUp();
    await answer('Ada', 'Ada');
    ada.client.rename('Rude');
    await answer('Rude', '');
    ada.client.rename('Darn it');
    await answer('Darn it', '*** it');
    const { token } = network.join({ name: 'Foul' });
    await answer('Foul', '');
    network.join({ token, name: 'Vile' });
    await answer('Vile', '');
    expect(names()).toEqual(['Player', 'Ada', '*** it', 'Player']);
    expect(declined).toEqual(['NAME_BLOCKED Rude']);
  });

  it('that passes late undoes no newer one, and is not given to the next in the seat', async () => {
    const { network, ada, answer, names } = setUp();
    ada.client.rename('Queen');
    await answer('Queen', 'Queen');
    await answer('Ada', 'Ada');
    network.join({ name: 'Bob' }).client.close();
    network.clock.pass(300);
    network.join({ name: 'Cy' });
    await answer('Bob', 'Bob');
    expect(names()).toEqual(['Player', 'Queen', 'Player', 'Player']);
  });
});

describe("a command's text", () => {
  it('lands as the filter leaves it, once and in order, over a cut too', async () => {
    const { network, ada, asked, answer, declined, landed } = setUp();
    ada.client.sendCommand('sign', { words: 'ru\u0000de', cell: 1 });
    ada.client.sendCommand('step', {});
    ada.client.sendCommand('sign', { words: 'darn', cell: 2 });
    await answer('darn', '🙊'.repeat(20));
    expect(landed()).toEqual([]);
    expect(asked.at(-1)).toMatchObject({ kind: 'command', field: 'sign.words' });
    ada.wire.cut(500);
    network.clock.pass(2000);
    await answer('darn', '🙊'.repeat(20));
    await answer('rude', '');
    network.clock.pass(1000);
    expect(landed()).toEqual([
      { type: 'sign', words: '', cell: 1 },
      { type: 'step' },
      { type: 'sign', words: '🙊'.repeat(8), cell: 2 },
    ]);
    expect(declined).toEqual(['TEXT_BLOCKED rude']);
    expect(ada.client.pendingCommands).toEqual([]);
  });

  it('is stored as a list of code points is, so files that have one still open', () => {
    const asList = { sign: { words: list(int(0, 0x10ffff), 8), cell: int(0, 9) }, step: {} };
    const values = { words: [72, 0x1f333], cell: 3 };
    const packed = new CommandCodec(asList).pack('sign', values);
    expect(JSON.stringify(game.commands)).toBe(JSON.stringify(asList));
    expect(game.commandCodec.unpack(packed).words).toBe('H🌳');
    for (const words of ['H🌳', values.words])
      expect(game.commandCodec.pack('sign', { ...values, words })).toEqual(packed);
    expect(() => game.commandCodec.pack('sign', { words: 'ninechars', cell: 0 })).toThrow('sign.words');
  });
});
