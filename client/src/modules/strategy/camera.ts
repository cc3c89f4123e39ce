import type { ScreenPoint, View } from '@lockstep-arena/client';
import type { Game } from '@lockstep-arena/shared';
import { Box3, MathUtils, Vector3 } from 'three';
import type { Spot } from './spot.ts';

export interface CameraOptions {
  /** The map's size along x and z, in world units. Its centre is the origin. */
  readonly width: number;
  readonly depth: number;
  /** From the camera to the ground: at first, and at the ends of the zoom. */
  readonly distance?: number;
  readonly nearest?: number;
  readonly farthest?: number;
}

/** Steep enough that no screen sees the sky. */
export const PITCH = MathUtils.degToRad(54);
const BACKWARD = new Vector3(0, Math.sin(PITCH), Math.cos(PITCH));
/** In distances of the camera a second. */
const PAN_SPEED = 1.1;
/** A cursor so near to the screen's edge pans, in CSS pixels. */
const EDGE = 3;
/** What stands so far outside the picture may still reach into it. */
const MARGIN = 6;

/** It looks north and down. It moves at once, so that the next event of a gesture finds it in place. */
export class BoardCamera<G extends Game = Game> {
  /** The ground at the screen's corners, clockwise from the top left. */
  corners: readonly Spot[] = [];
  distance: number;
  /** The keys that pan. */
  readonly panKeys: ReturnType<View['bindMoveKeys']>;
  private readonly view: View<G>;
  private readonly limits: Required<CameraOptions>;
  private readonly target = new Vector3();
  private readonly sight = new Box3();
  private readonly keys = new Set<string>();

  constructor(view: View<G>, options: CameraOptions) {
    const { width, depth, distance = 55 } = options;
    const { nearest = distance / 3, farthest = Math.max(distance, width, depth) } = options;
    if (![width, depth, nearest].every((size) => size > 0) || !(nearest <= distance && distance <= farthest))
      throw new RangeError('A board needs a width and a depth, and 0 < nearest <= distance <= farthest.');
    this.view = view;
    this.panKeys = view.bindMoveKeys();
    this.distance = distance;
    this.limits = { width, depth, distance, nearest, farthest };
    view.camera.rotation.set(-PITCH, 0, 0);
    Object.assign(view.camera, { near: nearest / 8, far: farthest * 4 }).updateProjectionMatrix();
    view.listen('keydown', (event) => {
      const { code, ctrlKey, metaKey, altKey } = event;
      if (metaKey) this.keys.clear();
      if (metaKey || ctrlKey) return;
      this.keys.add(code);
      // The player may have chosen one of the page's keys.
      if (!altKey && Object.values(this.panKeys).some(({ codes }) => codes.includes(code)))
        event.preventDefault();
    });
    view.listen('keyup', ({ code }) => this.keys.delete(code));
    for (const type of ['blur', 'focusin'])
      window.addEventListener(type, () => this.keys.clear(), { signal: view.signal });
    view.onDraw(() => this.steer(), 'camera');
    this.lookAt(this.target);
  }

  lookAt({ x, z }: Spot): void {
    const { view, target, limits } = this;
    target.x = MathUtils.clamp(x, -limits.width / 2, limits.width / 2);
    target.z = MathUtils.clamp(z, -limits.depth / 2, limits.depth / 2);
    view.focus.copy(target);
    view.camera.position.copy(target).addScaledVector(BACKWARD, this.distance);
    const [right, bottom] = [view.width, view.height];
    const corners = [0, right, right, 0].map((x, index) => this.groundAt({ x, y: index < 2 ? 0 : bottom }));
    this.sight.setFromPoints(corners).expandByScalar(MARGIN);
    this.corners = corners;
  }

  /** Slides the ground that is under one point of the screen to another. */
  pan(from: ScreenPoint, to: ScreenPoint): void {
    this.lookAt(this.groundAt(from).sub(this.groundAt(to)).add(this.target));
  }

  /** Multiplies the distance, and keeps the ground under `at` where it is. */
  zoom(factor: number, at: ScreenPoint = { x: this.view.width / 2, y: this.view.height / 2 }): void {
    const [held, before] = [this.groundAt(at), this.distance];
    this.distance = MathUtils.clamp(before * factor, this.limits.nearest, this.limits.farthest);
    this.lookAt(held.lerp(this.target, this.distance / before));
  }

  /** False only for what is surely out of the picture. It is cheap enough to ask for every row. */
  sees(spot: Spot): boolean {
    const { min, max } = this.sight;
    return spot.x > min.x && spot.x < max.x && spot.z > min.z && spot.z < max.z;
  }

  /** A drag may leave the screen, so this takes the nearest point that is on it. */
  groundAt({ x, y }: ScreenPoint): Vector3 {
    const { view } = this;
    const at = { x: MathUtils.clamp(x, 0, view.width), y: MathUtils.clamp(y, 0, view.height) };
    return view.groundAt(at) ?? this.target.clone();
  }

  private steer(): void {
    const { view, target } = this;
    const { up, left, down, right } = this.panKeys;
    const held = (...codes: string[]): number => Number(codes.some((code) => this.keys.has(code)));
    const cursor = view.device === 'keyboard' && document.hasFocus() ? view.pointer : undefined;
    const edge = (at: number | undefined, size: number): number =>
      at === undefined ? 0 : Number(at >= size - EDGE) - Number(at < EDGE);
    const east = held(...right.codes) - held(...left.codes) || edge(cursor?.x, view.width);
    const south = held(...down.codes) - held(...up.codes) || edge(cursor?.y, view.height);
    const away = held('Minus', 'NumpadSubtract') - held('Equal', 'NumpadAdd');
    const step = PAN_SPEED * this.distance * view.elapsedSeconds;
    if (away) this.zoom(4 ** (away * view.elapsedSeconds));
    this.lookAt({ x: target.x + east * step, z: target.z + south * step });
  }
}
