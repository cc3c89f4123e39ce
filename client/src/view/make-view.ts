// A View is an object of closures, so that a game can reach nothing but what the interface lists.
import type { Controller } from '../input/controller.ts';
import type { InputMixer } from '../input/input-mixer.ts';
import type { Keymap } from '../input/keymap.ts';
import type { PageEvents } from '../input/page-events.ts';
import { seatName, shownName } from '../seat-name.ts';
import { commandsOf } from './commands.ts';
import type { GameHost } from './host.ts';
import { inWorldUnits } from './in-world.ts';
import type { Picker } from './picker.ts';
import type { Stage } from './stage.ts';
import type { ViewDriver } from './view-driver.ts';
import type { KnownFields, MenuOption, RowSearch, View } from './view.ts';

interface Workings {
  readonly host: GameHost;
  readonly stage: Stage;
  readonly driver: ViewDriver;
  readonly picker: Picker;
  readonly controller: Controller;
  readonly mixer: InputMixer;
  readonly keymap: Keymap;
  readonly options: MenuOption[];
  readonly events: PageEvents;
  readonly hud: HTMLElement;
  readonly signal: AbortSignal;
}

/** A game of which nothing is known has no table names, so these take any. */
type ByName = 'rows' | 'row' | 'followed' | 'fieldsOf' | 'replaceRow' | 'rowAt';
type AnyView = Omit<View, ByName> & Record<ByName, (name: string, more: never) => unknown>;

export function makeView({
  host,
  stage,
  driver,
  picker,
  controller,
  mixer,
  keymap,
  options,
  events,
  hud,
  signal,
}: Workings): View {
  const { playback, client } = host;
  const { seats, framesPerSecond, ticksPerFrame } = playback.match.game;
  const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

  const commands = commandsOf(client, playback.match.game, signal);

  const locals: View[] = [];

  const view: AnyView = {
    locals,
    scene: stage.scene,
    camera: stage.camera,
    renderer: stage.renderer,
    hud,
    meshes: driver.meshes,
    signal,
    settings: playback.simulation.settings,
    ticksPerSecond: framesPerSecond * ticksPerFrame,
    seatCount: seats,
    isReplay: client === undefined,
    focus: driver.focus,
    get width() {
      return stage.width;
    },
    get height() {
      return stage.height;
    },
    get state() {
      return playback.current;
    },
    get previousState() {
      return playback.previous;
    },
    get loadCount() {
      return playback.loadCount;
    },
    get tick() {
      return playback.playhead * ticksPerFrame;
    },
    get ticksAhead() {
      return (1 - playback.blend) * ticksPerFrame;
    },
    get nowMs() {
      return driver.nowMs;
    },
    get elapsedSeconds() {
      return driver.elapsedSeconds;
    },
    get seat() {
      return client?.seat;
    },
    get followedSeat() {
      return host.followedSeat;
    },
    get inviteLink() {
      return host.invite?.link;
    },
    get roomCode() {
      return host.invite?.roomCode;
    },
    players: driver.players,
    get intent() {
      return controller.drawnIntent;
    },
    get device() {
      return controller.device;
    },
    get pointer() {
      return events.pointer;
    },
    get quality() {
      return host.quality;
    },
    get isPlain() {
      return stage.detail.isPlain;
    },
    get hasShadows() {
      return stage.detail.hasShadows;
    },
    get isSoundOn() {
      return host.isSoundOn;
    },
    get audio() {
      return host.audio;
    },
    get prefersReducedMotion() {
      return reducedMotion.matches;
    },
    rows: (name) => driver.table(name).rows,
    row: (name, id) => driver.table(name).get(id),
    followed: (name) => driver.followed(name),
    fieldsOf: (name) => structuredClone(driver.table(name).section.declared),
    replaceRow: (name, values) => driver.table(name).replace(values),
    forecast: () => driver.forecast(),
    setInput: (values) => mixer.fromView(values),
    setLook: (look) => controller.setLook(look),
    send: commands.send,
    get pendingCommands() {
      return commands.pending() as object as View['pendingCommands'];
    },
    onCommandLost: commands.onLost as View['onCommandLost'],
    isFollowed: (seat) => locals.some(({ followedSeat }) => followedSeat === seat),
    presenceOf: (seat) => playback.presenceOf(seat),
    personOf: (seat) => playback.currentStore.personOf(seat),
    nameOf: (seat) => seatName(playback, seat),
    pastNameOf(seat, tick) {
      const name = playback.pastNames.find(seat, Math.ceil(tick / ticksPerFrame));
      return name && shownName(name);
    },
    roundTripOf: (seat) =>
      playback.presenceOf(seat) === 'empty' ? undefined : client?.reporter.roundTripsMs[seat],
    groundAt: (at = events.pointer, height = 0) => at && picker.groundAt(at, height),
    rowAt(name, search: RowSearch<KnownFields> = {}) {
      const at = search.at ?? events.pointer;
      return at && picker.rowAt(driver.rows(name), at, search);
    },
    toScreen: (place, into = { x: 0, y: 0 }) => picker.toScreen(place, into),
    onDraw: (callback, pass = 'scene') => driver.onDraw(callback, pass),
    on: (type, listener) => driver.on(type, listener),
    inWorld: (event) => inWorldUnits(playback.match.game.events[event.type], event),
    listen: (type, listener) => events.listen(type, listener),
    bindKey: (id, label, codes) => keymap.add(id, label, codes),
    bindMoveKeys: () => keymap.addMove(),
    addOption(option) {
      options.push(option);
      host.onControlsChange?.();
    },
    onGamepad: (listener) => void controller.gamepadListeners.push(listener),
    copyInvite: () => host.invite?.copy(),
    warn: (message) => host.warn(message),
  };
  const own = view as object as View;
  locals.push(own, ...(host.guests?.map((guest) => guest.viewOf(own, { driver, keymap, events })) ?? []));
  return own;
}
