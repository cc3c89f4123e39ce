import { COMMAND_WINDOW, type CommandMessage, type Tally } from '../protocol/messages.ts';
import type { Command } from '../rules/commands.ts';

/** Most of a minute's worth, at 300 a minute. One more is lost at once. */
const MAX_PENDING_COMMANDS = 256;

interface Entry {
  readonly command: Command;
  readonly packed: Uint8Array;
  /** Given when it is first sent, and kept. */
  number?: number;
  /** By the relay's word, it is in this frame or an earlier one. */
  frame?: number;
}

/**
 * Numbers a page's commands, and keeps each until its frame has been run. Each connection begins with the
 * relay's tally, and sending goes on from there, so that none is lost or doubled however the last one ended.
 */
export class CommandSender {
  private readonly send: (message: CommandMessage) => void;
  private readonly onLost: (command: Command) => void;
  private entries: Entry[] = [];
  /** Which seat and series the numbers belong to. */
  private series: string | undefined;
  /** The last number sent on this connection; undefined until its first tally. */
  private sentNumber: number | undefined;

  constructor(send: (message: CommandMessage) => void, onLost: (command: Command) => void) {
    this.send = send;
    this.onLost = onLost;
  }

  /** Oldest first. */
  get pending(): Command[] {
    return this.entries.map(({ command }) => command);
  }

  add(command: Command, packed: Uint8Array): void {
    if (this.entries.length >= MAX_PENDING_COMMANDS) return this.onLost(command);
    this.entries.push({ command, packed });
    this.sendMore();
  }

  /** `newestFrame` is the last that this client has in hand. */
  onTally({ series, count, frame }: Tally, seat: number | undefined, newestFrame: number): void {
    const isSameSeries = this.series === undefined || this.series === `${seat}/${series}`;
    // The seat was given up or played from another page, so what became of these can no longer be known.
    const lost = isSameSeries ? [] : this.removeUnseen(newestFrame);
    this.series = `${seat}/${series}`;
    for (const entry of this.entries) {
      if (!isSameSeries) entry.number = 0;
      // A relay that died may have promised a frame that it never stored. Its successor's count is lower.
      entry.frame = (entry.number ?? Infinity) <= count ? (entry.frame ?? frame) : undefined;
    }
    this.sentNumber ??= count;
    this.sendMore();
    for (const command of lost) this.onLost(command);
  }

  onDisconnect(): void {
    this.sentNumber = undefined;
  }

  /** Call when the playback has moved on, by running frames or by loading a state. */
  onRun(frame: number): void {
    while ((this.entries[0]?.frame ?? Infinity) <= frame) this.entries.shift();
  }

  stop(newestFrame: number): void {
    const lost = this.removeUnseen(newestFrame);
    this.entries = [];
    for (const command of lost) this.onLost(command);
  }

  private removeUnseen(newestFrame: number): Command[] {
    const seenCount = this.entries.findLastIndex(({ frame = Infinity }) => frame <= newestFrame) + 1;
    return this.entries.splice(seenCount).map(({ command }) => command);
  }

  /** The relay takes commands at its own pace, and holds only a window of them. The rest wait here. */
  private sendMore(): void {
    let [count, byteCount] = [0, 0];
    for (const entry of this.entries) {
      if (entry.frame !== undefined) continue;
      byteCount += entry.packed.length;
      if (this.sentNumber === undefined || ++count > COMMAND_WINDOW.count || byteCount > COMMAND_WINDOW.bytes)
        return;
      if ((entry.number ?? Infinity) <= this.sentNumber) continue;
      entry.number = ++this.sentNumber;
      this.send({ type: 'command', number: entry.number, packed: entry.packed });
    }
  }
}
