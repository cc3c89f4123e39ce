import { once } from 'node:events';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { isDirectFromLoopback } from './gate/sender.ts';
import { TestServer } from './testing/test-server.ts';

const server = new TestServer();
beforeAll(() => server.start({ METRICS_TOKEN: 'right', TRUSTED_PROXIES: 'loopback' }));
afterAll(() => server.close());

it.each([
  [200, '1.1', 'Host: localhost:3000'],
  [200, '1.1', 'Host: [::1]:3000'],
  [200, '1.1', 'Host: game.example\r\nX-Forwarded-For: 192.0.2.1\r\nAuthorization: Bearer right'],
  [401, '1.1', 'Host: game.example\r\nAuthorization: Bearer wrong'],
  [401, '1.1', 'Host: game.example'],
  [401, '1.1', 'Host: 127.0.0.1\r\nX-Forwarded-For: 127.0.0.1'],
  [401, '1.1', 'Host: 127.0.0.1\r\nForwarded: for=192.0.2.1'],
  [401, '1.1', 'Host: 127.0.0.1\r\nX-Real-IP: 192.0.2.1'],
  [401, '1.1', 'Host: 127.0.0.1\r\nCF-Connecting-IP: 192.0.2.1'],
  [401, '1.0', 'Host: 127.0.0.1'],
])('/metrics answers %i over HTTP/%s to %j', async (status, version, headers) => {
  const socket = connect(server.running.port, '127.0.0.1');
  await once(socket, 'connect');
  socket.write(`GET /metrics HTTP/${version}\r\n${headers}\r\nConnection: close\r\n\r\n`);
  const answer = await text(socket);
  expect(answer).toContain(`HTTP/1.1 ${status}`);
  expect(answer.includes('lockstep_rooms')).toBe(status === 200);
});

it('a request from another machine is not direct, whatever host it names', () => {
  const request = {
    socket: { remoteAddress: '10.0.0.7' },
    headers: { host: 'localhost' },
    httpVersion: '1.1',
  };
  expect(isDirectFromLoopback(request)).toBe(false);
});

it('an idle connection is kept for longer than the ten minutes of the most patient proxies', async () => {
  const { headers } = await fetch(`${server.url}healthz`);
  expect(Number(/timeout=(\d+)/.exec(headers.get('keep-alive'))[1])).toBeGreaterThan(600);
});
