import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { SEAT_CHANGES } from '../rules/frame.ts';
import { makeTestGame, testGame } from '../testing/test-game.ts';
import { DecodeError } from './bytes.ts';
import { decodeFrames, encodeFrame } from './frame-codec.ts';
import { decodeServerMessage, encodeMessage } from './messages.ts';
import { decodeClientMessage } from './read-client.ts';
import { cleanName, cutTo, MAX_NAME_LENGTH, uniqueName } from './names.ts';
import { parseRoomCode } from './room-code.ts';

describe('frames', () => {
  test('any run of frames survives the wire, with up to 32 seats', () => {
    const game = makeTestGame({ seats: 32 });
    const seat = fc.nat(31);
    const bySeat = (item) =>
      fc
        .uniqueArray(item, { selector: (each) => each.seat, size: 'medium' })
        .map((items) => items.toSorted((a, b) => a.seat - b.seat));
    const change = fc
      .tuple(seat, fc.constantFrom(...SEAT_CHANGES), fc.option(fc.integer({ min: 1 }), { nil: undefined }))
      .map(([seat, kind, person]) =>
        kind === 'join' ? { seat, kind, name: 'Zoë 🐙', person } : { seat, kind },
      );
    const input = fc.record({ seat, packed: fc.nat(game.inputCodec.valueCount - 1), sequence: fc.nat(255) });
    const frame = fc.record({ number: fc.nat(), changes: bySeat(change), inputs: bySeat(input) });
    const check = (frames) => {
      expect(decodeFrames(game, Buffer.concat(frames.map((each) => encodeFrame(game, each))))).toEqual(
        frames,
      );
    };
    fc.assert(fc.property(fc.array(frame, { maxLength: 3 }), check), { numRuns: 200 });
  });

  test.each([0, 2 ** 31])('a join of person %i is refused', (person) => {
    const bytes = encodeFrame(testGame, {
      number: 1,
      changes: [{ seat: 0, kind: 'join', person }],
      inputs: [],
    });
    expect(() => decodeFrames(testGame, bytes)).toThrow('impossible seat change');
  });

  test('a frame in which nothing changed is its number and one byte', () => {
    expect(encodeFrame(testGame, { number: 1000, changes: [], inputs: [] })).toHaveLength(3);
  });
});

describe('messages', () => {
  test.each([
    { type: 'input', sequence: 255, newestFrame: 70_000, packed: 2 ** 48 - 1 },
    { type: 'input', sequence: 0, newestFrame: 0, packed: 0 },
    { type: 'checksums', roundTripMs: 80, firstFrame: 9, checksums: [0, 0xffffffff] },
    { type: 'resend', afterFrame: 3 },
    { type: 'command', number: 300, packed: Uint8Array.of(0, 9) },
    { type: 'receipt', byteCount: 2048 },
  ])('%j survives the way up', (message) =>
    expect(decodeClientMessage(encodeMessage(message))).toEqual(message),
  );

  test.each([
    { type: 'status', verifiedFrame: 300, roundTripsMs: [0, 450] },
    { type: 'state', frame: 9, byteCount: 5000, names: ['Ada', ''] },
    { type: 'tally', series: 2, count: 300, frame: 70_000 },
    { type: 'piece', bytes: Uint8Array.of(0, 255) },
    { type: 'problem', code: 'FROM_THE_FUTURE', detail: 'Hello.' },
  ])('%j survives the way down', (message) =>
    expect(decodeServerMessage(encodeMessage(message))).toEqual(message),
  );

  test('any bytes give a message or a DecodeError', () => {
    const packets = fc
      .tuple(fc.nat(8), fc.uint8Array({ maxLength: 30 }))
      .map(([tag, rest]) => Uint8Array.of(tag, ...rest));
    const check = (packet, decode) => {
      try {
        expect(decode(packet).type).toBeTypeOf('string');
      } catch (error) {
        expect(error).toBeInstanceOf(DecodeError);
      }
    };
    fc.assert(fc.property(packets, fc.constantFrom(decodeClientMessage, decodeServerMessage), check), {
      numRuns: 3000,
    });
  });
});

test.each([
  ['  Ada \n Byron ', 'Ada Byron'],
  ['<b>x</b>', '<b>x</b>'],
  ['مرحبا 👩‍🚀', 'مرحبا 👩‍🚀'],
  ['\u202eevil\u0000', 'evil'],
  ['', 'Player'],
  ['🐙'.repeat(2500), '🐙'.repeat(MAX_NAME_LENGTH)],
])('name %#: shown as typed, less what cannot be shown, and cut to length', (typed, shown) =>
  expect(cleanName(typed)).toBe(shown),
);

test.each(['🇧🇷', '👨‍👩‍👧‍👦', '👍🏽', '1️⃣', '🏴󠁧󠁢󠁳󠁣󠁴󠁿', 'e\u0301\u0323', '\u1112\u1161\u11ab', 'कि', '𠮷'])(
  'text of %s is cut between signs, at every length',
  (sign) => {
    const size = [...sign].length;
    for (let length = 0; length <= 4 * size; length++)
      expect(cutTo(length, sign.repeat(3))).toBe(sign.repeat(Math.min(3, Math.floor(length / size))));
  },
);

test('a name keeps a sign whole or drops it, also to make room for its number', () => {
  const [watchman, tower] = ['Night watchman 🇧🇷', `e${'\u0301'.repeat(18)}`];
  expect(cleanName('Keeper of the gate 🇧🇷')).toBe('Keeper of the gate');
  expect(uniqueName(watchman, [watchman])).toBe('Night watchman (2)');
  expect(uniqueName(tower, [tower])).toBe('Player (2)');
});

test.each([
  'AB12',
  'ab12',
  ' a b 1 2\n',
  'ａｂ１２',
  'http://192.168.0.7:3000/?name=x&room=ab12#top',
  'Join me! example.com/play/?room=AB12 now',
])('%j is the room AB12', (typed) => expect(parseRoomCode(typed)).toBe('AB12'));

test.each(['', 'abc', 'a'.repeat(21), 'ab/12', 'http://example.com/'])('%j is no room code', (typed) =>
  expect(parseRoomCode(typed)).toBeUndefined(),
);
