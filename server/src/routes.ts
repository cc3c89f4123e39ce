import type { RequestListener, ServerResponse } from 'node:http';
import type { Monitor } from './monitor.ts';

export type Health = 'ok' | 'draining' | 'no-redis';

/** Answers /healthz and /metrics, and leaves all else to the page. */
export function routes(page: RequestListener, monitor: Monitor, health: () => Health): RequestListener {
  const { registry } = monitor.metrics;
  return async (request, response) => {
    try {
      const path = request.url?.split('?')[0];
      const status = health();
      if (path === '/healthz')
        answer(response, status === 'ok' ? 200 : 503, 'application/json', JSON.stringify({ status }));
      else if (path === '/metrics') answer(response, 200, registry.contentType, await registry.metrics());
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
