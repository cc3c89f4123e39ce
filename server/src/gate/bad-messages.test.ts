import { Random } from '../../../shared/src/math/random.ts';
import { ByteWriter } from '../../../shared/src/protocol/bytes.ts';
import { type ClientMessage, encodeMessage } from '../../../shared/src/protocol/messages.ts';
import { PACKET_EVENT } from '../../../shared/src/protocol/socket-parser.ts';
import { describe, expect } from 'vitest';
import type { RawClient } from '../testing/raw-client.ts';
import { makeHello } from '../testing/socket-player.ts';
import { TEST_RULEBOOK } from '../testing/test-rules.ts';
import { expectUnbroken, it, until } from '../testing/test-server.ts';

const FUZZ_SEED = 20;
const FUZZ_CONNECTIONS = 300;

const hello = makeHello(TEST_RULEBOOK);
const asJson = (value: unknown): Uint8Array => new ByteWriter().byte(0).json(value).finish();

const BAD_SENDS: Record<string, (client: RawClient) => unknown> = {
  'no argument': ({ socket }) => socket.emit(PACKET_EVENT),
  'an object for the bytes': ({ socket }) => socket.emit(PACKET_EVENT, hello),
  'a number for a callback': ({ socket }) => socket.emit(PACKET_EVENT, encodeMessage(hello), 7),
  'a callback': ({ socket }) => socket.emit(PACKET_EVENT, encodeMessage(hello), () => {}),
  'an unknown event': ({ socket }) => socket.emit('error', 'boo'),
  'text that is no event': ({ socket }) => socket.io.engine.write('2{"'),
  'a second request to connect': ({ socket }) => socket.io.engine.write('0/other,'),
  'no bytes': (client) => client.send(new Uint8Array()),
  'a missing field': (client) => client.send(asJson({ type: 'resend' })),
  'an extra field': (client) => client.send(asJson({ type: 'leave', seat: 0 })),
  'a mistyped field': (client) => client.send(asJson({ type: 'repair', atLeastFrame: '1' })),
  'an impossible input': (client) =>
    client.send({ type: 'input', sequence: 0, newestFrame: 0, packed: 2 ** 40 }),
};

const MESSAGES: ClientMessage[] = [
  { ...hello, resume: { matchId: 'gone', frame: 1 } },
  { ...hello, roomCode: undefined, choices: { speed: '1' } },
  { type: 'input', sequence: 1, newestFrame: 1, packed: 999 },
  { type: 'checksums', roundTripMs: 20, firstFrame: 1, checksums: [1, 2, 3] },
  { type: 'resend', afterFrame: 1 },
  { type: 'repair', atLeastFrame: 1 },
  { type: 'leave' },
];
const ODD_VALUES: unknown[] = [
  undefined,
  null,
  -1,
  0.5,
  2 ** 53,
  '',
  'constructor',
  true,
  [],
  { speed: 'NaN' },
  { toString: '1' },
];

function fuzzedPacket(random: Random): Uint8Array {
  const message = random.pick(MESSAGES);
  const bytes = encodeMessage(message);
  const at = random.between(0, bytes.length - 1);
  return random.pick([
    bytes,
    bytes.slice(0, at),
    bytes.with(at, random.between(0, 255)),
    Uint8Array.of(...bytes, random.between(0, 255)),
    asJson({ ...message, [random.pick(Object.keys(message))]: random.pick(ODD_VALUES) }),
  ]);
}

describe.concurrent('a bad message', () => {
  it.for(['websocket', 'polling'])(
    'gets a named error over %s, and the room plays on',
    async (transport, { server }) => {
      await server.start();
      const player = await server.join();
      const answers = Object.entries(BAD_SENDS).flatMap(([name, send]) =>
        [false, true].map(async (isInRoom) => {
          const options = { transports: [transport] };
          const client = await (isInRoom
            ? server.enter({ spectate: true }, options)
            : server.connect(options));
          send(client);
          expect(await client.ended, name).toBe('BAD_MESSAGE');
        }),
      );
      await Promise.all(answers);
      await expectUnbroken(player);
    },
  );

  it("leaves a room's frames unbroken, in a seeded fuzz of every message", async ({ server }) => {
    await server.start({ REFEREE: 'on' });
    const player = await server.join();
    const random = Random.fromSeed(FUZZ_SEED);
    const codes = new Set<string | undefined>();
    for (let left = FUZZ_CONNECTIONS; left > 0; left--) {
      const client = await server.connect();
      // Two in three are let into the room first, to play or to watch.
      if (left % 3 > 0) client.send({ ...hello, spectate: left % 3 === 1 });
      for (let sent = 0; sent < 4; sent++) client.send(fuzzedPacket(random));
      client.send(new Uint8Array());
      codes.add(await client.ended);
    }
    const { frame } = player;
    await until(() => player.client.reporter.verifiedFrame > frame);
    await expectUnbroken(player);
    expect(codes).toContain('BAD_MESSAGE');
    expect(codes).toContain('MATCH_GONE');
    expect(codes).not.toContain('RELAY_FAULT');
  });
});
