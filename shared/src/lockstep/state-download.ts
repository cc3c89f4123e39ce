import { ByteWriter, DecodeError } from '../protocol/bytes.ts';
import type { Receipt, StateNotice } from '../protocol/messages.ts';
import { maxStateBytes, unpackState } from '../protocol/unpack-state.ts';
import type { Frame } from '../rules/frame.ts';
import type { Game } from '../rules/game.ts';
import type { Snapshot } from '../state/store.ts';
import type { DownloadProgress } from './session.ts';

/** However fast the pieces come, their receipts stay well within the relay's limit on messages. */
const RECEIPT_INTERVAL_MS = 30;

/** A state on its way here, and the frames that arrive meanwhile. */
export class StateDownload implements DownloadProgress {
  readonly notice: StateNotice;
  readonly frames: Frame[] = [];
  receivedBytes = 0;
  private readonly game: Game;
  private readonly pieces = new ByteWriter();
  private lastReceipt = { byteCount: 0, atMs: -Infinity };

  constructor(game: Game, notice: StateNotice) {
    if (notice.byteCount > maxStateBytes(game))
      throw new DecodeError('a state is larger than its game allows');
    this.game = game;
    this.notice = notice;
  }

  get totalBytes(): number {
    return this.notice.byteCount;
  }

  get isComplete(): boolean {
    return this.receivedBytes === this.totalBytes;
  }

  add(piece: Uint8Array): void {
    this.receivedBytes += piece.length;
    if (this.receivedBytes > this.totalBytes) throw new DecodeError('a state is longer than was announced');
    this.pieces.bytes(piece);
  }

  /** The relay sends more only as it gets these. Ask after every piece and every frame. */
  receiptIfDue(nowMs: number): Receipt | undefined {
    const { byteCount, atMs } = this.lastReceipt;
    const isDue = this.receivedBytes > byteCount && (this.isComplete || nowMs - atMs >= RECEIPT_INTERVAL_MS);
    if (!isDue) return undefined;
    this.lastReceipt = { byteCount: this.receivedBytes, atMs: nowMs };
    return { type: 'receipt', byteCount: this.receivedBytes };
  }

  unpack(): Snapshot {
    return unpackState(this.game, this.pieces.finish());
  }
}
