import {
  type ClientMessage,
  decodeServerMessage,
  encodeMessage,
  type ServerMessage,
} from '../../../shared/src/protocol/messages.ts';
import { PACKET_EVENT, socketParser } from '../../../shared/src/protocol/socket-parser.ts';
import { io, type ManagerOptions, type Socket } from 'socket.io-client';

/** A socket.io client that sends whatever a test tells it to. */
export class RawClient {
  readonly socket: Socket;
  readonly messages: ServerMessage[] = [];
  /** False if the relay would not take the connection. */
  readonly connected: Promise<boolean>;
  /** The code of the problem that it was given before the end, if any. */
  readonly ended: Promise<string | undefined>;

  constructor(url: string, options: Partial<ManagerOptions> = {}) {
    const socket = io(url, {
      parser: socketParser,
      transports: ['websocket'],
      reconnection: false,
      forceNew: true,
      ...options,
    });
    this.socket = socket;
    socket.on(PACKET_EVENT, (packet: Uint8Array) => this.messages.push(decodeServerMessage(packet)));
    this.connected = new Promise((resolve) => {
      socket.on('connect', () => resolve(true)).on('connect_error', () => resolve(false));
      socket.io.on('close', () => resolve(false));
    });
    this.ended = new Promise((resolve) =>
      socket.on('disconnect', () =>
        resolve(this.messages.find((message) => message.type === 'problem')?.code),
      ),
    );
  }

  send(message: ClientMessage | Uint8Array): void {
    this.socket.emit(PACKET_EVENT, message instanceof Uint8Array ? message : encodeMessage(message));
  }

  /** Like `ended`, for an end that may be slow to come: the relay hangs up on a client that is silent for 10 s. */
  async chatterUntilEnded(): Promise<string | undefined> {
    const timer = setInterval(() => this.send({ type: 'receipt', byteCount: 0 }), 500);
    return this.ended.finally(() => clearInterval(timer));
  }

  count(type: ServerMessage['type']): number {
    return this.messages.filter((message) => message.type === type).length;
  }
}
