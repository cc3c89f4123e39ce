import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import { join } from 'node:path';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import sirv from 'sirv';
import type { Settings } from './settings.ts';

/** Serves the built page, with security headers. */
export function pageFiles(folder: string, { VITE_RELAY_URL: relayOrigin }: Settings): RequestListener {
  const relaySources = relayOrigin ? ` ${relayOrigin} ${relayOrigin.replace('http', 'ws')}` : '';
  const headers = new Map([
    [
      'Content-Security-Policy',
      `default-src 'self'; connect-src 'self'${relaySources}; img-src 'self' data: blob:; ` +
        `object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'self'`,
    ],
    ['X-Content-Type-Options', 'nosniff'],
    // A link holds its room's code.
    ['Referrer-Policy', 'same-origin'],
    ['Permissions-Policy', 'camera=(), microphone=(), geolocation=()'],
  ]);
  const sendFile = sirv(folder, {
    // Looks at the disk for each request. From its list, a file that a new build removed would end the process.
    dev: true,
    etag: true,
    brotli: true,
    gzip: true,
    setHeaders(response, path) {
      // These have a hash of their content in their name.
      if (path.startsWith('/assets/'))
        response.setHeader('Cache-Control', 'public, max-age=31536000, immutable');
    },
  });
  return (request, response) => {
    // Nothing here needs ranges, and sirv throws on one that ends before it starts.
    delete request.headers.range;
    sendFile(request, response.setHeaders(headers));
  };
}

/** For the build: writes compressed copies beside the files, so that the relay spends no time on it. */
export function compressPageFiles(folder: string): void {
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    if (!/\.(js|css|html|svg|json)$/.test(name)) continue;
    const bytes = readFileSync(join(folder, name));
    writeFileSync(join(folder, `${name}.br`), brotliCompressSync(bytes));
    writeFileSync(join(folder, `${name}.gz`), gzipSync(bytes, { level: 9 }));
  }
}
