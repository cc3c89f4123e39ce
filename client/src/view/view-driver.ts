import type { EventOf, Game, Presence, ReadonlyStateOf, SettingsOf } from '@lockstep-arena/shared';
import type { GameEvent } from '@lockstep-arena/shared/rules/game.ts';
import { type Object3D, type PerspectiveCamera, type Scene, Vector3 } from 'three';
import { DrawnTable } from './drawn-table.ts';
import type { GameHost, Quality } from './host.ts';
import type { Stage } from './stage.ts';
import type { DrawnRow, Place, TableName, View } from './view.ts';

/** The fields that the kit knows by name. It places a row by those that the row has. */
export interface KnownFields extends Partial<Place> {
  readonly id: number;
  readonly seat: number;
  readonly facing?: number;
  readonly teleports?: number;
}

/** The parts of a draw, in order. A game's own callbacks are `scene`. */
const PASSES = ['prediction', 'camera', 'scene', 'overlay'] as const;
/** After a longer gap between draws, effects take up where they were. */
const LONGEST_STEP_SECONDS = 0.25;

/** The kit's side of a View. */
export class ViewDriver<G extends Game = Game> implements View<G> {
  readonly host: GameHost;
  readonly stage: Stage;
  readonly scene: Scene;
  readonly camera: PerspectiveCamera;
  readonly hud: HTMLElement;
  readonly settings: SettingsOf<G>;
  readonly focus = new Vector3();
  readonly signal: AbortSignal;
  readonly meshes = new Map<number, Object3D>();
  nowMs = 0;
  elapsedSeconds = 0;
  private readonly reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
  private readonly tables = new Map<string, DrawnTable>();
  private readonly drawCallbacks = PASSES.map((): (() => void)[] => []);
  private readonly listeners: { type: unknown; listener: (event: never) => void }[] = [];

  constructor(host: GameHost, stage: Stage, hud: HTMLElement, signal: AbortSignal) {
    this.host = host;
    this.stage = stage;
    this.scene = stage.scene;
    this.camera = stage.camera;
    this.hud = hud;
    this.settings = host.playback.simulation.settings as SettingsOf<G>;
    this.signal = signal;
    const players = host.playback.match.game.layout.tables.find(({ fields }) => 'seat' in fields);
    if (players) this.onDraw(() => this.focusOnFollowed(players.name), 'camera');
  }

  get state(): ReadonlyStateOf<G> {
    return this.host.playback.current as ReadonlyStateOf<G>;
  }

  get previousState(): ReadonlyStateOf<G> {
    return this.host.playback.previous as ReadonlyStateOf<G>;
  }

  get ticksAhead(): number {
    const { blend, match } = this.host.playback;
    return (1 - blend) * match.game.ticksPerFrame;
  }

  get tick(): number {
    return this.host.playback.playhead * this.host.playback.match.game.ticksPerFrame;
  }

  get ticksPerSecond(): number {
    const { framesPerSecond, ticksPerFrame } = this.host.playback.match.game;
    return framesPerSecond * ticksPerFrame;
  }

  get followedSeat(): number | undefined {
    return this.host.followedSeat;
  }

  get quality(): Quality {
    return this.host.quality;
  }

  get isPlain(): boolean {
    return this.stage.detail.isPlain;
  }

  get prefersReducedMotion(): boolean {
    return this.reducedMotion.matches;
  }

  rows<Name extends TableName<G>>(name: Name): readonly DrawnRow<G, Name>[] {
    return this.table(name).rows as readonly object[] as DrawnRow<G, Name>[];
  }

  followed<Name extends TableName<G, { seat: number }>>(name: Name): DrawnRow<G, Name> | undefined {
    return this.followedRow(name) as DrawnRow<G, Name> | undefined;
  }

  presenceOf(seat: number): Presence {
    return this.host.playback.presenceOf(seat);
  }

  nameOf(seat: number): string {
    if (this.presenceOf(seat) === 'empty') return `Bot ${seat + 1}`;
    return this.host.playback.names[seat] || `Player ${seat + 1}`;
  }

  onDraw(callback: () => void, pass: (typeof PASSES)[number] = 'scene'): void {
    this.drawCallbacks[PASSES.indexOf(pass)].push(callback);
  }

  on<Type extends keyof G['events']>(
    type: Type,
    listener: (event: Extract<EventOf<G>, { type: Type }>) => void,
  ): void {
    this.listeners.push({ type, listener });
  }

  // The rest is for the kit.

  get hasPrediction(): boolean {
    return this.drawCallbacks[PASSES.indexOf('prediction')].length > 0;
  }

  /** A table is blended from when it is first asked for. */
  table(name: string): DrawnTable {
    const known = this.tables.get(name);
    if (known) return known;
    const section = this.host.playback.match.game.layout.tables.find((table) => table.name === name);
    if (!section) throw new Error(`This game's state has no table '${name}'.`);
    const table = new DrawnTable(section);
    this.tables.set(name, table);
    this.blend(table);
    return table;
  }

  followedRow(table: string): KnownFields | undefined {
    return knownRows(this, table).find(({ seat }) => seat === this.followedSeat);
  }

  draw(nowMs: number): void {
    this.elapsedSeconds = Math.min(Math.max(0, nowMs - this.nowMs) / 1000, LONGEST_STEP_SECONDS);
    this.nowMs = nowMs;
    this.tables.forEach(this.blend);
    for (const pass of this.drawCallbacks) for (const callback of pass) callback();
  }

  deliver(event: GameEvent): void {
    for (const { type, listener } of this.listeners) if (type === event.type) listener(event as never);
  }

  /** For a row with no mesh of its own, where the playhead has it. */
  drawn(id: number): Place | undefined {
    let place: Partial<Place> | undefined = this.meshes.get(id)?.position;
    for (const { name } of this.host.playback.match.game.layout.tables) {
      place ??= this.table(name).get(id) as Partial<Place> | undefined;
    }
    return place && { x: place.x ?? 0, y: place.y ?? 0, z: place.z ?? 0 };
  }

  private focusOnFollowed(table: string): void {
    const row = this.followedRow(table);
    if (row) this.focus.set(row.x ?? 0, row.y ?? 0, row.z ?? 0);
  }

  private readonly blend = (table: DrawnTable): void => {
    const { previousStore, currentStore, blend } = this.host.playback;
    table.blend(previousStore.words, currentStore.words, blend);
  };
}

/** For the kit's helpers, which need more of a view than a game does. */
export function driverOf<G extends Game>(view: View<G>): ViewDriver<G> {
  return view as ViewDriver<G>;
}

/** A table's rows, typed by the fields that the kit knows. */
export function knownRows<G extends Game>(view: View<G>, name: string): readonly KnownFields[] {
  return driverOf(view).table(name).rows as readonly object[] as KnownFields[];
}
