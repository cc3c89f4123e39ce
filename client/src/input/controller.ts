import { FULL_TURN, wrapAngle } from '@lockstep-arena/shared';
import type { Button, Controls, GamepadPress, Intent, Look } from './controls.ts';

export type Device = 'keyboard' | 'touch' | 'gamepad';

/** A stick's tilt, from -1 to 1 on each axis. */
export interface Tilt {
  readonly x: number;
  readonly z: number;
}

export const AT_REST: Tilt = { x: 0, z: 0 };
/** An aim stick pushed this far holds its button. */
const AIM_STICK_PRESS = 0.55;

function isTilted({ x, z }: Tilt): boolean {
  return x !== 0 || z !== 0;
}

function toAngle(radians: number): number {
  return Math.round((radians / (2 * Math.PI)) * FULL_TURN);
}

/** Up the stick becomes the way of the yaw. */
function turned({ x, z }: Tilt, yaw: number): Tilt {
  const [cos, sin] = [Math.cos(yaw), Math.sin(yaw)];
  return { x: -z * cos - x * sin, z: x * cos - z * sin };
}

/** Merges what all devices report into one intent, and passes it on at each change. */
export class Controller {
  /** The one last used. The mouse counts as keyboard. */
  device: Device = 'keyboard';
  /** Undefined unless the player looks around. */
  look: Look | undefined;
  /** The device has changed, or looking around has begun or ended. */
  onSchemeChange: (() => void) | undefined;
  readonly gamepadListeners: ((press: GamepadPress) => void)[] = [];
  /** The intent as of this draw, with the taps since the one before. */
  drawnIntent: Intent;
  private readonly buttons: Controls['buttons'];
  private readonly onIntent: (intent: Intent) => void;
  /** The button that each key, finger or trigger is holding down. */
  private readonly holders = new Map<string, string>();
  private readonly tapsSinceDraw = new Set<string>();
  private isDrawnStale = false;
  private move = AT_REST;
  private aimStick = AT_REST;
  private towardCursor = AT_REST;
  private aim = 0;

  constructor(buttons: Controls['buttons'], onIntent: (intent: Intent) => void) {
    this.buttons = buttons;
    this.onIntent = onIntent;
    this.drawnIntent = this.intent(() => false);
  }

  startDraw(): void {
    if (!this.isDrawnStale) return;
    this.drawnIntent = this.intent((name) => this.tapsSinceDraw.has(name));
    this.isDrawnStale = this.tapsSinceDraw.size > 0;
    this.tapsSinceDraw.clear();
  }

  use(device: Device): void {
    if (device === this.device) return;
    this.device = device;
    this.towardCursor = AT_REST;
    this.onSchemeChange?.();
  }

  /** The name of the first button that matches. */
  find(matches: (button: Button) => boolean | undefined): string | undefined {
    return Object.keys(this.buttons).find((name) => matches(this.buttons[name]));
  }

  /** `holder` names the key, finger or trigger. Saying again what is already so does nothing. */
  setButton(holder: string, name: string | undefined, isDown: boolean): void {
    if (name === undefined || isDown === this.holders.has(holder)) return;
    if (isDown) this.holders.set(holder, name);
    else this.holders.delete(holder);
    this.report(isDown ? name : undefined);
  }

  setMove(tilt: Tilt): void {
    this.move = tilt;
    this.report();
  }

  setAimStick(tilt: Tilt): void {
    const name = this.find((button) => button.isOnAimStick);
    this.aimStick = tilt;
    this.setButton('aim stick', name, !this.look && Math.hypot(tilt.x, tilt.z) > AIM_STICK_PRESS);
    this.report();
  }

  setLook(look: Look | undefined): void {
    const isSwitch = !look !== !this.look;
    this.look = look;
    // The stick has another job now, so its button may have to go up or down.
    this.setAimStick(this.aimStick);
    if (isSwitch) this.onSchemeChange?.();
  }

  /** The way from the player to the cursor, over the ground. */
  setCursor(x: number, z: number): void {
    if (Math.abs(x - this.towardCursor.x) + Math.abs(z - this.towardCursor.z) < 0.001) return;
    this.towardCursor = { x, z };
    this.report();
  }

  /** Lets go of everything. The aim stays, so that the player does not spin round. */
  releaseAll(): void {
    this.holders.clear();
    this.move = this.aimStick = AT_REST;
    this.report();
  }

  private report(tappedName?: string): void {
    const heading = [this.aimStick, this.towardCursor, this.move].find(isTilted);
    const yaw = this.look?.yaw ?? (heading && Math.atan2(heading.z, heading.x));
    if (yaw !== undefined) this.aim = wrapAngle(toAngle(yaw));
    if (tappedName !== undefined) this.tapsSinceDraw.add(tappedName);
    this.isDrawnStale = true;
    this.onIntent(this.intent((name) => name === tappedName));
  }

  private intent(isTapped: (name: string) => boolean): Intent {
    const held: Record<string, boolean> = {};
    const tapped: Record<string, boolean> = {};
    for (const name in this.buttons) {
      held[name] = false;
      tapped[name] = isTapped(name);
    }
    for (const name of this.holders.values()) held[name] = true;
    const { look, aim, aimStick } = this;
    const move = look && look.turnsMove !== false ? turned(this.move, look.yaw) : this.move;
    return { move, aim, look: { yaw: aim, pitch: toAngle(look?.pitch ?? 0) }, aimStick, held, tapped };
  }
}
