import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readlinkSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { compressPageFiles } from './compress.ts';
import { listHashedFiles, pageFiles } from './files.ts';
import { it as itWithServer, TestServer, until } from '../testing/test-server.ts';

const SCRIPT = 'console.log("again");\n'.repeat(200);
const root = mkdtempSync(join(tmpdir(), 'page-files-'));
const folder = join(root, 'page');
const server = new TestServer();

const get = (path: string, headers = {}): Promise<Response> => fetch(server.url + path, { headers });

beforeAll(async () => {
  mkdirSync(join(folder, 'assets'), { recursive: true });
  writeFileSync(join(root, 'outside.txt'), 'private');
  writeFileSync(join(folder, 'index.html'), '<p>Play</p>');
  writeFileSync(join(folder, 'assets', 'index-abcd1234.js'), SCRIPT);
  for (const name of ['model-abcd1234.glb', 'engine-abcd1234.wasm', 'a b%.wav'])
    writeFileSync(join(folder, 'assets', name), SCRIPT);
  writeFileSync(join(folder, 'assets', 'noise-abcd1234.glb'), randomBytes(4000));
  // More than the system buffers for a connection.
  writeFileSync(join(folder, 'film.mp4'), Buffer.alloc(20_000_000));
  for (const name of ['logo.svg', 'hero-portrait.svg']) writeFileSync(join(folder, 'assets', name), SCRIPT);
  listHashedFiles(folder, ['index.html', 'assets/index-abcd1234.js', 'assets/logo.svg']);
  compressPageFiles(folder, join(folder, '..', 'cache'));
  await server.start({ VITE_RELAY_URL: 'https://relay.example/eu/' }, (_, settings) =>
    pageFiles(folder, settings),
  );
});

afterAll(async () => {
  await server.close();
  rmSync(root, { recursive: true });
});

describe('the built page', () => {
  it('comes with a content security policy, and is checked again on each visit', async () => {
    const { headers } = await get('?room=TEST');
    expect(headers.get('content-type')).toContain('text/html');
    expect(headers.get('content-security-policy')).toContain(
      "default-src 'self'; connect-src 'self' https://relay.example wss://relay.example data: blob:;",
    );
    expect(headers.get('x-content-type-options')).toBe('nosniff');
    expect(headers.get('cache-control')).toBe('no-cache');
    expect((await get('', { 'If-None-Match': headers.get('etag') })).status).toBe(304);
  });

  it.each(['br', 'gzip'])('has its hashed files cached for good, and compressed as %s', async (encoding) => {
    const response = await get('assets/index-abcd1234.js', { 'Accept-Encoding': encoding });
    expect(response.headers.get('cache-control')).toContain('immutable');
    expect(response.headers.get('content-encoding')).toBe(encoding);
    expect(Number(response.headers.get('content-length'))).toBeLessThan(SCRIPT.length / 10);
    expect(await response.text()).toBe(SCRIPT);
  });

  it.each(['logo.svg', 'hero-portrait.svg'])(
    'has assets/%s checked again, as the build gave it no hash',
    async (name) => {
      expect((await get(`assets/${name}`)).headers.get('cache-control')).toBe('no-cache');
    },
  );

  it.each(['assets/missing.js', 'assets', 'assets/', 'missing', '..%2Foutside.txt', '%', '%00'])(
    'has nothing at %s',
    async (path) => {
      const { status, headers } = await get(path);
      expect(status).toBe(404);
      expect(headers.get('cache-control')).toBeNull();
    },
  );

  it.each([
    ['model-abcd1234.glb', 'model/gltf-binary', 'br'],
    ['engine-abcd1234.wasm', 'application/wasm', 'br'],
    ['a%20b%25.wav', 'audio/wav', 'br'],
    ['noise-abcd1234.glb', 'model/gltf-binary', null],
  ])('sends %s as %s, compressed where that helps', async (name, type, encoding) => {
    const { headers } = await get(`assets/${name}`, { 'Accept-Encoding': 'gzip, br' });
    expect(headers.get('content-type')).toBe(type);
    expect(headers.get('content-encoding')).toBe(encoding);
  });

  it('uses no encoding that the client has ruled out', async () => {
    const { headers } = await get('assets/index-abcd1234.js', { 'Accept-Encoding': 'br;q=0, gzip' });
    expect(headers.get('content-encoding')).toBe('gzip');
  });

  it.each([
    ['bytes=0-1', SCRIPT.slice(0, 2)],
    ['bytes=4390-', SCRIPT.slice(4390)],
    ['bytes=-5', SCRIPT.slice(-5)],
  ])('answers %s with that part of the plain file', async (Range, part) => {
    const response = await get('assets/index-abcd1234.js', { Range, 'Accept-Encoding': 'br' });
    expect(response.status).toBe(206);
    expect(await response.text()).toBe(part);
  });

  it.each(['bytes=9-2', 'bytes=99999-'])('refuses %s, and tells the size', async (Range) => {
    const { status, headers } = await get('assets/index-abcd1234.js', { Range });
    expect(status).toBe(416);
    expect(headers.get('content-range')).toBe(`bytes */${SCRIPT.length}`);
    expect(headers.get('cache-control')).toBeNull();
  });

  itWithServer('lets in the sites that the settings name', async ({ server }) => {
    const environment = {
      FRAME_ANCESTORS: "'self' https://*.portal.example",
      EXTRA_SOURCES: 'https://cdn.example/, unsafe-eval',
    };
    await server.start(environment, (_, settings) => pageFiles(folder, settings));
    expect((await fetch(server.url)).headers.get('content-security-policy').split('; ')).toEqual(
      expect.arrayContaining([
        "frame-ancestors 'self' https://*.portal.example",
        "connect-src 'self' https://cdn.example wss://cdn.example data: blob:",
        "script-src 'self' 'wasm-unsafe-eval' https://cdn.example 'unsafe-eval'",
        "img-src 'self' https://cdn.example data: blob:",
      ]),
    );
  });
});

// Only Linux lists a process's open files there.
describe.runIf(existsSync('/proc/self/fd'))('a download leaves no file open', () => {
  const REQUEST = 'GET /film.mp4 HTTP/1.1\r\nHost: relay\r\n\r\n';
  const openCount = () =>
    readdirSync('/proc/self/fd').filter((fd) => {
      try {
        return readlinkSync(`/proc/self/fd/${fd}`).endsWith('film.mp4');
      } catch {
        return false;
      }
    }).length;

  function download({ running }, requests) {
    const socket = connect(running.port, '127.0.0.1').on('error', () => {});
    socket.write(requests);
    return socket;
  }

  it.each([
    ['alone', REQUEST],
    ['with more requests behind it', REQUEST.repeat(3)],
    ['behind one that has been answered', REQUEST.replace('film.mp4', '') + REQUEST],
  ])('when it is cancelled %s', async (_, requests) => {
    const sockets = Array.from({ length: 10 }, () => download(server, requests));
    await until(() => openCount() >= sockets.length);
    for (const socket of sockets) socket.destroy();
    await until(() => openCount() === 0);
  });

  it('when it is cancelled before its first byte', async () => {
    for (let count = 0; count < 20; count++) {
      const socket = download(server, REQUEST);
      await once(socket, 'connect');
      socket.resetAndDestroy();
    }
    await (await get('')).text();
    await until(() => openCount() === 0);
  });

  itWithServer('when nobody reads it', async ({ server }) => {
    await server.start({ REQUEST_TIMEOUT_SECONDS: '1' }, (_, settings) => pageFiles(folder, settings));
    const socket = download(server, REQUEST);
    await until(() => openCount() === 1);
    await until(() => openCount() === 0);
    socket.destroy();
  });
});
