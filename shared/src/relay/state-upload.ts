import { DecodeError } from '../protocol/bytes.ts';
import { PIECE_BYTES } from '../protocol/messages.ts';
import { type Peer, tell } from './peer.ts';

const FIRST_WINDOW_BYTES = 4 * PIECE_BYTES;

/**
 * Sends one state to one client, in pieces. No more is under way than the client took in over the last
 * second, so a fast network is soon filled, and on a slow one frames never wait long behind pieces.
 */
export class StateUpload {
  private readonly peer: Peer;
  private readonly bytes: Uint8Array;
  private sentBytes = 0;
  private receivedBytes = 0;
  /** What had been received at each frame of the last second. */
  private readonly history: number[];

  constructor(peer: Peer, bytes: Uint8Array, framesPerSecond: number) {
    this.peer = peer;
    this.bytes = bytes;
    this.history = new Array<number>(framesPerSecond).fill(0);
  }

  get isDone(): boolean {
    return this.receivedBytes === this.bytes.length;
  }

  onFrame(): void {
    this.history.shift();
    this.history.push(this.receivedBytes);
  }

  takeReceipt(byteCount: number): void {
    if (byteCount < this.receivedBytes || byteCount > this.sentBytes)
      throw new DecodeError('its count of bytes is impossible');
    this.receivedBytes = byteCount;
  }

  /** One piece may always be under way, however low the limit. */
  sendMore(limitBytes: number): void {
    const windowBytes = Math.min(
      limitBytes,
      Math.max(FIRST_WINDOW_BYTES, this.receivedBytes - this.history[0]),
    );
    while (this.sentBytes < Math.min(this.bytes.length, this.receivedBytes + windowBytes)) {
      const bytes = this.bytes.subarray(this.sentBytes, this.sentBytes + PIECE_BYTES);
      this.sentBytes += bytes.length;
      tell(this.peer, { type: 'piece', bytes });
    }
  }
}
