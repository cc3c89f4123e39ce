import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { type IncomingMessage, type RequestListener, type ServerResponse, STATUS_CODES } from 'node:http';
import { extname, join } from 'node:path';
import { contentType } from 'mime-types';
import Negotiator from 'negotiator';
import send from 'send';
import { pageHeaders } from './headers.ts';
import type { Settings } from '../config/settings.ts';

const COPY_SUFFIXES: Readonly<Record<string, string>> = { br: '.br', gzip: '.gz' };
const HASHED_NAME = /^assets\/.+-[\w-]{8}(\.\w+)*$/;
/** A download that nobody reads holds a file open. It gets this many times a request's patience. */
const STALL_FACTOR = 3;

/** Serves the built page, with security headers. */
export function pageFiles(folder: string, settings: Settings): RequestListener {
  const headers = pageHeaders(settings);
  const listPath = hashedListOf(folder);
  const hashedPaths = new Set(existsSync(listPath) ? readFileSync(listPath, 'utf8').split('\n') : []);
  return (request, response) => {
    const answer = (): void => {
      response.setHeaders(headers).setTimeout(settings.REQUEST_TIMEOUT_SECONDS * STALL_FACTOR * 1000);
      sendFile(folder, hashedPaths, request, response);
    };
    // A request that waits behind another is never told if the connection ends, and would keep its file open.
    if (response.socket) answer();
    else response.once('socket', () => setImmediate(answer));
  };
}

function sendFile(
  folder: string,
  hashedPaths: ReadonlySet<string>,
  request: IncomingMessage,
  response: ServerResponse,
): void {
  if (request.method !== 'GET' && request.method !== 'HEAD')
    return sendStatus(response, 405, { Allow: 'GET, HEAD' });
  const path = filePathOf(request);
  if (path === undefined) return sendStatus(response, 404);
  // A range counts the bytes of the file itself.
  const accepted = request.headers.range ? [] : new Negotiator(request).encodings();
  const encoding = Object.keys(COPY_SUFFIXES).find(
    (name) => accepted.includes(name) && existsSync(join(folder, path + COPY_SUFFIXES[name])),
  );
  const sentPath = encoding ? path + COPY_SUFFIXES[encoding] : path;
  // That is meant for caches on the way, but `send` would take it as a reason to answer no 304.
  delete request.headers['cache-control'];
  send(request, encodeURI(sentPath), { root: folder, dotfiles: 'allow', extensions: ['html'] })
    .on('headers', (_, filePath: string) => {
      const isHashed = hashedPaths.has(path);
      response.setHeader('Cache-Control', isHashed ? 'public, max-age=31536000, immutable' : 'no-cache');
      response.setHeader(
        'Content-Type',
        contentType(extname(encoding ? path : filePath)) || 'application/octet-stream',
      );
      response.setHeader('Vary', 'Accept-Encoding');
      if (encoding) response.setHeader('Content-Encoding', encoding);
    })
    .on('directory', () =>
      existsSync(join(folder, path, 'index.html'))
        ? sendStatus(response, 301, { Location: `./${encodeURIComponent(path.split('/').at(-1) ?? '')}/` })
        : sendStatus(response, 404),
    )
    .on('error', ({ status, headers }) => sendStatus(response, status, headers))
    .pipe(response);
}

/** From the page's folder, and inside it. Undefined if no file can have that name. */
function filePathOf({ url = '' }: IncomingMessage): string | undefined {
  try {
    const path = decodeURIComponent(url.split('?')[0]);
    if (path.includes('\0') || path.split(/[/\\]/).includes('..')) return undefined;
    return path.endsWith('/') ? `${path}index.html` : path;
  } catch {
    return undefined;
  }
}

/** Without what was meant for the file: a missing chunk must not be cached, or be taken for a script. */
function sendStatus(response: ServerResponse, status: number, headers: Record<string, string> = {}): void {
  if (response.headersSent) return void response.destroy();
  for (const name of response.getHeaderNames())
    if (/^(cache-control|etag|last-modified|content-(encoding|length|range))$/.test(name))
      response.removeHeader(name);
  response.writeHead(status, { ...headers, 'Content-Type': 'text/plain' }).end(STATUS_CODES[status]);
}

/** Beside the page's folder, so that it is not served. */
const hashedListOf = (folder: string): string => join(folder, '..', 'hashed-files.txt');

/** For the build: notes which of the files that it made have a hash of their content in their name. */
export function listHashedFiles(folder: string, madeNames: readonly string[]): void {
  const paths = madeNames.filter((name) => HASHED_NAME.test(name)).map((name) => `/${name}`);
  writeFileSync(hashedListOf(folder), paths.join('\n'));
}
