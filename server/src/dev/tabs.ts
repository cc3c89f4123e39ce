// The open pages, as Vite's own socket reaches them. A build has no such socket.
import type { ViteDevServer, WebSocketClient } from 'vite';
import { DEV_EVENTS, type DevAnswer, type GoOn, type Moved } from '../../../shared/src/dev-events.ts';

/** A tab that has missed this many pings is standing on a breakpoint. */
const FROZEN_PINGS = 4;

interface Tab {
  roomCode: string | undefined;
  missedPings: number;
}

export class Tabs {
  private readonly tabs = new Map<WebSocketClient, Tab>();

  listen({ ws }: ViteDevServer, onGoOn: (roomCode: string, request: GoOn) => void): void {
    ws.on(DEV_EVENTS.answer, ({ roomCode }: DevAnswer, client) => {
      if (!this.tabs.has(client)) client.socket.once('close', () => this.tabs.delete(client));
      this.tabs.set(client, { roomCode, missedPings: 0 });
    });
    ws.on(DEV_EVENTS.goOn, (request: GoOn, client) => {
      const roomCode = this.tabs.get(client)?.roomCode;
      if (roomCode) onGoOn(roomCode, request);
    });
  }

  countIn(roomCode: string): number {
    return [...this.tabs.values()].filter((tab) => tab.roomCode === roomCode).length;
  }

  isAnyFrozenIn(roomCode: string): boolean {
    return [...this.tabs.values()].some(
      (tab) => tab.roomCode === roomCode && tab.missedPings >= FROZEN_PINGS,
    );
  }

  /** A page answers as the message arrives, which a hidden tab does at once too. */
  ping(faultOf: (roomCode: string | undefined) => string | undefined): void {
    for (const [client, tab] of this.tabs)
      if (tab.missedPings < FROZEN_PINGS) {
        tab.missedPings++;
        client.send(DEV_EVENTS.ping, { fault: faultOf(tab.roomCode) });
      }
  }

  tellOfMove(roomCode: string, moved: Moved): void {
    for (const [client, tab] of this.tabs)
      if (tab.roomCode === roomCode) client.send(DEV_EVENTS.moved, moved);
  }
}
