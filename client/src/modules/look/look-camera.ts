// What the first-person camera and the shoulder camera share: all but where they stand.
import type { Game } from '@lockstep-arena/shared';
import { Euler, MathUtils, type Object3D, type PerspectiveCamera, Vector3 } from 'three';
import type { KnownFields, TableName, View } from '@lockstep-arena/client';
import './look.css';
import { turningOf } from './turning.ts';

const STEEPEST_PITCH = 1.5;
/** The stage owns the field of view, which is narrow for a view from above. This widens it. */
const ZOOM = 0.6;
const NEAR = 0.1;
/** Nearer to the head than this, the camera would show the inside of the player's own model. */
const BODY_REACH = 1;
/** How quickly a spectator's view turns after the row: shares of e each second. */
const WATCH_RATE = 10;

export interface LookCamera {
  /** While it is false, the camera and the controls are as they would be without it. */
  isOn: boolean;
}

export interface LookCameraOptions {
  /** Of the head, above a row's `y`. */
  readonly height?: number;
  /** False leaves `move` as the keys and the stick give it, for rules that turn it themselves. */
  readonly turnsMove?: boolean;
}

interface Mount extends LookCameraOptions {
  /** The pitch that the view has until the player, or a row's `pitch`, gives another. */
  readonly restPitch: number;
  /** The camera is at the head, and turned. This moves it from there. */
  place?(camera: PerspectiveCamera): void;
}

/** From -π to π. */
function shortArc(radians: number): number {
  return Math.atan2(Math.sin(radians), Math.cos(radians));
}

/** Sets the lens for a close view, and returns what puts the camera back. */
function borrow(camera: PerspectiveCamera): () => void {
  const { zoom, near, position, quaternion } = camera.clone();
  Object.assign(camera, { zoom: ZOOM, near: NEAR }).updateProjectionMatrix();
  return () => {
    camera.position.copy(position);
    camera.quaternion.copy(quaternion);
    Object.assign(camera, { zoom, near }).updateProjectionMatrix();
  };
}

export function lookCamera<G extends Game>(
  gameView: View<G>,
  table: TableName<G, { seat: number }>,
  { height = 1.6, turnsMove = true, restPitch, place }: Mount,
): LookCamera {
  const view = gameView as object as View;
  const { camera, focus } = view;
  const isPlayer = view.seat !== undefined;
  const turning = isPlayer ? turningOf(view) : undefined;
  const handle = { isOn: true };
  const [head, rotation] = [new Vector3(0, height, 0), new Euler(0, 0, 0, 'YXZ')];
  let [yaw, pitch] = [0, restPitch];
  let last: Pick<KnownFields, 'id' | 'teleports'> | undefined;
  let giveBack: (() => void) | undefined;
  let hiddenBody: Object3D | undefined;

  function turn(yawBy: number, pitchBy: number): void {
    yaw += yawBy;
    pitch = MathUtils.clamp(pitch + pitchBy, -STEEPEST_PITCH, STEEPEST_PITCH);
    if (isPlayer) view.setLook({ yaw, pitch, turnsMove });
  }

  /**
   * A player starts out as their row faces, and a spectator keeps to it. Rules that copy the yaw into `facing` have
   * overwritten that before any draw, so they give a `startFacing`.
   */
  function follow(row: KnownFields & { readonly startFacing?: number }): void {
    const { id, teleports = 0, startFacing } = row;
    const isNew = id !== last?.id || teleports !== last.teleports;
    const share = isNew ? 1 : 1 - Math.exp(-WATCH_RATE * view.elapsedSeconds);
    // The camera has only just come to a player who was already looking around, as after an edit or from a save.
    const isUnderWay = !giveBack && Boolean(row.facing);
    const [toYaw, toPitch] =
      isPlayer && !isUnderWay && startFacing !== undefined
        ? [startFacing, restPitch]
        : [row.facing ?? yaw, row.pitch ?? restPitch];
    if (isNew || !isPlayer) turn(share * shortArc(toYaw - yaw), share * shortArc(toPitch - pitch));
    if (isNew) last = { id, teleports };
    head.set(row.x ?? 0, (row.y ?? 0) + height, row.z ?? 0);
  }

  function switchOn(): void {
    giveBack = borrow(camera);
    if (turning) turning.onTurn = turn;
    if (!last) turn(0, 0);
  }

  function switchOff(): void {
    giveBack?.();
    giveBack = last = undefined;
    if (turning) turning.onTurn = undefined;
    view.setLook(undefined);
    view.hud.classList.remove('is-bodiless');
  }

  // Before any camera has its turn, so that another can take over at this very draw.
  view.onDraw(() => {
    if (hiddenBody) hiddenBody.visible = true;
    hiddenBody = undefined;
    if (!handle.isOn && giveBack) switchOff();
  }, 'rows');
  view.onDraw(() => {
    // Several players at one screen need the camera that was added before this one.
    if (!handle.isOn || view.locals.length > 1) return;
    const row = gameView.followed(table) as KnownFields | undefined;
    if (row) follow(row);
    if (!giveBack) switchOn();
    focus.copy(head);
    camera.position.copy(head);
    // A camera looks along -z, and a yaw of 0 is +x.
    camera.quaternion.setFromEuler(rotation.set(pitch, -yaw - Math.PI / 2, 0));
    place?.(camera);
  }, 'camera');
  view.onDraw(() => {
    if (!giveBack) return;
    const isInBody = camera.position.distanceTo(head) < BODY_REACH;
    const body = isInBody && last ? view.meshes.get(last.id) : undefined;
    if (body?.visible) [hiddenBody, body.visible] = [body, false];
    view.hud.classList.toggle('is-bodiless', isInBody);
  }, 'last');
  return handle;
}
