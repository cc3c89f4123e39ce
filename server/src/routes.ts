import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import type { PublicRoom } from '../../shared/src/protocol/public-rooms.ts';
import { isDirectFromLoopback } from './gate/sender.ts';
import type { Monitor } from './monitoring/monitor.ts';
import type { Settings } from './config/settings.ts';

export type Health = 'ok' | 'draining' | 'no-redis';

/** However many ask for the list of rooms, it is made no more often than this. */
const ROOM_LIST_MS = 1000;

/** Answers /healthz, /metrics and /rooms, and leaves all else to the page. */
export function routes(
  page: RequestListener,
  { METRICS_TOKEN, CHAT }: Settings,
  monitor: Monitor,
  health: () => Health,
  publicRooms: () => PublicRoom[],
): RequestListener {
  const { registry } = monitor.metrics;
  let roomList = { json: '', madeMs: -Infinity };
  const answerRooms = (response: ServerResponse): void => {
    if (performance.now() - roomList.madeMs >= ROOM_LIST_MS)
      roomList = {
        json: JSON.stringify({ rooms: publicRooms(), takesNames: CHAT === 'open' }),
        madeMs: performance.now(),
      };
    // It is the same for everyone, so a page on any host may read it.
    answer(response.setHeader('Access-Control-Allow-Origin', '*'), 200, 'application/json', roomList.json);
  };
  const answerMetrics = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    if (isDirectFromLoopback(request) || bearsToken(request, METRICS_TOKEN))
      return answer(response, 200, registry.contentType, await registry.metrics());
    const advice = 'Set METRICS_TOKEN on the relay, and send it as "Authorization: Bearer TOKEN".';
    answer(response.setHeader('WWW-Authenticate', 'Bearer'), 401, 'text/plain', advice);
  };
  return async (request, response) => {
    try {
      const path = request.url?.split('?')[0];
      const status = health();
      if (path === '/healthz')
        answer(response, status === 'ok' ? 200 : 503, 'application/json', JSON.stringify({ status }));
      else if (path === '/metrics') await answerMetrics(request, response);
      else if (path === '/rooms') answerRooms(response);
      else page(request, response);
    } catch (error) {
      monitor.log.error({ err: error }, 'request failed');
      response.destroy();
    }
  };
}

function bearsToken({ headers }: IncomingMessage, token: string | undefined): boolean {
  const given = /^Bearer +(.+)$/i.exec(headers.authorization ?? '')?.[1];
  // Hashes have one length, so the time that this takes tells nothing.
  const hash = (text: string): Buffer => createHash('sha256').update(text).digest();
  return token !== undefined && given !== undefined && timingSafeEqual(hash(given), hash(token));
}

function answer(response: ServerResponse, status: number, type: string, body: string): void {
  const headers = { 'Content-Type': type, 'Cache-Control': 'no-store', 'X-Content-Type-Options': 'nosniff' };
  response.writeHead(status, headers).end(body);
}
