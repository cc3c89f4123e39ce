import { socketDial } from '../../../client/src/net/socket-dial.ts';
import { RelayConnection } from '../../../shared/src/lockstep/relay-connection.ts';
import { decodeServerMessage, type ServerMessage } from '../../../shared/src/protocol/messages.ts';
import { padding } from '../../../shared/src/testing/heavy-game.ts';
import { describe, expect, vi } from 'vitest';
import type { WebSocket } from 'ws';
import type { RawClient } from '../testing/raw-client.ts';
import { commandGame } from '../testing/test-rules.ts';
import { expectUnbroken, it, until } from '../testing/test-server.ts';

const from = (address: string): object => ({ extraHeaders: { 'X-Forwarded-For': address } });

function sendInputs(client: RawClient, count: number): void {
  for (let sent = 0; sent < count; sent++)
    client.send({ type: 'input', sequence: sent % 256, newestFrame: 0, packed: 1 });
}

describe.concurrent('the default limits', () => {
  it('let through ten seconds of a jittery stick at once', async ({ server }) => {
    await server.start();
    const client = await server.enter();
    sendInputs(client, 1200);
    client.send({ type: 'checksums', roundTripMs: 0, firstFrame: 1, checksums: [] });
    await until(() => client.count('status') + client.count('problem') > 0);
    expect(client.count('problem')).toBe(0);
  });

  it('let through the largest command, though it is over MAX_MESSAGE_BYTES', async ({ server }) => {
    await server.start();
    const player = await server.join({ gameId: commandGame.id });
    player.client.sendCommand('say', { mark: 1, padding: padding(2300) });
    await until(() => player.client.pendingCommands.length === 0);
    const landed = player.arrivals.flatMap(({ frame }) => frame.commands ?? []);
    expect(landed).toHaveLength(1);
    expect(landed[0].packed.length).toBeGreaterThan(9000);
    await expectUnbroken(player);
  });

  it('let one address open sixty rooms at once', async ({ server }) => {
    await server.start();
    await Promise.all(Array.from({ length: 60 }, (_, index) => server.enter({ roomCode: `ROOM${index}` })));
    expect(await server.metric('lockstep_rooms')).toBe(60);
  });
});

describe.concurrent('past a limit', () => {
  it('a flood of messages is refused', async ({ server }) => {
    await server.start({ MAX_MESSAGES_PER_SECOND: '10' });
    const client = await server.enter();
    sendInputs(client, 1000);
    expect(await client.ended).toBe('TOO_MANY_MESSAGES');
  });

  it.for([5000, 1_000_000])('a message of %i bytes is refused by name', async (size, { server }) => {
    await server.start();
    const heard: ServerMessage[] = [];
    const connection: RelayConnection = new RelayConnection(socketDial(server.url), {
      onOpen: () => connection.send(new Uint8Array(size)),
      // As a client does when it is given a problem.
      onPacket: (packet) => (heard.push(decodeServerMessage(packet)), connection.close()),
      onClose: () => {},
    });
    connection.poll(performance.now());
    await until(() => heard.length > 0);
    expect(heard).toMatchObject([{ type: 'problem', code: 'MESSAGE_TOO_BIG' }]);
  });

  it('a huge message over polling is refused by name, and not by hanging up', async ({ server }) => {
    await server.start();
    const client = await server.enter({}, { transports: ['polling'] });
    const failure = new Promise((resolve) => client.socket.on('disconnect', (_, cause) => resolve(cause)));
    client.send(new Uint8Array(1_000_000));
    expect(await failure).toMatchObject({ description: 413 });
    expect(await server.metric('lockstep_refusals_total{code="MESSAGE_TOO_BIG"}')).toBe(1);
  });

  it('a run of guesses at room codes is refused', async ({ server }) => {
    await server.start({ MAX_JOINS_PER_MINUTE: '1' });
    const guess = async (roomCode) => (await server.enter({ roomCode, mustExist: true })).ended;
    expect([await guess('AAAA'), await guess('BBBB')]).toEqual(['NO_SUCH_ROOM', 'TOO_MANY_JOINS']);
  });

  it.for(['repair', 'resend'] as const)('a run of %s requests is refused', async (type, { server }) => {
    await server.start({ REFEREE: type === 'repair' ? 'on' : 'off', MAX_STATE_REQUESTS_PER_MINUTE: '3' });
    const client = await server.enter();
    for (let sent = 0; sent < 5; sent++)
      client.send(type === 'repair' ? { type, atLeastFrame: 0 } : { type, afterFrame: 0 });
    expect(await client.ended).toBe('TOO_MANY_STATE_REQUESTS');
  });

  it.for([
    ['MAX_CONNECTIONS_PER_ADDRESS', 'TOO_MANY_CONNECTIONS'],
    ['MAX_CONNECTIONS', 'RELAY_FULL'],
    ['MAX_JOINS_PER_MINUTE', 'TOO_MANY_JOINS'],
    ['MAX_NEW_ROOMS_PER_MINUTE', 'TOO_MANY_NEW_ROOMS'],
    ['MAX_ROOMS', 'RELAY_FULL'],
  ])(
    'of %s, a newcomer is told %s, and whoever holds a seat gets back in',
    async ([name, code], { server }) => {
      server.hooks.admit = () => ({});
      await server.start({ [name]: '1' });
      const token = 'a'.repeat(32);
      await server.enter({ token });
      expect(await (await server.enter({ roomCode: 'SECOND' })).ended).toBe(code);
      // The relay has not yet noticed that the first connection is dead.
      expect((await server.enter({ token })).messages[0]).toMatchObject({
        type: 'welcome',
        seat: 0,
      });
    },
  );

  it("a seat's token lets in no spectator, and nobody to another room", async ({ server }) => {
    await server.start({ MAX_CONNECTIONS_PER_ADDRESS: '1' });
    const { token } = await server.join();
    for (const greeting of [{ spectate: true }, { roomCode: 'SECOND' }])
      expect(await (await server.enter({ token, ...greeting })).ended).toBe('TOO_MANY_CONNECTIONS');
  });

  it('a spectator is refused, and a player is not', async ({ server }) => {
    await server.start({ MAX_SPECTATORS: '1' });
    await server.join({ spectate: true });
    expect((await server.join({ spectate: true })).client.problem?.code).toBe('TOO_MANY_SPECTATORS');
    expect((await server.join()).client.status).toBe('playing');
  });

  it('a client that stops reading is dropped', async ({ server }) => {
    const unlimited = { MAX_STATE_REQUESTS_PER_MINUTE: '1000000', MAX_MESSAGES_PER_SECOND: '1000000' };
    await server.start({ ...unlimited, MAX_UNSENT_BYTES: '50000' });
    const [player] = await Promise.all([server.join(), server.join(), server.join()]);
    await until(() => player.frame > 45);
    const deaf = await server.enter();
    (deaf.socket.io.engine.transport as unknown as { ws: WebSocket }).ws.pause();
    // Frames alone would take hours to fill the system's own buffers.
    await until(() => {
      for (let sent = 0; sent < 100; sent++) deaf.send({ type: 'resend', afterFrame: 0 });
      return server.metric('lockstep_refusals_total{code="NOT_READING"}');
    });
    expect(await server.metric('lockstep_connections')).toBe(3);
    await expectUnbroken(player);
  });
});

it('a connection that says no hello is dropped', async ({ server }) => {
  await server.start();
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const client = await server.connect();
  vi.advanceTimersByTime(10_000);
  vi.useRealTimers();
  await client.ended;
  expect(await server.metric('lockstep_refusals_total{code="NO_HELLO"}')).toBe(1);
});

describe.concurrent('an address', () => {
  it('is not charged for dials that it gave up on, and the oldest of them make way', async ({ server }) => {
    await server.start({ MAX_CONNECTIONS_PER_ADDRESS: '2', MAX_CONNECTIONS: '2' });
    const player = await server.join();
    const path = `${server.url}socket.io/?EIO=4&transport=polling`;
    const dial = async () => JSON.parse((await (await fetch(path)).text()).slice(1)).sid;
    const oldest = await dial();
    await Promise.all(Array.from({ length: 110 }, dial));
    expect((await server.enter()).messages[0].type).toBe('welcome');
    expect(await (await fetch(`${path}&sid=${oldest}`)).text()).toContain('Session ID unknown');
    await expectUnbroken(player);
  });

  it.for([
    { proxies: '', forwarded: '192.0.2.1', warnings: 1 },
    { proxies: '1', forwarded: '192.0.2.1, 10.0.0.1', warnings: 1 },
    { proxies: '1', forwarded: '10.0.0.1, 192.0.2.1', warnings: 0 },
    { proxies: 'loopback', forwarded: '10.0.0.1', warnings: 0 },
  ])('forwarded as $forwarded, trusting $proxies, brings $warnings warning', async (row, { server }) => {
    await server.start({ TRUSTED_PROXIES: row.proxies });
    await Promise.all([server.connect(from(row.forwarded)), server.connect(from(row.forwarded))]);
    expect(server.logLines.filter((line) => line.includes('TRUSTED_PROXIES'))).toHaveLength(row.warnings);
  });

  it('has its connection back once it closes', async ({ server }) => {
    await server.start({ MAX_CONNECTIONS_PER_ADDRESS: '1' });
    (await server.join()).close();
    await until(async () => (await server.metric('lockstep_connections')) === 0);
    expect((await server.join()).client.status).toBe('playing');
  });

  it.for([
    { proxies: '', first: '192.0.2.1', second: '192.0.2.2', isOther: false },
    { proxies: 'loopback', first: '192.0.2.1', second: '192.0.2.2', isOther: true },
    { proxies: 'loopback', first: '192.0.2.1', second: '192.0.2.2, 192.0.2.1', isOther: false },
    { proxies: '1', first: '192.0.2.1', second: '192.0.2.2, 192.0.2.1', isOther: false },
    { proxies: '2', first: '192.0.2.1, 192.0.2.9', second: '192.0.2.2, 192.0.2.9', isOther: true },
    { proxies: 'loopback', first: '192.0.2.1:50000', second: '::ffff:192.0.2.1', isOther: false },
    { proxies: 'loopback', first: '2001:db8::1', second: '[2001:db8::2]:50000', isOther: false },
    { proxies: 'loopback', first: '2001:db8::1', second: '2001:db8:0:1::1', isOther: true },
  ])('forwarded as $second is other than $first: $isOther, trusting $proxies', async (row, { server }) => {
    await server.start({ MAX_CONNECTIONS_PER_ADDRESS: '1', TRUSTED_PROXIES: row.proxies });
    expect((await server.enter({}, from(row.first))).count('welcome')).toBe(1);
    expect((await server.enter({}, from(row.second))).count('welcome')).toBe(Number(row.isOther));
  });
});

describe.concurrent('an origin', () => {
  it.for<{ isAllowed: boolean; headers: Record<string, string> }>([
    { isAllowed: true, headers: { Origin: 'http://192.0.2.7:8080', Host: '192.0.2.7:8080' } },
    { isAllowed: true, headers: { Origin: 'https://game.example', Host: 'Game.example:443' } },
    { isAllowed: true, headers: { Origin: 'https://tunnel.example', 'X-Forwarded-Host': 'tunnel.example' } },
    { isAllowed: true, headers: { Origin: 'https://pages.example' } },
    { isAllowed: false, headers: { Origin: 'https://pages.example.test' } },
    { isAllowed: false, headers: { Origin: 'http://game.example:81', Host: 'game.example' } },
    { isAllowed: false, headers: { Origin: 'null' } },
  ])('is allowed: $isAllowed, with $headers', async ({ isAllowed, headers }, { server }) => {
    await server.start({ ALLOWED_ORIGINS: 'https://pages.example/game/' });
    expect(await (await server.connect({ extraHeaders: headers })).connected).toBe(isAllowed);
  });

  it('may poll if it is listed, and can read why not if it is not', async ({ server }) => {
    await server.start({ ALLOWED_ORIGINS: 'https://pages.example' });
    const poll = (origin: string): Promise<Response> =>
      fetch(`${server.url}socket.io/?EIO=4&transport=polling`, { headers: { origin } });
    const [listed, other] = await Promise.all([poll('https://pages.example'), poll('https://other.example')]);
    expect([listed.status, listed.headers.get('access-control-allow-origin')]).toEqual([
      200,
      'https://pages.example',
    ]);
    expect([other.status, other.headers.get('access-control-allow-origin')]).toEqual([403, '*']);
    expect(await other.text()).toContain('ORIGIN_REFUSED');
  });
});
