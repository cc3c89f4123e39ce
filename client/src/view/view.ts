import type { EventOf, Game, Presence, ReadonlyStateOf, RowOf, SettingsOf } from '@lockstep-arena/shared';
import type { Object3D, PerspectiveCamera, Scene, Vector3 } from 'three';
import type { Quality } from './host.ts';

/** In world units. */
export interface Place {
  readonly x: number;
  readonly y: number;
  readonly z: number;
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

/** What a game builds its picture with. Nothing in it leads to the simulation. */
export interface View<G extends Game = Game> {
  readonly scene: Scene;
  readonly camera: PerspectiveCamera;
  /** Covers the canvas, and lets pointers through. */
  readonly hud: HTMLElement;
  /** The mesh of each row that has one, by id. */
  readonly meshes: ReadonlyMap<number, Object3D>;
  /** Aborted when the view is disposed of. Hand it to `addEventListener`. */
  readonly signal: AbortSignal;

  readonly settings: SettingsOf<G>;
  /** The state just ahead of the playhead, in the rules' own units. */
  readonly state: ReadonlyStateOf<G>;
  /** The state one frame before that. */
  readonly previousState: ReadonlyStateOf<G>;
  /** The playhead, in ticks and fractions of one. */
  readonly tick: number;
  /** How far `state`, and so each count of ticks in a row, is ahead of the playhead. */
  readonly ticksAhead: number;
  readonly ticksPerSecond: number;
  readonly nowMs: number;
  /** Since the last draw. */
  readonly elapsedSeconds: number;

  /** The local player's seat, or the one that a spectator follows. */
  readonly followedSeat: number | undefined;
  /** Where that player is. The cursor aims from here, and sounds are heard from here. */
  readonly focus: Vector3;
  /** What the link asked for. */
  readonly quality: Quality;
  /** True while the device can afford only the simplest models. */
  readonly isPlain: boolean;
  readonly prefersReducedMotion: boolean;

  rows<Name extends TableName<G>>(name: Name): readonly DrawnRow<G, Name>[];
  /** The row of the followed seat. */
  followed<Name extends TableName<G, { seat: number }>>(name: Name): DrawnRow<G, Name> | undefined;
  presenceOf(seat: number): Presence;
  /** Whatever plays in an empty seat is a bot. Show a name as text, in a `<bdi>`. */
  nameOf(seat: number): string;
  onDraw(callback: () => void): void;
  /** Hears an event when the playhead reaches it, unless it is catching up. Its units are the rules'. */
  on<Type extends keyof G['events']>(
    type: Type,
    listener: (event: Extract<EventOf<G>, { type: Type }>) => void,
  ): void;
}
