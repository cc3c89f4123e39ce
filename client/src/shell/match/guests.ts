// The other players at this screen: who joins and leaves, with which device, and what the page says of it.
import type { JSX } from 'preact';
import * as v from 'valibot';
import { GUEST_NUMBERS } from '../../../../shared/src/protocol/json-messages.ts';
import { cleanName, madeUpName } from '../../../../shared/src/protocol/names.ts';
import type { Problem } from '../../../../shared/src/protocol/problems.ts';
import { JOIN_KEY } from '../../input/controls-help.ts';
import { type Joiners, JoinGesture } from '../../input/join-gesture.ts';
import type { PageClient } from '../../net/page-client.ts';
import { words } from '../../words/index.ts';
import type { GameLibrary } from '../loading/game-library.ts';
import { problemText } from '../notices/problems.ts';
import { savedGuests, saveGuests } from '../storage.ts';
import { guestList, nameOf } from './guest-list.tsx';
import { GuestPlayer, type GuestRecord } from './guest-player.ts';
import type { Overlay } from './overlay.ts';

const POLL_MS = 100;

const recordsSchema = v.array(
  v.object({
    number: v.picklist(GUEST_NUMBERS),
    name: v.string(),
    gamepad: v.optional(v.object({ index: v.number(), id: v.string() })),
  }),
);

export class Guests implements Joiners {
  readonly gesture: JoinGesture;
  /** Those who have a seat. It is replaced whenever a view must be built anew for them. */
  seated: readonly GuestPlayer[] | undefined;
  private players: GuestPlayer[] = [];
  private readonly client: PageClient;
  private readonly overlay: Overlay;
  private readonly library: GameLibrary;
  /** What was last said of each, so that it is said once. */
  private readonly news = new WeakMap<GuestPlayer, string>();
  private seats: (number | undefined)[] = [];
  private stored = '';

  constructor(client: PageClient, overlay: Overlay, library: GameLibrary) {
    this.client = client;
    this.overlay = overlay;
    this.library = library;
    this.gesture = new JoinGesture(this, overlay.signal);
    const saved = savedGuests();
    for (const number of GUEST_NUMBERS) {
      const record = v.is(recordsSchema, saved) && saved.find((each) => each.number === number);
      if (record) this.add({ ...record, name: cleanName(record.name) });
    }
    // The list of controls may have faded, or be under a lobby.
    if (!saved) overlay.toast(`${words.addPlayer()}: ${words.holdStart()}`, 'guest 2');
    const timer = setInterval(() => this.poll(), POLL_MS);
    overlay.signal.addEventListener('abort', () => {
      clearInterval(timer);
      for (const { guest } of this.players) guest.close();
    });
  }

  isGuests(gamepad?: Gamepad): boolean {
    return this.holderOf(gamepad) !== undefined;
  }

  leave(gamepad?: Gamepad): void {
    const holder = this.holderOf(gamepad);
    if (holder) this.dismiss(holder);
  }

  join(gamepad?: Gamepad): void {
    const { players, overlay } = this;
    if (this.isGuests(gamepad) || (!gamepad && !overlay.isFree(JOIN_KEY))) return;
    const device = gamepad && { index: gamepad.index, id: gamepad.id };
    const unplugged = device && players.find(({ guest }) => guest.isAway);
    const number = GUEST_NUMBERS.find((each) => players.every(({ guest }) => guest.number !== each));
    if (unplugged) unplugged.gamepad = device;
    else if (number) this.add({ number, name: madeUpName(number), gamepad: device });
    else overlay.toast(words.screenFull(GUEST_NUMBERS.length + 1));
    this.poll();
  }

  /** For the Menu. */
  list(): JSX.Element {
    return guestList(this.players, this.client, (player) => this.dismiss(player));
  }

  private holderOf(gamepad: Gamepad | undefined): GuestPlayer | undefined {
    return this.players.find((player) => (gamepad ? player.hasGamepad(gamepad) : !player.isOnGamepad));
  }

  private add(record: GuestRecord): void {
    const { client, library, overlay } = this;
    const player = new GuestPlayer(
      client,
      record,
      () => library.ready(client.welcome?.gameId ?? '')?.clientGame,
    );
    player.guest.events.on('declined', (declined) => overlay.toast(problemText(declined)));
    this.players = [...this.players, player].sort((a, b) => a.guest.number - b.guest.number);
  }

  private dismiss(player: GuestPlayer): void {
    if (player.seat === undefined) player.guest.close();
    else player.guest.leave();
    this.poll();
  }

  private poll(): void {
    for (const player of this.players) {
      player.poll(this.gesture.gamepads);
      this.tellOf(player);
    }
    this.players = this.players.filter(({ guest }) => !guest.isStopped);
    const seated = this.players.filter(({ seat }) => seat !== undefined);
    const isSame = (player: GuestPlayer, at: number): boolean =>
      player === this.seated?.[at] && player.seat === this.seats[at];
    if (seated.length !== this.seats.length || !seated.every(isSame)) {
      this.seated = seated;
      this.seats = seated.map(({ seat }) => seat);
    }
    this.store();
  }

  private store(): void {
    const records = this.players.map(({ record }) => record);
    if (JSON.stringify(records) === this.stored) return;
    this.stored = JSON.stringify(records);
    saveGuests(records);
    this.overlay.redraw();
  }

  private tellOf(player: GuestPlayer): void {
    const { guest, help } = player;
    const name = nameOf(player, this.client);
    const tell = (news: string, text: string): void => {
      if (this.news.get(player) !== news) this.overlay.toast(text, `guest ${guest.number}`);
      this.news.set(player, news);
    };
    if (guest.problem) tell(guest.problem.code, words.guestProblem(name, refusalText(guest.problem)));
    else if (guest.isStopped) tell('left', words.guestLeft(name));
    // A page that has just loaded is shown no gamepad until a button is pressed, so the words must suit that too.
    else if (guest.isAway) tell('away', words.guestUnplugged(name));
    else if (help && guest.inputs) tell('joined', [words.guestJoined(name), ...help()].join(' · '));
  }
}

/** A guest cannot watch, or try another room. */
function refusalText(problem: Problem): string {
  return problem.code === 'ROOM_FULL' ? words.noSeatForGuest() : problemText(problem);
}
