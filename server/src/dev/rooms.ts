// Keeps each room's world through an edit, a throw or a rewind, by opening the room anew from a save.
import PQueue from 'p-queue';
import type { GoOn } from '../../../shared/src/dev-events.ts';
import { inherit } from '../../../shared/src/relay/inheritance.ts';
import { findGame } from '../../../shared/src/relay/match-request.ts';
import { newMatchId } from '../../../shared/src/relay/matchmaking.ts';
import type { Relay, RelayEvent } from '../../../shared/src/relay/relay.ts';
import type { Room } from '../../../shared/src/relay/room.ts';
import { fingerprintOf } from '../../../shared/src/rules/fingerprints.ts';
import type { Game } from '../../../shared/src/rules/game.ts';
import { chooseSettings } from '../../../shared/src/rules/settings.ts';
import { carryToEdit, type Edited, saveAt } from '../../../shared/src/saves/after-edit.ts';
import { startFrom } from '../../../shared/src/relay/start.ts';
import type { RelayTool } from '../relay-node.ts';
import { loadEngines } from '../rulebook.ts';
import type { WorldStore } from '../worlds/store.ts';
import { encodeWorld, worldOf } from '../worlds/world-file.ts';
import { Holds } from './holds.ts';
import { lastGoodSave } from './last-good-frame.ts';
import { describeFault, type LiveRules } from './live-rules.ts';
import type { Tabs } from './tabs.ts';

const PING_INTERVAL_MS = 250;
const REVIEW_INTERVAL_MS = 25;

export class DevRooms implements RelayTool {
  private readonly rules: LiveRules;
  private readonly tabs: Tabs;
  private readonly holds: Holds;
  /** The fingerprint of the rules that each room runs. */
  private readonly versions = new WeakMap<Room, string>();
  private readonly faults = new WeakMap<Room, string>();
  private moving: Room | undefined;
  /** One change at a time. */
  private readonly changes = new PQueue({ concurrency: 1 });
  private relay!: Relay;
  private worldStore: WorldStore | undefined;

  constructor(rules: LiveRules, tabs: Tabs) {
    this.rules = rules;
    this.tabs = tabs;
    this.holds = new Holds(tabs);
  }

  attach(relay: Relay, worldStore: WorldStore | undefined): void {
    this.relay = relay;
    this.worldStore = worldStore;
    const ping = (): void => this.tabs.ping((code) => this.faultOf(relay.rooms.get(code ?? '')));
    const review = (): void => relay.rooms.forEach((room) => this.review(room));
    setInterval(ping, PING_INTERVAL_MS).unref();
    setInterval(review, REVIEW_INTERVAL_MS).unref();
  }

  /** Pages meet a throw first, and leave. The referee must still get to it. */
  keepsOpen(room: Room): boolean {
    return room.door.hasUnheardPlay;
  }

  keepsAwake(room: Room): boolean {
    return this.tabs.countIn(room.options.header.code) > 0;
  }

  observe(event: RelayEvent): void {
    if (event.type === 'opened')
      this.versions.set(event.room, fingerprintOf(this.rules.fingerprints, event.room.game.id));
    if (event.type !== 'threw') return;
    const { room, message, stack } = event;
    const { referee, log } = room;
    // Rules that hang or crash give no stack, and must not be run here.
    const lastFrame = stack === undefined ? (referee?.frame ?? 0) : log.newestFrame;
    const { state } = room;
    void this.change(room, async () => {
      await loadEngines(room.game);
      const file = lastGoodSave(room, state, lastFrame);
      if (file && !this.isCurrent(room)) return this.carry(room, file);
      const held = file && (await this.reopen(room, room.game, { file, lost: [] }, false));
      if (held) this.faults.set(held, describeFault({ message, stack }));
    });
  }

  /** Loads the source again, and carries each room whose rules have changed over to them. */
  async takeEdit(path: string): Promise<void> {
    await this.changes.add(() => this.rules.reload(path));
    await this.changes.onIdle();
    if (this.rules.fault) return;
    // A room that throws meanwhile is opened again, and so comes up again.
    for (const room of this.relay.rooms.values()) {
      if (this.isCurrent(room)) continue;
      await this.change(room, async () => {
        const save = await room.referee?.save();
        if (save) await this.carry(room, save.bytes);
        else this.relay.closeRoom(room);
      });
      await this.changes.onIdle();
    }
  }

  goOn(roomCode: string, { file, endsPause }: GoOn): void {
    const room = this.relay.rooms.get(roomCode);
    if (room && endsPause) this.holds.endPause(room);
    if (room) void this.change(room, () => this.carry(room, file && Uint8Array.from(file)));
  }

  private change(room: Room, work: () => Promise<unknown>): Promise<void> {
    return this.changes.add(async () => {
      this.review((this.moving = room));
      await work().catch((error: Error) => this.faults.set(room, describeFault(error)));
      this.moving = undefined;
    });
  }

  /** Without a file, the match starts afresh. */
  private async carry(room: Room, file: Uint8Array | undefined): Promise<void> {
    const { gameId, choices, seed, settings } = room.options.header;
    const game = findGame(this.rules.games, gameId);
    await loadEngines(game);
    const isCurrent = this.isCurrent(room);
    const atStart = (): Uint8Array =>
      saveAt({ game, seed, settings: isCurrent ? settings : chooseSettings(game.settings, choices) });
    const edited =
      file && !isCurrent
        ? carryToEdit(room.game, game, file, choices)
        : { file: file ?? atStart(), lost: [] };
    await this.reopen(room, game, edited, true);
  }

  private isCurrent(room: Room): boolean {
    return this.versions.get(room) === fingerprintOf(this.rules.fingerprints, room.game.id);
  }

  /** The same people get the same seats. Pages that have stopped on an error are not told to come. */
  private async reopen(old: Room, game: Game, { file, lost }: Edited, callsTabs: boolean): Promise<Room> {
    const { relay, tabs, holds } = this;
    const { code, isLasting } = old.options.header;
    const start = startFrom(game, file, 'trusted');
    const { settings, seed, state } = start;
    const header = { ...old.options.header, matchId: newMatchId(relay.options.random), settings, seed };
    const world = { ...worldOf(old, state.frame, file), matchId: header.matchId };
    const names = world.heritage.names.map((name, seat) => name || old.seats.names[seat]);
    const heritage = {
      ...world.heritage,
      names,
      pace: { speed: old.tempo.speed, pausedBy: holds.pauserOf(old) },
    };
    if (isLasting) await this.claim(code, encodeWorld({ ...world, heritage }));

    if (callsTabs) tabs.tellOfMove(code, { hasNewRules: !this.isCurrent(old), lost });
    const current = relay.rooms.get(code);
    if (current) relay.closeRoom(current);
    const room = relay.openRoom(
      header,
      performance.now(),
      inherit(
        header,
        start,
        heritage,
        start.seats.map(() => 'yielding'),
      ),
    );
    holds.awaitTabs(room);
    holds.review(room, 'an edit');
    return room;
  }

  /** Makes the new match the stored world's writer. */
  private async claim(code: string, copy: Uint8Array): Promise<void> {
    const { worldStore } = this;
    const newest = (await worldStore?.copies(code))?.at(-1);
    if (newest && !(await worldStore?.add(code, newest.number + 1, copy))) await this.claim(code, copy);
  }

  private review(room: Room): void {
    const cause = this.faultOf(room) ? 'an error' : undefined;
    this.holds.review(room, room === this.moving ? 'an edit' : cause);
  }

  private faultOf(room: Room | undefined): string | undefined {
    return this.rules.fault ?? (room && this.faults.get(room));
  }
}
