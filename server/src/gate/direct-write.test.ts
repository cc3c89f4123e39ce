// The short cut reads engine.io's private fields, so its version is pinned. Run this before moving the pin.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Server, type Socket } from 'socket.io';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { until } from '../testing/test-server.ts';
import { writeDirectly } from './direct-write.ts';

async function listen(): Promise<{ url: string; accepted: Promise<Socket['conn']> }> {
  const http = createServer().listen(0, '127.0.0.1');
  const io = new Server(http);
  onTestFinished(() => io.close());
  await once(http, 'listening');
  const url = `http://127.0.0.1:${(http.address() as AddressInfo).port}/socket.io/?EIO=4`;
  return { url, accepted: once(io.engine, 'connection').then(([conn]) => conn) };
}

test('short packets take the short cut, but never overtake one that waits', async () => {
  const { url, accepted } = await listen();
  const client = new WebSocket(`${url}&transport=websocket`);
  onTestFinished(() => client.terminate());
  const [conn] = await Promise.all([accepted, once(client, 'message')]);
  const heard: Buffer[] = [];
  client.on('message', (data: Buffer) => heard.push(data));

  const packets = [1, 125, 126, 2049, 3, 70_000, 4].map((size, index) => Buffer.alloc(size, index));
  const wentDirectly = packets.map((packet) => writeDirectly(conn, packet) || (conn.write(packet), false));
  await until(() => heard.length === packets.length);
  expect(heard).toEqual(packets);
  expect(wentDirectly).toEqual([true, true, false, false, false, false, false]);
  expect(writeDirectly(conn, packets[0])).toBe(true);
  conn.close();
  expect(writeDirectly(conn, packets[0])).toBe(false);
});

test('a connection that polls never takes it', async () => {
  const { url, accepted } = await listen();
  await (await fetch(`${url}&transport=polling`)).text();
  expect(writeDirectly(await accepted, Uint8Array.of(1))).toBe(false);
});
