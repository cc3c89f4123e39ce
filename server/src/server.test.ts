import { once } from 'node:events';
import { connect } from 'node:net';
import { decodeFrames } from '../../shared/src/protocol/frame-codec.ts';
import { decodeServerMessage, encodeMessage } from '../../shared/src/protocol/messages.ts';
import { describe, expect } from 'vitest';
import { WebSocket } from 'ws';
import { makeHello } from './testing/socket-player.ts';
import { quickGame, TEST_RULEBOOK } from './testing/test-rules.ts';
import { expectUnbroken, it, TestServer, until } from './testing/test-server.ts';

describe.concurrent('the server', () => {
  it('sends each frame as one raw WebSocket message', async ({ server }) => {
    await server.start();
    const socket = new WebSocket(`${server.url}socket.io/?EIO=4&transport=websocket`);
    await once(socket, 'message');
    socket.send('40');
    await once(socket, 'message');
    const messages: (Buffer | string)[] = [];
    socket.on('message', (data: Buffer, isBinary) => messages.push(isBinary ? data : String(data)));
    socket.send(encodeMessage(makeHello(TEST_RULEBOOK)));
    await until(() => messages.length > 5);
    socket.close();
    const numbers = messages.slice(1, 6).map((data) => {
      const message = decodeServerMessage(data as Buffer);
      return message.type === 'frames' && decodeFrames(quickGame, message.bytes).map(({ number }) => number);
    });
    expect(numbers).toEqual([[1], [2], [3], [4], [5]]);
    expect(messages[5]).toHaveLength(3);
  });

  it('plays with a client that can only poll', async ({ server }) => {
    await server.start();
    const other = await server.join();
    const poller = await server.enter({}, { transports: ['polling'] });
    await until(() => {
      poller.send({ type: 'input', sequence: 1, newestFrame: other.frame, packed: 77 });
      return other.arrivals.some(({ frame }) =>
        frame.inputs.some(({ seat, packed }) => seat === 1 && packed === 77),
      );
    });
    await until(() => poller.count('frames') > 3);
    expect(poller.socket.io.engine.transport.name).toBe('polling');
  });

  it('refuses a full room and other rules by name, once, and the room plays on', async ({ server }) => {
    await server.start();
    const [player] = await Promise.all(Array.from({ length: quickGame.seats }, () => server.join()));
    const refused = await Promise.all([
      server.join(),
      server.join({ fingerprints: { protocol: 'older', games: {}, registry: 'test' } }),
    ]);
    await expectUnbroken(player);
    expect(refused.map(({ client }) => client.problem?.code)).toEqual(['ROOM_FULL', 'RULES_CHANGED']);
    expect(refused.map(({ dialCount }) => dialCount)).toEqual([1, 1]);
  });

  it('closes requests that are slow to arrive, but no long poll and no WebSocket', async ({ server }) => {
    await server.start({ REQUEST_TIMEOUT_SECONDS: '2' });
    const player = await server.join();
    const openSession = async () => {
      const path = 'socket.io/?EIO=4&transport=polling';
      return `${path}&sid=${JSON.parse((await (await fetch(server.url + path)).text()).slice(1)).sid}`;
    };
    const session = await openSession();
    const poll = fetch(server.url + session);
    const post = (path, bytes) => `POST /${path} HTTP/1.1\r\nHost: relay\r\nContent-Length: ${bytes}\r\n\r\n`;
    const starts = [
      'GET / HTTP/1.1\r\nSlow: ',
      post('', 9000),
      post(await openSession(), 9000),
      post(await openSession(), 9_000_000),
    ];
    const closings = [undefined, ...starts].map(async (start) => {
      const socket = connect(server.running.port, '127.0.0.1').on('error', () => {});
      if (start) socket.write(start);
      const drip = setInterval(() => start && socket.write('x'), 100);
      await new Promise((resolve) => socket.resume().on('close', resolve));
      clearInterval(drip);
    });
    await Promise.all(closings);
    await fetch(server.url + session, { method: 'POST', body: '40' });
    expect(await (await poll).text()).toMatch(/^40\{"sid"/);
    await expectUnbroken(player);
  });

  it('says in one line that a port is taken', async ({ server }) => {
    await server.start();
    const { port } = server.running;
    await expect(new TestServer().start({ PORT: String(port) })).rejects.toThrow(
      `Port ${port} is taken. Stop what uses it, or set PORT to another.`,
    );
  });

  it('counts what happens, and shows no code or token in metrics, logs or to other players', async ({
    server,
  }) => {
    await server.start();
    const roomCode = 'HUSHHUSH';
    const player = await server.join({ roomCode });
    const spectator = await server.join({ roomCode, spectate: true });
    const liar = await server.enter({ roomCode });
    await server.enter({ roomCode, token: `${player.token}-` });
    await until(() => player.client.reporter.verifiedFrame > 0);
    liar.send({
      type: 'checksums',
      roundTripMs: 0,
      firstFrame: player.client.reporter.verifiedFrame,
      checksums: [1],
    });
    await until(() => server.metric('lockstep_desyncs_total'));

    expect(await server.metric('lockstep_rooms')).toBe(1);
    expect(await server.metric('lockstep_players')).toBe(2);
    expect(await server.metric('lockstep_spectators')).toBe(1);
    expect(await server.metric('lockstep_refusals_total{code="BAD_MESSAGE"}')).toBe(1);
    for (const name of ['sent_bytes_total', 'received_bytes_total', 'frame_lateness_seconds_count'])
      expect(await server.metric(`lockstep_${name}`), name).toBeGreaterThan(0);
    expect(server.logLines.map((line) => JSON.parse(line).msg)).toEqual(['room opened', 'refused', 'desync']);
    const shown = (await (await fetch(`${server.url}metrics`)).text()) + server.logLines.join('');
    expect(shown).not.toContain(roomCode);
    expect(shown + Buffer.concat(spectator.packets).toString('latin1')).not.toContain(player.token);
  });

  it('drains: it fails its health check and opens no room, but lets a match finish', async ({ server }) => {
    await server.start({ DRAIN_SECONDS: '600' });
    const player = await server.join();
    expect(await (await fetch(`${server.url}healthz`)).json()).toEqual({ status: 'ok' });
    const drained = server.running.drain();
    expect((await fetch(`${server.url}healthz`)).status).toBe(503);
    expect((await server.join({ roomCode: 'ANOTHER' })).client.problem?.code).toBe('RELAY_CLOSING');
    await expectUnbroken(player);
    player.close();
    await drained;
  });

  it('tells the players who are still there when a drain runs out', async ({ server }) => {
    await server.start({ DRAIN_SECONDS: '0' });
    const { client } = await server.join();
    await server.running.drain();
    await until(() => client.problem);
    expect(client.problem?.code).toBe('RELAY_CLOSING');
  });
});
