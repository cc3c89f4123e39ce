import type { Client } from '../../../shared/src/lockstep/client.ts';

const WINDOW_MS = 2000;
/** A checksum that was last confirmed longer ago than this says nothing about the present. */
const CONFIRMED_SECONDS = 10;

export interface NetFigures {
  /** 0 until it is known. It climbs while an answer is overdue. */
  readonly roundTripMs: number;
  readonly jitterMs: number;
  /** How much play is in hand, ahead of the playhead. */
  readonly bufferMs: number;
  /** 1 is real time. */
  readonly playbackSpeed: number;
  /** The kit's own bytes, without WebSocket and TCP headers. */
  readonly downBytesPerSecond: number;
  readonly upBytesPerSecond: number;
  /** It is `'ok'` only while the referee or another player keeps confirming it. */
  readonly checksumState: 'unchecked' | 'ok' | 'mismatch';
  /** The newest frame on which the relay found this client's checksum to agree. */
  readonly verifiedFrame: number;
  /** The first bad frame of each recent desync. */
  readonly desyncFrames: readonly number[];
}

/** Works out the figures that the net graph and the probe show. */
export class NetMeter {
  private readonly client: Client;
  private readonly samples: { atMs: number; down: number; up: number }[] = [];

  constructor(client: Client) {
    this.client = client;
  }

  sample(atMs: number): void {
    this.samples.push({
      atMs,
      down: this.client.connection.receivedBytes,
      up: this.client.connection.sentBytes,
    });
    while (this.samples[1]?.atMs < atMs - WINDOW_MS) this.samples.shift();
  }

  get figures(): NetFigures {
    const { playback, newestFrame, queue, reporter, desyncs } = this.client;
    const { verifiedFrame, roundTripMs, overdueMs } = reporter;
    const desyncFrames = desyncs.map(({ frame }) => frame);
    return {
      roundTripMs: roundTripMs + overdueMs,
      jitterMs: queue?.pacer.jitterMs ?? 0,
      bufferMs: playback
        ? ((newestFrame - playback.playhead) * 1000) / playback.match.game.framesPerSecond
        : 0,
      playbackSpeed: queue?.pacer.speed ?? 0,
      downBytesPerSecond: this.rate('down'),
      upBytesPerSecond: this.rate('up'),
      checksumState: this.checksumState,
      verifiedFrame,
      desyncFrames,
    };
  }

  private get checksumState(): NetFigures['checksumState'] {
    const { playback, reporter, status, isDiverged } = this.client;
    if (isDiverged) return 'mismatch';
    if (!playback || reporter.verifiedFrame === 0 || status === 'reconnecting' || status === 'stopped')
      return 'unchecked';
    const ageSeconds = (playback.frame - reporter.verifiedFrame) / playback.match.game.framesPerSecond;
    return ageSeconds < CONFIRMED_SECONDS ? 'ok' : 'unchecked';
  }

  private rate(direction: 'down' | 'up'): number {
    const first = this.samples[0];
    const last = this.samples.at(-1);
    return last && last.atMs > first.atMs
      ? ((last[direction] - first[direction]) * 1000) / (last.atMs - first.atMs)
      : 0;
  }
}
