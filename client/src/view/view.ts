import type {
  EventOf,
  Game,
  InputOf,
  Presence,
  ReadonlyStateOf,
  RowOf,
  SettingsOf,
} from '@lockstep-arena/shared';
import type { Forecast } from '../../../shared/src/lockstep/prediction-row.ts';
import type { CommandValues } from '../../../shared/src/rules/commands.ts';
import type { CommandsOf } from '../../../shared/src/rules/game.ts';
import type { RowFields } from '../../../shared/src/state/fields.ts';
import type { Object3D, PerspectiveCamera, Scene, Vector3, WebGLRenderer } from 'three';
import type { Device } from '../input/controller.ts';
import type { GamepadPress, Intent, Look } from '../input/controls.ts';
import type { BoundKey } from '../input/keymap.ts';
import type { Listen } from '../input/page-events.ts';
import type { Wording } from '../words/catalogue.ts';

export type Quality = 'auto' | 'low' | 'high';

/** In world units. */
export interface Place {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** In CSS pixels from the top left corner. A pointer event is one. */
export interface ScreenPoint {
  readonly x: number;
  readonly y: number;
}

/** The fields that the kit knows by name. It places a row by those that the row has. */
export interface KnownFields extends Partial<Place> {
  readonly id: number;
  readonly seat: number;
  readonly facing?: number;
  readonly pitch?: number;
  readonly teleports?: number;
}

/** The names of a game's tables whose rows have these fields. */
export type TableName<G extends Game, Needs = unknown> = {
  [Name in keyof G['state'] & string]: G['state'][Name] extends { kind: 'table' }
    ? RowOf<G, Name> extends Needs
      ? Name
      : never
    : never;
}[keyof G['state'] & string];

/** A row at the playhead: fixed fields in world units, angles in radians. It is good for one draw. */
export type DrawnRow<G extends Game, Name extends keyof G['state']> = Readonly<RowOf<G, Name>>;

/** One of the local player's commands, as it was sent. */
export type SentCommand<G extends Game> = {
  [Type in keyof CommandsOf<G>]: { readonly type: Type } & CommandValues<CommandsOf<G>[Type]>;
}[keyof CommandsOf<G>];

/** The parts of a draw, in order: change rows, move the camera, fill the scene, lay things over it, finish. */
export const DRAW_PASSES = ['rows', 'camera', 'scene', 'overlay', 'last'] as const;
export type DrawPass = (typeof DRAW_PASSES)[number];

export interface RowSearch<Row> {
  /** The pointer, if left out. */
  readonly at?: ScreenPoint;
  /** Takes each row for a ball that stands on its place. Left out, a row is its mesh, or else a ball of 0.5. */
  readonly radius?: number | ((row: Row) => number);
  where?(row: Row): boolean;
}

/** A line of the Menu: a check box for a boolean, or a slider for a number from 0 to 1. */
export interface MenuOption<Value = boolean | number> {
  readonly label: Wording;
  /** Named beside a check box. */
  readonly key?: BoundKey;
  get(): Value;
  set(value: Value): void;
}

/** What a game builds its picture with. Nothing in it leads to the simulation or the connection. */
export interface View<G extends Game = Game> {
  readonly scene: Scene;
  readonly camera: PerspectiveCamera;
  /** Undefined without WebGL. The kit sizes it and renders with it. */
  readonly renderer: WebGLRenderer | undefined;
  /** Covers the canvas. Its buttons and fields take pointers, and the rest lets them through. */
  readonly hud: HTMLElement;
  /** In CSS pixels. */
  readonly width: number;
  readonly height: number;
  /** The mesh of each row that has one, by id. Whatever makes such a mesh lists it here. */
  readonly meshes: Map<number, Object3D>;
  /** Aborted when the view is disposed of. Hand it to `addEventListener`. */
  readonly signal: AbortSignal;

  readonly settings: SettingsOf<G>;
  /** The state just ahead of the playhead, in the rules' own units. */
  readonly state: ReadonlyStateOf<G>;
  /** The state one frame before that. */
  readonly previousState: ReadonlyStateOf<G>;
  /** Goes up when the match jumps to another state, as in a seek. Drop trails and feeds then. */
  readonly loadCount: number;
  /** The playhead, in ticks and fractions of one. */
  readonly tick: number;
  /** How far `state`, and so each count of ticks in a row, is ahead of the playhead. */
  readonly ticksAhead: number;
  readonly ticksPerSecond: number;
  readonly nowMs: number;
  /** Since the last draw. */
  readonly elapsedSeconds: number;

  readonly seatCount: number;
  /** The local player's seat. Undefined for a spectator, and in a replay. */
  readonly seat: number | undefined;
  /** The local player's seat, or the one that a spectator follows. */
  readonly followedSeat: number | undefined;
  /** A view for each player at this screen, the page's own first. The view is built anew when they change. */
  readonly locals: readonly View<G>[];
  readonly isReplay: boolean;
  /** These bring others to this room. Undefined offline, and in a replay. */
  readonly roomCode: string | undefined;
  readonly inviteLink: string | undefined;
  /** The table with each player's own row, if the client names one. */
  readonly players: string | undefined;
  /** Where the followed player is, unless a camera moves it. Sounds are heard from here. */
  readonly focus: Vector3;

  /** What the player wants at this draw. `tapped` has the presses since the last one. */
  readonly intent: Intent;
  /** The one last used. The mouse counts as keyboard. */
  readonly device: Device;
  /** The cursor or the last touch. Undefined while it is over a HUD element or off the game. */
  readonly pointer: ScreenPoint | undefined;

  /** What the link asked for. */
  readonly quality: Quality;
  /** True while the device can afford only the simplest models. */
  readonly isPlain: boolean;
  /** True while the device can afford shadows. */
  readonly hasShadows: boolean;
  readonly isSoundOn: boolean;
  /** Connect sounds to this, and they follow the mute and the volume. Undefined until a gesture starts audio. */
  readonly audio: AudioNode | undefined;
  readonly prefersReducedMotion: boolean;

  rows<Name extends TableName<G>>(name: Name): readonly DrawnRow<G, Name>[];
  row<Name extends TableName<G>>(name: Name, id: number): DrawnRow<G, Name> | undefined;
  /** The row of the followed seat. */
  followed<Name extends TableName<G, { seat: number }>>(name: Name): DrawnRow<G, Name> | undefined;
  /** A copy of a table's declared fields, `id` included. */
  fieldsOf(name: TableName<G>): RowFields;
  /** For this draw, shows these values, in the rules' units, in place of the row with their id. */
  replaceRow<Name extends TableName<G>>(name: Name, values: Readonly<RowOf<G, Name>>): void;
  /** The local player's inputs that the match has yet to show. Undefined while prediction is off or cannot run. */
  forecast(): Forecast<InputOf<G>> | undefined;

  /** Gives input from a source of your own. A field overrules the controls until it is set to `undefined`. A pulse acts once. */
  setInput(values: { readonly [Name in keyof InputOf<G>]?: InputOf<G>[Name] | undefined }): void;
  /** For a camera that looks around: the intent follows this, until it is given `undefined`. */
  setLook(look: Look | undefined): void;
  /** Sends a command, in the rules' units. A bad value throws at once. Without a seat, the command is lost. */
  send<Type extends keyof CommandsOf<G> & string>(
    type: Type,
    values: CommandValues<CommandsOf<G>[Type]>,
  ): void;
  /** Sent, but not yet in `state`. Oldest first. */
  readonly pendingCommands: readonly SentCommand<G>[];
  /** Hears of each command that will never reach the rules. */
  onCommandLost(listener: (command: SentCommand<G>) => void): void;

  /** Whether it is the followed seat of any of `locals`. */
  isFollowed(seat: number): boolean;
  presenceOf(seat: number): Presence;
  /** The number that `tick.personOf` gives the rules, and 0 for an empty seat. */
  personOf(seat: number): number;
  /** An empty seat is a bot, and one that is away says so. Show a name as text, in a `<bdi>`. */
  nameOf(seat: number): string;
  /** Of someone who had that seat on that tick, and whom this page has since seen leave. */
  pastNameOf(seat: number, tick: number): string | undefined;
  /** In milliseconds, if it is known. */
  roundTripOf(seat: number): number | undefined;

  /** Where a point of the screen, by default the pointer, meets level ground. Undefined if it points at the sky. */
  groundAt(at?: ScreenPoint, height?: number): Vector3 | undefined;
  /** The nearest row under a point of the screen. */
  rowAt<Name extends TableName<G>>(
    name: Name,
    search?: RowSearch<DrawnRow<G, Name>>,
  ): DrawnRow<G, Name> | undefined;
  /** Undefined if the place is behind the camera or past its reach. Give `into` to allocate nothing. */
  toScreen(place: Partial<Place>, into?: { x: number; y: number }): ScreenPoint | undefined;

  /** Runs at each draw, by default in the `scene` pass. Within a pass, callbacks run in the order given. */
  onDraw(callback: () => void, pass?: DrawPass): void;
  /** Hears an event when the playhead reaches it, unless it is catching up. Its units are the rules'. */
  on<Type extends keyof G['events']>(
    type: Type,
    listener: (event: Extract<EventOf<G>, { type: Type }>) => void,
  ): void;
  /** A copy of an event in the units of a drawn row: fixed fields in world units, angles in radians. */
  inWorld<Event extends EventOf<G>>(event: Event): Event;
  /** Hears the browser's own pointer, wheel and key events, bar those for a HUD element or a panel. */
  readonly listen: Listen;
  /** Offers a key that you `listen` for among those that the player can change. Their choice is stored under `id`. */
  bindKey(id: string, label: Wording, codes: readonly string[]): BoundKey;
  /** The same for W, A, S, D and the arrows. */
  bindMoveKeys(): Record<'up' | 'left' | 'down' | 'right', BoundKey>;
  addOption<Value extends boolean | number>(option: MenuOption<Value>): void;
  /** Hears each press of a gamepad once, whatever buttons the game declares. It is for menus in the HUD. */
  onGamepad(listener: (press: GamepadPress) => void): void;
  /** Does what the Invite button does. Browsers allow it only from a click or a key. */
  copyInvite(): void;
  /** Shows a lasting message to the player, or clears it. */
  warn(message: string | undefined): void;
}
