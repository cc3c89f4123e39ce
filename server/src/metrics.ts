import type { Room } from '@lockstep-arena/shared/relay/room.ts';
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';

export interface Census {
  rooms(): Iterable<Room>;
  connectionCount(): number;
}

/** What /metrics shows. No label comes from a client, so neither a room's code nor a flood of series can. */
export class Metrics {
  readonly registry = new Registry();
  /** Plain numbers, as they change with every packet. A scrape moves them into their counters. */
  readonly bytes = { sent: 0, received: 0 };
  readonly desyncs = this.counter('desyncs', "Times that a client's checksum differed.");
  readonly refusals = this.counter('refusals', 'Clients refused or dropped, by reason.', 'code');
  readonly rulesFailures = this.counter('rules_failures', 'Rooms ended because their rules threw or hung.');
  readonly refereeRestarts = this.counter(
    'referee_restarts',
    "Times that the referee's thread was replaced.",
  );
  readonly takeovers = this.counter('takeovers', 'Rooms carried on from Redis.');
  readonly frameLateness = new Histogram({
    name: 'lockstep_frame_lateness_seconds',
    help: 'From when a frame was due until it had been sent to its whole room.',
    buckets: [0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1],
    registers: [this.registry],
  });

  constructor({ rooms, connectionCount }: Census) {
    const each = (read: (room: Room) => number): number[] => Array.from(rooms(), read);
    const total = (read: (room: Room) => number): number => each(read).reduce((sum, value) => sum + value, 0);
    this.gauge('connections', 'Open connections.', connectionCount);
    this.gauge('rooms', 'Rooms that this relay owns.', () => total(() => 1));
    this.gauge('players', 'Connected players in those rooms.', () =>
      total((room) => room.members.size - room.spectatorCount),
    );
    this.gauge('spectators', 'Spectators in those rooms.', () => total((room) => room.spectatorCount));
    this.gauge(
      'referee_lag_seconds',
      'How far the referee is behind, in the room where that is furthest.',
      () => Math.max(0, ...each(refereeLagSeconds)),
    );
    const { bytes } = this;
    for (const direction of ['sent', 'received'] as const) {
      new Counter({
        name: `lockstep_${direction}_bytes_total`,
        help: `Bytes of messages ${direction}, without the transport's own.`,
        registers: [this.registry],
        collect() {
          this.inc(bytes[direction]);
          bytes[direction] = 0;
        },
      });
    }
    collectDefaultMetrics({ register: this.registry, eventLoopMonitoringPrecision: 100 });
  }

  private counter(name: string, help: string, ...labelNames: string[]): Counter {
    return new Counter({ name: `lockstep_${name}_total`, help, labelNames, registers: [this.registry] });
  }

  private gauge(name: string, help: string, read: () => number): void {
    const gauge: Gauge = new Gauge({
      name: `lockstep_${name}`,
      help,
      registers: [this.registry],
      collect: () => gauge.set(read()),
    });
  }
}

function refereeLagSeconds({ referee, log, options }: Room): number {
  return referee ? (log.newestFrame - referee.frame) / options.match.game.framesPerSecond : 0;
}
