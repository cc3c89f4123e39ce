/** Frames come at least ten times a second, so this much silence is a dead connection. */
const SILENCE_MS = 2500;
/** The longest silence while a state is expected. A network that many joiners share can be this slow. */
const DOWNLOAD_MS = 10_000;
/** A dial that began just before the network came back delays the return by this much. */
const MAX_ATTEMPT_MS = 3500;
const FIRST_RETRY_MS = 100;
const MAX_RETRY_MS = 1000;
const FIRST_BACK_OFF_MS = 2000;

export interface TransportEvents {
  onOpen(nowMs: number): void;
  onPacket(packet: Uint8Array, nowMs: number): void;
  onClose(nowMs: number): void;
}

export interface Transport {
  send(packet: Uint8Array): void;
  close(): void;
}

/** Opens one connection to a relay. It reports nothing before it has returned. */
export type Dial = (events: TransportEvents) => Transport;

/** A connection that notices when it has died, and dials again. */
export class RelayConnection {
  sentBytes = 0;
  receivedBytes = 0;
  /** Set while a state may be on its way. */
  isExpectingDownload = false;
  private readonly dial: Dial;
  private readonly events: TransportEvents;
  private transport: Transport | undefined;
  private phase: 'waiting' | 'refused' | 'dialling' | 'heard' | 'closed' = 'waiting';
  private phaseMs = -Infinity;
  private polledMs = -Infinity;
  private failures = 0;
  private refusals = 0;
  private backOffMs = 0;

  constructor(dial: Dial, events: TransportEvents) {
    this.dial = dial;
    this.events = events;
  }

  send(packet: Uint8Array): void {
    this.sentBytes += packet.length;
    this.transport?.send(packet);
  }

  /** Call several times a second. */
  poll(nowMs: number): void {
    // If this page itself was frozen, packets may be waiting for it. They get one more poll to arrive.
    const wasFrozen = nowMs - this.polledMs > SILENCE_MS / 2;
    this.polledMs = nowMs;
    if (this.phase === 'closed' || nowMs - this.phaseMs < this.patienceMs) return;
    if (this.phase === 'waiting' || this.phase === 'refused') this.open(nowMs);
    else if (!wasFrozen || nowMs - this.phaseMs > 2 * DOWNLOAD_MS) this.drop(nowMs);
  }

  onAdmitted(): void {
    this.refusals = 0;
    this.isExpectingDownload = true;
  }

  /** Hangs up, and dials again after a wait that doubles each time, up to `maxMs`. */
  backOff(nowMs: number, maxMs: number): void {
    // No two pages' clocks agree, so a crowd that was turned away together comes back spread out.
    const share = 0.5 + (nowMs % 50) / 100;
    this.backOffMs = share * Math.min(FIRST_BACK_OFF_MS * 2 ** this.refusals++, maxMs);
    this.phase = 'refused';
    this.phaseMs = nowMs;
    this.hangUp();
    this.events.onClose(nowMs);
  }

  close(): void {
    this.phase = 'closed';
    this.hangUp();
  }

  private get patienceMs(): number {
    if (this.phase === 'refused') return this.backOffMs;
    if (this.phase === 'heard') return this.isExpectingDownload ? DOWNLOAD_MS : SILENCE_MS;
    if (this.phase === 'dialling') return Math.min(SILENCE_MS * (this.failures + 1), MAX_ATTEMPT_MS);
    return Math.min(FIRST_RETRY_MS * 2 ** this.failures, MAX_RETRY_MS);
  }

  private open(nowMs: number): void {
    this.phase = 'dialling';
    this.phaseMs = nowMs;
    // A transport that was given up on may still speak. Only the current one is heard.
    const transport: Transport = this.dial({
      onOpen: (atMs) => {
        if (this.transport === transport) this.events.onOpen(atMs);
      },
      onPacket: (packet, atMs) => {
        if (this.transport === transport) this.hear(packet, atMs);
      },
      onClose: (atMs) => {
        if (this.transport === transport) this.drop(atMs);
      },
    });
    this.transport = transport;
  }

  private hear(packet: Uint8Array, nowMs: number): void {
    this.phase = 'heard';
    this.phaseMs = nowMs;
    this.failures = 0;
    this.receivedBytes += packet.length;
    this.events.onPacket(packet, nowMs);
  }

  private drop(nowMs: number): void {
    const wasWorking = this.phase === 'heard';
    const hasWaited = nowMs - this.phaseMs >= MAX_RETRY_MS;
    this.failures += wasWorking ? 0 : 1;
    this.phase = 'waiting';
    this.phaseMs = nowMs;
    this.hangUp();
    this.events.onClose(nowMs);
    // The first try needs no timer: in a hidden tab, timers may fire only once a minute.
    if (wasWorking || hasWaited) this.open(nowMs);
  }

  private hangUp(): void {
    const { transport } = this;
    this.transport = undefined;
    transport?.close();
  }
}
