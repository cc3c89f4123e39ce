import { monitorEventLoopDelay } from 'node:perf_hooks';
import type { Room } from '../../../shared/src/relay/room.ts';
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';

const LOOP_SAMPLE_MS = 20;
const HOUR_MS = 3_600_000;

export interface Census {
  rooms(): Iterable<Room>;
  connectionCount(): number;
}

export type RefereeFigures = Readonly<
  Record<'lagSeconds' | 'timeTaken' | 'memoryTaken' | 'load' | 'residentBytes' | 'cpuSeconds', () => number>
>;

/** What /metrics shows. No label comes from a client, so neither a room's code nor a flood of series can. */
export class Metrics {
  readonly registry = new Registry();
  /** Plain numbers, as they change with every packet. A scrape moves them into their counters. */
  readonly bytes = { sent: 0, received: 0 };
  readonly desyncs = this.counter('desyncs', "Times that a client's checksum differed.");
  readonly refusals = this.counter('refusals', 'Clients refused or dropped, by reason.', 'code');
  readonly rulesFailures = this.counter('rules_failures', 'Rooms ended because their rules threw or hung.');
  readonly refereeRestarts = this.counter('referee_restarts', 'Times that a referee died or hung.');
  readonly refereeRenewals = this.counter('referee_renewals', 'Referees replaced to win back memory.');
  readonly costlyRooms = this.counter('costly_rooms', 'Rooms ended for lack of time or memory.', 'resource');
  readonly refereesLost = this.counter('referees_lost', 'Rooms that gave up on a referee too far behind.');
  readonly takeovers = this.counter('takeovers', 'Rooms carried on from Redis.');
  readonly worldsStored = this.counter('worlds_stored', 'Copies of lasting rooms that were stored.');
  readonly worldStoreFailures = this.counter('world_store_failures', 'Times that WORLD_STORE failed.');
  readonly hookFailures = this.counter('hook_failures', 'Calls of a hook that threw or hung.', 'hook');
  readonly results = this.counter('results', 'Results: delivered, retried, lost or withheld.', 'outcome');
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
    collectDefaultMetrics({ register: this.registry, eventLoopMonitoringPrecision: HOUR_MS });
    this.replaceLoopLag();
  }

  /** They are processes of their own, so Node's usual series leave them out. */
  watchReferees(read: RefereeFigures): void {
    this.gauge('referee_lag_seconds', 'How far a referee is behind, at most.', read.lagSeconds);
    this.gauge('referee_time_taken', "The rooms' share of the time that they may use.", read.timeTaken);
    this.gauge('referee_memory_taken', "The rooms' share of the memory that they may use.", read.memoryTaken);
    this.gauge('referee_load', "The share of the referees' time that is in use.", read.load);
    this.gauge('referee_resident_bytes', "The referees' memory.", read.residentBytes);
    new Counter({
      name: 'lockstep_referee_cpu_seconds_total',
      help: "The referees' CPU time.",
      registers: [this.registry],
      collect() {
        this.reset();
        this.inc(read.cpuSeconds());
      },
    });
  }

  /** prom-client counts the time between two samples as lag. These take it off, under the same names. */
  private replaceLoopLag(): void {
    const delays = monitorEventLoopDelay({ resolution: LOOP_SAMPLE_MS });
    const lagOf = (delayNs: number): number => Math.max(0, delayNs / 1e6 - LOOP_SAMPLE_MS) / 1000;
    const figures: Record<string, () => number> = {
      min: () => lagOf(delays.min),
      max: () => lagOf(delays.max),
      mean: () => lagOf(delays.mean),
      stddev: () => delays.stddev / 1e9,
      ...Object.fromEntries([50, 90, 99].map((rank) => [`p${rank}`, () => lagOf(delays.percentile(rank))])),
    };
    for (const [figure, read] of Object.entries(figures)) {
      const name = `nodejs_eventloop_lag_${figure}_seconds`;
      this.registry.removeSingleMetric(name);
      const gauge: Gauge = new Gauge({
        name,
        help: `The ${figure} of the event loop's lag since the last scrape.`,
        registers: [this.registry],
        collect() {
          gauge.set(delays.count > 0 ? read() : 0);
          // The last to be read.
          if (figure === 'p99') delays.reset();
        },
      });
    }
    delays.enable();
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
