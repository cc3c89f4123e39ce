import { ByteWriter, DecodeError } from '../protocol/bytes.ts';
import { type Peer, tell } from './peer.ts';

const WINDOW_BYTES = 65_536;

/** Takes one save from one client, in pieces. It asks for a window at a time, which a slow network can carry. */
export class SaveUpload {
  readonly file: Promise<Uint8Array>;
  private readonly peer: Peer;
  private readonly byteCount: number;
  private readonly pieces = new ByteWriter();
  private receivedBytes = 0;
  private settle!: { resolve(file: Uint8Array): void; reject(error: unknown): void };

  constructor(peer: Peer, byteCount: number) {
    this.peer = peer;
    this.byteCount = byteCount;
    this.file = new Promise((resolve, reject) => (this.settle = { resolve, reject }));
    this.add(new Uint8Array(0));
  }

  get isComplete(): boolean {
    return this.receivedBytes === this.byteCount;
  }

  add(piece: Uint8Array): void {
    this.receivedBytes += piece.length;
    if (this.receivedBytes > this.byteCount) throw new DecodeError('its save is longer than was announced');
    this.pieces.bytes(piece);
    if (this.isComplete) this.settle.resolve(this.pieces.finish());
    else tell(this.peer, { type: 'wait', wantedBytes: this.receivedBytes + WINDOW_BYTES });
  }

  abandon(reason: unknown): void {
    this.settle.reject(reason);
  }
}
