// The short cut reads private fields of `ws`. Where they are missing, it is never taken, and the last line here fails.
import { once } from 'node:events';
import { createServer } from 'node:http';
import fc from 'fast-check';
import { Server } from 'socket.io';
import { expect, onTestFinished, test } from 'vitest';
import { Sender, WebSocket } from 'ws';
import { readDirectly } from './direct-read.ts';

const frame = (bytes, opcode, fin = true) =>
  Buffer.concat(Sender.frame(Buffer.from(bytes), { opcode, fin, mask: true }));

test('every message arrives once and in order, however it is framed and wherever TCP cuts it', async () => {
  const http = createServer().listen(0, '127.0.0.1');
  const io = new Server(http);
  await once(http, 'listening');
  const client = new WebSocket(`ws://127.0.0.1:${http.address().port}/socket.io/?EIO=4&transport=websocket`);
  onTestFinished(() => (client.terminate(), io.close()));
  const [[conn]] = await Promise.all([once(io.engine, 'connection'), once(client, 'message')]);
  const heard = [];
  let directCount = 0;
  conn.removeAllListeners('data').on('data', (data) => heard.push([...data]));
  readDirectly(conn, (packet) => (directCount++, heard.push([...packet])));

  // Bytes that look like the start of a message, in the middle of one.
  const byte = fc.constantFrom(0x82, 0x81, 0x80, 0);
  const bytes = fc
    .constantFrom(0, 1, 7, 125, 126, 300)
    .chain((size) => fc.array(byte, { minLength: size, maxLength: size }));
  const framings = {
    whole: (message) => [frame(message, 2)],
    afterPong: (message) => [frame([], 10), frame(message, 2)],
    inTwo: (message) => [frame(message.slice(0, 3), 2, false), frame(message.slice(3), 0)],
  };
  const messages = fc.array(fc.tuple(bytes, fc.constantFrom(...Object.values(framings))), { maxLength: 6 });
  fc.assert(
    fc.property(messages, fc.array(fc.integer({ min: 1, max: 140 })), (sent, cuts) => {
      let rest = Buffer.concat(sent.flatMap(([message, framing]) => framing(message)));
      for (const size of [...cuts, Infinity]) {
        if (rest.length > 0) conn.request.socket.emit('data', Buffer.from(rest.subarray(0, size)));
        rest = rest.subarray(size);
      }
      expect(heard.splice(0)).toEqual(sent.map(([message]) => message));
    }),
    { numRuns: 300 },
  );
  expect(directCount).toBeGreaterThan(10);
});
