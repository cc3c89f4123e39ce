import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { until } from './programs.ts';
import { TcpProxy } from './tcp-proxy.ts';

async function proxyTo(serve) {
  const server = createServer(serve).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const proxy = await TcpProxy.start(`http://127.0.0.1:${server.address().port}/`);
  onTestFinished(() => proxy.close().then(() => void server.close()));
  return { proxy, dial: () => connect(Number(new URL(proxy.url).port), '127.0.0.1').on('error', () => {}) };
}

test('a swallowed connection is never answered, while one made after the restore is', async () => {
  const { proxy, dial } = await proxyTo((socket) => socket.on('error', () => {}).pipe(socket));
  const echo = (socket) => (socket.write('hello'), once(socket, 'data'));
  const before = dial();
  await echo(before);
  proxy.swallow();
  const during = dial();
  await until(() => proxy.swallowedCount === 2, 'both to be swallowed');
  proxy.restore();
  for (const socket of [before, during]) socket.write('lost');
  await echo(dial());
  expect([before.bytesRead, during.bytesRead]).toEqual([5, 0]);
  for (const socket of [before, during]) socket.destroy();
  await until(() => proxy.swallowedCount === 0, 'their closing to be seen');
});

test('connections share a bandwidth limit, and lose no byte to it', async () => {
  const file = Buffer.from(Array.from({ length: 25_000 }, (_, index) => index % 251));
  const { proxy, dial } = await proxyTo((socket) => socket.end(file));
  proxy.limitBandwidth(2_000_000);
  const startMs = performance.now();
  for (const received of await Promise.all([dial(), dial(), dial()].map(buffer)))
    expect(received.equals(file)).toBe(true);
  // 600 kbit take 300 ms. A busy machine only makes that longer.
  expect(performance.now() - startMs).toBeGreaterThan(250);
});
