import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { compressPageFiles, pageFiles } from './page-files.ts';
import { TestServer } from './testing/test-server.ts';

const SCRIPT = 'console.log("again");\n'.repeat(200);
const root = mkdtempSync(join(tmpdir(), 'page-files-'));
const folder = join(root, 'page');
const server = new TestServer();

const get = (path: string, headers = {}): Promise<Response> => fetch(server.url + path, { headers });

beforeAll(async () => {
  mkdirSync(join(folder, 'assets'), { recursive: true });
  writeFileSync(join(root, 'outside.txt'), 'private');
  writeFileSync(join(folder, 'index.html'), '<p>Play</p>');
  writeFileSync(join(folder, 'assets', 'index-abc123.js'), SCRIPT);
  compressPageFiles(folder);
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
      "default-src 'self'; connect-src 'self' https://relay.example wss://relay.example;",
    );
    expect(headers.get('x-content-type-options')).toBe('nosniff');
    expect(headers.get('cache-control')).toBe('no-cache');
    expect((await get('', { 'If-None-Match': headers.get('etag') })).status).toBe(304);
  });

  it.each(['br', 'gzip'])('has its hashed files cached for good, and compressed as %s', async (encoding) => {
    const response = await get('assets/index-abc123.js', { 'Accept-Encoding': encoding });
    expect(response.headers.get('cache-control')).toContain('immutable');
    expect(response.headers.get('content-encoding')).toBe(encoding);
    expect(Number(response.headers.get('content-length'))).toBeLessThan(SCRIPT.length / 10);
    expect(await response.text()).toBe(SCRIPT);
  });

  it.each(['assets/missing.js', '..%2Foutside.txt', '%', '%00'])('has nothing at %s', async (path) => {
    const { status, headers } = await get(path);
    expect([status, headers.get('cache-control')]).toEqual([404, null]);
  });

  it('answers a range that makes no sense with the whole file', async () => {
    expect(await (await get('assets/index-abc123.js', { Range: 'bytes=9-2' })).text()).toBe(SCRIPT);
  });
});
