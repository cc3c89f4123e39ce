import type { Member } from '../../../shared/src/relay/member.ts';
import type { EventNote, WithheldNote } from '../../../shared/src/relay/notes.ts';
import type { RelayOptions } from '../../../shared/src/relay/relay.ts';
import type { RoomCore, ShownText } from '../../../shared/src/relay/room-options.ts';
import type { Room } from '../../../shared/src/relay/room.ts';
import type { StayLog } from '../../../shared/src/relay/stay-log.ts';
import * as v from 'valibot';
import type { Monitor } from '../monitoring/monitor.ts';
import { type Settings, StartError } from '../config/settings.ts';
import { waitUntil } from '../wait-until.ts';
import { callHook } from './call-hook.ts';
import type { Hooks, Report } from './hook-types.ts';
import { reportOf } from './report.ts';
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

/** Passes what rooms report, and the text that they would show, to the hooks and the webhook. */
export class Backend {
  readonly webhook: Webhook | undefined;
  store: ResultStore | undefined;
  /** What a relay asks of it. */
  readonly policy: Partial<RelayOptions> = {
    onReport: (room, note, stayLog) => this.hear(room, note, stayLog),
  };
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
    if (hooks.filterChat) this.policy.filterText = (room, member, shown) => this.filter(room, member, shown);
  }

  get hasListener(): boolean {
    return this.webhook !== undefined || this.hooks.onEvent !== undefined;
  }

  /** Whether anyone listens to what this room's game reports. */
  listensTo({ options }: Room): boolean {
    const { results = [], events = [] } = options.match.game.rules.backend ?? {};
    return this.hooks.onEvent ? results.length + events.length > 0 : !!this.webhook && results.length > 0;
  }

  /** Whether the room may yet have something to report. It must then stay open, and be refereed. */
  awaits(room: Room): boolean {
    return this.listensTo(room) && room.door.hasUnheardPlay;
  }

  /** Call once the clock has stopped, while the rooms are still open. */
  async hearLastFrames(rooms: readonly Room[]): Promise<void> {
    await waitUntil(LAST_FRAMES_MS, () => {
      const behind = rooms.filter((room) => this.awaits(room) && room.refereeLagSeconds > 0);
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

  private async filter(room: RoomCore, { seat, peer }: Member, shown: ShownText): Promise<string> {
    const { hooks, monitor } = this;
    if (seat === undefined) return '';
    const { matchId, gameId } = room.options.header;
    // A guest has no id, but the account at their screen answers for what they write.
    const player = { seat, id: peer.playerId ?? null, name: room.seats.names[seat] };
    const chat = { matchId, gameId, player, isToTeam: false, ...shown };
    const ask = async (): Promise<string | false> => v.parse(filterSchema, await hooks.filterChat?.(chat));
    return (await callHook('filterChat', ask, monitor)) || '';
  }

  private hear({ options }: RoomCore, note: EventNote | WithheldNote, stayLog: StayLog): void {
    const { matchId, gameId } = options.header;
    const { frame } = note;
    if (note.type === 'withheld') {
      const { event, reason } = note;
      this.monitor.metrics.results.inc({ outcome: 'withheld' });
      return this.monitor.log.error({ matchId, game: gameId, frame, event, reason }, 'report withheld');
    }
    const report = reportOf(options, note, stayLog);
    // Bots may play on after everyone has left.
    if (report.players.length > 0) this.pass(report, note.type === 'result');
  }

  private pass(report: Report, isResult: boolean): void {
    const { hooks, webhook, monitor } = this;
    if (isResult && webhook) {
      const result = resultOf(report);
      this.store?.keepResult(result);
      webhook.add(result);
    }
    if (hooks.onEvent) void callHook('onEvent', async () => hooks.onEvent?.(report), monitor);
  }
}
