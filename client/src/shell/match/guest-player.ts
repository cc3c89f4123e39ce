import { Guest, type GuestNumber } from '../../../../shared/src/lockstep/guest.ts';
import type { PackedInput } from '../../../../shared/src/rules/input.ts';
import type { PageClient } from '../../net/page-client.ts';
import type { ClientGame } from '../../view/define-client.ts';
import { type GuestSeat, makeGuestView } from '../../view/guest-view.ts';
import type { GuestOnScreen, SharedWorkings } from '../../view/host.ts';
import type { View } from '../../view/view.ts';

/** What a reload needs in order to bring a guest back. */
export interface GuestRecord {
  readonly number: GuestNumber;
  readonly name: string;
  /** Left out for the other half of the keyboard. A browser tells no more than this of which gamepad is which. */
  readonly gamepad?: Pick<Gamepad, 'index' | 'id'> | undefined;
}

/** A guest and their device. It outlasts a view. */
export class GuestPlayer implements GuestSeat, GuestOnScreen {
  readonly guest: Guest;
  gamepad: GuestRecord['gamepad'];
  /** Names their keys, if they have any. Undefined until a view has them. */
  help: (() => string[]) | undefined;
  private readonly client: PageClient;
  private readonly clientGame: () => ClientGame | undefined;
  private person: number | undefined;

  constructor(
    client: PageClient,
    { number, name, gamepad }: GuestRecord,
    clientGame: GuestPlayer['clientGame'],
  ) {
    this.client = client;
    this.guest = new Guest(client, number, name);
    this.gamepad = gamepad;
    this.clientGame = clientGame;
  }

  get isOnGamepad(): boolean {
    return this.gamepad !== undefined;
  }

  get record(): GuestRecord {
    return { number: this.guest.number, name: this.guest.name, gamepad: this.gamepad };
  }

  /** Undefined once they have been away for so long that it may be someone else's. */
  get seat(): number | undefined {
    const { seat, inputs } = this.guest;
    return inputs || (this.person && this.person === this.personInSeat) ? seat : undefined;
  }

  hasGamepad({ index, id }: Gamepad): boolean {
    return this.gamepad?.index === index && this.gamepad.id === id;
  }

  poll(gamepads: readonly Gamepad[]): void {
    const { guest, client } = this;
    guest.isAway = this.isOnGamepad && !gamepads.some((gamepad) => this.hasGamepad(gamepad));
    guest.poll(client.clock.now());
    if (guest.inputs) this.person = this.personInSeat;
  }

  setInput(packed: PackedInput): void {
    this.guest.setInput(packed, this.client.clock.now());
  }

  viewOf(pageView: View, workings: SharedWorkings): View {
    const clientGame = this.clientGame();
    if (!clientGame) throw new Error('A view was built for a game that has not loaded.');
    const { view, help } = makeGuestView(pageView, workings, clientGame, this);
    this.help = () => help().map(({ label, ways }) => `${label} [${ways.join(' ')}]`);
    return view;
  }

  private get personInSeat(): number | undefined {
    const { seat } = this.guest;
    return seat === undefined ? undefined : this.client.playback?.currentStore.personOf(seat);
  }
}
