import { Fetch } from 'socket.io-client';

/**
 * engine.io's polling, with requests that end on `signal`. Its own are left open when it closes, and six that
 * are never answered take all the connections that a browser allows itself to one server.
 */
export function abortablePolling(signal: AbortSignal): typeof Fetch {
  return class extends Fetch {
    override doPoll(): void {
      this.ask({}, (text) => this.onData(text));
    }

    override doWrite(body: string, onSent: () => void): void {
      this.ask({ method: 'POST', body }, onSent);
    }

    private ask(request: RequestInit, onAnswer: (text: string) => void): void {
      fetch(this.uri(), { ...request, signal })
        .then(async (response) => ({ status: response.status, text: await response.text() }))
        .then(
          ({ status, text }) => (status === 200 ? onAnswer(text) : this.onError('refused', status, { text })),
          (error: unknown) => this.onError('request failed', error),
        );
    }
  };
}
