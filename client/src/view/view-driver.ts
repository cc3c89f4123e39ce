import type { Client } from '../../../shared/src/lockstep/client.ts';
import type { InputSender } from '../../../shared/src/lockstep/input-sender.ts';
import { Forecaster } from '../../../shared/src/lockstep/prediction-forecast.ts';
import type { Forecast } from '../../../shared/src/lockstep/prediction-row.ts';
import type { GameEvent } from '../../../shared/src/rules/game.ts';
import { type Camera, type Object3D, Vector3 } from 'three';
import { DrawnTable } from './drawn-table.ts';
import type { GameHost } from './host.ts';
import { DRAW_PASSES, type DrawPass, type KnownFields, type Place } from './view.ts';

/** After a longer gap between draws, effects take up where they were. */
const LONGEST_STEP_SECONDS = 0.25;

/** Runs a view's draws: it blends the rows, and calls the game back. A game never sees it. */
export class ViewDriver {
  readonly focus = new Vector3();
  readonly meshes = new Map<number, Object3D>();
  nowMs = 0;
  elapsedSeconds = 0;
  readonly players: string | undefined;
  /** Whether the view has asked for a forecast, so that the menu should offer prediction. */
  hasPrediction = false;
  private readonly host: GameHost;
  private readonly camera: Camera;
  private readonly tables = new Map<string, DrawnTable>();
  private readonly drawCallbacks = DRAW_PASSES.map((): (() => void)[] => []);
  private readonly listeners = new Map<unknown, ((event: never) => void)[]>();
  private readonly forecasters = new WeakMap<InputSender, Forecaster<never>>();

  constructor(host: GameHost, camera: Camera, players: string | undefined) {
    this.host = host;
    this.camera = camera;
    this.players = players;
    this.onDraw(() => this.focusOnFollowed(), 'camera');
  }

  onDraw(callback: () => void, pass: DrawPass): void {
    const callbacks = this.drawCallbacks[DRAW_PASSES.indexOf(pass)];
    if (!callbacks) throw new Error(`onDraw: '${pass}' is not one of ${DRAW_PASSES.join(', ')}.`);
    callbacks.push(callback);
  }

  on(type: unknown, listener: (event: never) => void): void {
    this.listeners.set(type, [...(this.listeners.get(type) ?? []), listener]);
  }

  /** A table is blended from when it is first asked for. */
  table(name: string): DrawnTable {
    return this.tables.get(name) ?? this.addTable(name);
  }

  private addTable(name: string): DrawnTable {
    const section = this.host.playback.match.game.layout.tables.find((table) => table.name === name);
    if (!section) throw new Error(`This game's state has no table '${name}'.`);
    const table = new DrawnTable(section);
    this.tables.set(name, table);
    this.blend(table);
    return table;
  }

  rows(name: string): readonly KnownFields[] {
    return this.table(name).rows as readonly object[] as KnownFields[];
  }

  followed(name: string): KnownFields | undefined {
    return this.host.followedSeat === undefined ? undefined : this.rows(name).find(this.isFollowed);
  }

  forecast(
    player: Pick<Client, 'inputs' | 'seat'> | undefined = this.host.client,
  ): Forecast<never> | undefined {
    const { client, isPredictionOn } = this.host;
    this.hasPrediction = true;
    if (!isPredictionOn || !client || !player?.inputs) return undefined;
    const forecaster = this.forecasters.get(player.inputs) ?? new Forecaster<never>(client, player);
    this.forecasters.set(player.inputs, forecaster);
    return forecaster.at(this.nowMs);
  }

  draw(nowMs: number): void {
    this.elapsedSeconds = Math.min(Math.max(0, nowMs - this.nowMs) / 1000, LONGEST_STEP_SECONDS);
    this.nowMs = nowMs;
    this.tables.forEach(this.blend);
    // What runs at each draw counts its way through lists: until it is compiled, `for…of` allocates at each step.
    for (let pass = 0; pass < DRAW_PASSES.length; pass++) {
      const callbacks = this.drawCallbacks[pass];
      for (let index = 0; index < callbacks.length; index++) callbacks[index]();
      // Later passes project through the camera, wherever this one has put it.
      this.camera.updateMatrixWorld();
    }
  }

  deliver(event: GameEvent): void {
    this.listeners.get(event.type)?.forEach((listener) => listener(event as never));
  }

  /** For a row with no mesh of its own, where the playhead has it. */
  drawn(id: number): Place | undefined {
    let place: Partial<Place> | undefined = this.meshes.get(id)?.position;
    for (const { name } of this.host.playback.match.game.layout.tables) {
      place ??= this.table(name).get(id) as Partial<Place> | undefined;
    }
    return place && { x: place.x ?? 0, y: place.y ?? 0, z: place.z ?? 0 };
  }

  private focusOnFollowed(): void {
    const row = this.players && this.followed(this.players);
    if (row) this.focus.set(row.x ?? 0, row.y ?? 0, row.z ?? 0);
  }

  private readonly isFollowed = ({ seat }: KnownFields): boolean => seat === this.host.followedSeat;

  private readonly blend = (table: DrawnTable): void => {
    const { previousStore, currentStore, blend } = this.host.playback;
    table.blend(previousStore.words, currentStore.words, blend);
  };
}
