import type { RequestListener, ServerResponse } from 'node:http';
import type { PublicRoom } from '@lockstep-arena/shared/protocol/public-rooms.ts';
import type { Monitor } from './monitor.ts';

export type Health = 'ok' | 'draining' | 'no-redis';

/** However many ask for the list of rooms, it is made no more often than this. */
const ROOM_LIST_MS = 1000;

/** Answers /healthz, /metrics and /rooms, and leaves all else to the page. */
export function routes(
  page: RequestListener,
  monitor: Monitor,
  health: () => Health,
  publicRooms: () => PublicRoom[],
): RequestListener {
  const { registry } = monitor.metrics;
  let roomList = { json: '', madeMs: -Infinity };
  const answerRooms = (response: ServerResponse): void => {
    if (performance.now() - roomList.madeMs >= ROOM_LIST_MS)
      roomList = { json: JSON.stringify({ rooms: publicRooms() }), madeMs: performance.now() };
    // It is the same for everyone, so a page on any host may read it.
    answer(response.setHeader('Access-Control-Allow-Origin', '*'), 200, 'application/json', roomList.json);
  };
  return async (request, response) => {
    try {
      const path = request.url?.split('?')[0];
      const status = health();
      if (path === '/healthz')
        answer(response, status === 'ok' ? 200 : 503, 'application/json', JSON.stringify({ status }));
      else if (path === '/metrics') answer(response, 200, registry.contentType, await registry.metrics());
      else if (path === '/rooms') answerRooms(response);
      else page(request, response);
    } catch (error) {
      monitor.log.error({ err: error }, 'request failed');
      response.destroy();
    }
  };
}

function answer(response: ServerResponse, status: number, type: string, body: string): void {
  const headers = { 'Content-Type': type, 'Cache-Control': 'no-store', 'X-Content-Type-Options': 'nosniff' };
  response.writeHead(status, headers).end(body);
}
