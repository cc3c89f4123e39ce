import type { Hello } from '../../../shared/src/protocol/messages.ts';
import { Refusal } from '../../../shared/src/protocol/problems.ts';
import type { Member } from '../../../shared/src/relay/member.ts';
import type { Peer } from '../../../shared/src/relay/peer.ts';
import type { Verdict } from '../../../shared/src/relay/referee.ts';
import type { RelayEvent, RelayOptions } from '../../../shared/src/relay/relay.ts';
import type { ShownText } from '../../../shared/src/relay/room-options.ts';
import type { Room } from '../../../shared/src/relay/room.ts';
import * as v from 'valibot';
import type { Monitor } from '../monitoring/monitor.ts';
import { type Settings, StartError } from '../config/settings.ts';
import { waitUntil } from '../wait-until.ts';
import { callHook } from './call-hook.ts';
import type { Hooks, Report } from './hook-types.ts';
import { Ledger, type SavedLedger } from './ledger.ts';
import type { Note, Withheld } from './notes.ts';
import { type Result, resultOf, Webhook } from './webhook.ts';

/** As a relay closes, the longest that it waits for the referees, and then for the receiver. */
const LAST_FRAMES_MS = 1000;
const LAST_RESULTS_MS = 3000;

const filterSchema = v.union([v.string(), v.literal(false)]);

/** Where results outlive this relay. */
export interface ResultStore {
  keepResult(result: Result): void;
  forgetResult(id: string): void;
}

/** Keeps each room's ledger, and passes what the referee reports to the hooks and the webhook. */
export class Backend {
  readonly webhook: Webhook | undefined;
  store: ResultStore | undefined;
  /** What a relay asks of it. */
  readonly policy: Partial<RelayOptions> = {
    findBarrier: (room, peer, hello) => this.findBarrier(room, peer, hello),
    onEntry: (roomId, member) => this.noteEntry(roomId, member),
    keepsOpen: (room) => this.awaits(room),
  };
  /** By the room's id. */
  private readonly ledgers = new Map<number, Ledger>();
  private readonly hooks: Hooks;
  private readonly monitor: Monitor;

  constructor(
    { RESULT_WEBHOOK_URL: url, RESULT_WEBHOOK_SECRET: key, REFEREE }: Settings,
    hooks: Hooks,
    monitor: Monitor,
  ) {
    if (hooks.onEvent && REFEREE === 'off')
      throw new StartError('The hook onEvent hears what the referee reports. Remove it, or REFEREE=off.');
    const onSettled = (id: string): void => this.store?.forgetResult(id);
    this.webhook = url && key ? new Webhook({ url, key, onSettled }, monitor) : undefined;
    this.hooks = hooks;
    this.monitor = monitor;
    if (hooks.filterChat)
      this.policy.filterText = (roomId, member, shown) => this.filter(roomId, member, shown);
  }

  get hasListener(): boolean {
    return this.webhook !== undefined || this.hooks.onEvent !== undefined;
  }

  /** Undefined once the room has closed. */
  ledgerOf(room: Room): Ledger | undefined {
    return this.ledgers.get(room.options.id);
  }

  observe(event: RelayEvent): void {
    if (event.type === 'refused') return;
    const { room } = event;
    if (event.type === 'closed') this.ledgers.delete(room.options.id);
    if (event.type === 'opened') this.ledgers.set(room.options.id, new Ledger(room));
    if (event.type === 'restored')
      this.ledgers.set(room.options.id, new Ledger(room, event.stored.ledger as SavedLedger | undefined));
  }

  /** `room` is undefined if the client would open one. */
  findBarrier(room: Room | undefined, peer: Peer, hello: Hello): Refusal | undefined {
    if (room) return this.ledgerOf(room)?.findBarrier(peer, hello);
    return peer.identity?.isExpired ? new Refusal('TICKET_EXPIRED') : undefined;
  }

  noteEntry(roomId: number, member: Member): void {
    this.ledgers.get(roomId)?.noteEntry(member);
  }

  /** Whether anyone listens to what this room's game reports. */
  listensTo({ options }: Room): boolean {
    const { results = [], events = [] } = options.match.game.rules.backend ?? {};
    return this.hooks.onEvent ? results.length + events.length > 0 : !!this.webhook && results.length > 0;
  }

  /** Whether the room may yet have something to report. It must then stay open, and be refereed. */
  awaits(room: Room): boolean {
    return this.listensTo(room) && (this.ledgerOf(room)?.hasUnheardPlay ?? false);
  }

  /** Call before the relay takes the verdict, so that a result is stored before any state that is past it. */
  hear(verdict: Verdict): void {
    const ledger = this.ledgers.get(verdict.roomId);
    if (!ledger?.room.referee) return;
    const lastFrame = ledger.room.referee.frame + (verdict.type === 'ran' ? verdict.checksums.length : 0);
    ledger.hear(
      (verdict.notes ?? []) as Note[],
      lastFrame,
      (report, isResult) => this.pass(report, isResult),
      (note) => this.withhold(ledger.room, note),
    );
  }

  /** Call once the clock has stopped, while the rooms are still open. */
  async hearLastFrames(): Promise<void> {
    await waitUntil(LAST_FRAMES_MS, () => {
      const behind = this.awaitedRooms().filter((room) => room.refereeLagSeconds > 0);
      for (const { referee } of behind) referee?.offerFrames(true);
      return behind.length === 0;
    });
  }

  /** Gives each waiting result a last try. Those in a store are then left to another relay. */
  async close(isStored: boolean): Promise<void> {
    const { webhook } = this;
    if (!webhook) return;
    if (!isStored) webhook.hurry();
    await waitUntil(LAST_RESULTS_MS, () => webhook.isIdle);
    for (const result of webhook.close()) if (!isStored) webhook.giveUp(result, 'The relay has closed.');
  }

  private awaitedRooms(): Room[] {
    return Array.from(this.ledgers.values(), ({ room }) => room).filter((room) => this.awaits(room));
  }

  private async filter(roomId: number, { seat, playerId }: Member, shown: ShownText): Promise<string> {
    const { hooks, monitor } = this;
    const room = this.ledgers.get(roomId)?.room;
    if (!room || seat === undefined) return '';
    const { matchId, gameId } = room.options.header;
    const player = { seat, id: playerId ?? null, name: room.seats.names[seat] };
    const chat = { matchId, gameId, player, isToTeam: false, ...shown };
    const ask = async (): Promise<string | false> => v.parse(filterSchema, await hooks.filterChat?.(chat));
    return (await callHook('filterChat', ask, monitor)) || '';
  }

  private withhold({ options }: Room, { frame, event, reason }: Withheld): void {
    const { matchId, gameId: game } = options.header;
    this.monitor.metrics.results.inc({ outcome: 'withheld' });
    this.monitor.log.error({ matchId, game, frame, event, reason }, 'report withheld');
  }

  private pass(report: Report, isResult: boolean): void {
    const { hooks, webhook, monitor } = this;
    if (isResult && webhook) {
      const result = resultOf(report);
      this.store?.keepResult(result);
      webhook.add(result);
    }
    if (hooks.onEvent) void callHook('onEvent', () => hooks.onEvent?.(report), monitor);
  }
}
