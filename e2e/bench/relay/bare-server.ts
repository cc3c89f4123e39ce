// The baseline: the least that any relay must do. It keeps each player's last message, and sends each
// room all of them, joined, once a frame. It has no seats, no log, no checks and no socket.io.
import type { AddressInfo } from 'node:net';
import { type WebSocket, WebSocketServer } from 'ws';

const frameMs = 1000 / Number(process.argv[2]);
const rooms = new Map<string, Map<WebSocket, Buffer>>();

function openRoom(code: string): Map<WebSocket, Buffer> {
  const inputs = new Map<WebSocket, Buffer>();
  let dueMs = performance.now() + frameMs;
  const sendFrame = (): void => {
    if (inputs.size === 0) return void rooms.delete(code);
    const frame = Buffer.concat([...inputs.values()]);
    for (const socket of inputs.keys()) socket.send(frame);
    dueMs += frameMs;
    setTimeout(sendFrame, Math.max(1, dueMs - performance.now()));
  };
  setTimeout(sendFrame, frameMs);
  rooms.set(code, inputs);
  return inputs;
}

const server: WebSocketServer = new WebSocketServer({ host: '127.0.0.1', port: 0 }, () =>
  console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`),
);
server.on('connection', (socket, { url: code = '' }) => {
  const inputs = rooms.get(code) ?? openRoom(code);
  inputs.set(socket, Buffer.alloc(0));
  socket.on('message', (input: Buffer) => inputs.set(socket, input));
  socket.on('close', () => inputs.delete(socket));
});
