import { isTextField } from '../dom.ts';
import { JOIN_KEY } from './controls-help.ts';
import { START_BUTTON } from './gamepad.ts';

const HOLD_MS = 700;
/** Far more than a worn stick drifts. */
const USED_TILT = 0.5;

/** Without a gamepad, each of these means the other half of the keyboard. */
export interface Joiners {
  isGuests(gamepad?: Gamepad): boolean;
  join(gamepad?: Gamepad): void;
  leave(gamepad?: Gamepad): void;
}

function isPressed({ buttons }: Gamepad): boolean {
  return buttons.some(({ pressed }) => pressed);
}

/**
 * Hears someone ask to join or leave this screen. The first gamepad that is used is the first player's, who may
 * only have put the keyboard down, so it takes a hold of Start to join with that one. On any other, a press joins.
 */
export class JoinGesture {
  /** As last seen. */
  gamepads: readonly Gamepad[] = [];
  private readonly joiners: Joiners;
  /** The index of the first player's gamepad. */
  private firstIndex: number | undefined;
  private pressedIndexes: readonly number[] = [];
  /** By index, for each gamepad whose Start is down. It is Infinity once that has been acted on. */
  private readonly dueMs = new Map<number, number>();

  constructor(joiners: Joiners, signal: AbortSignal) {
    let timer: number | undefined;
    const letGo = (): void => window.clearTimeout(timer);
    const press = ({ code, repeat, target }: KeyboardEvent): void => {
      if (code !== JOIN_KEY || repeat || isTextField(target)) return;
      if (joiners.isGuests()) timer = window.setTimeout(() => joiners.leave(), HOLD_MS);
      else joiners.join();
    };
    this.joiners = joiners;
    window.addEventListener('keydown', press, { signal });
    window.addEventListener('keyup', ({ code }) => code === JOIN_KEY && letGo(), { signal, capture: true });
    window.addEventListener('blur', letGo, { signal });
    signal.addEventListener('abort', letGo);
  }

  isFirstPlayers(gamepad: Gamepad): boolean {
    return gamepad.index === this.firstIndex;
  }

  /** Call at each poll. Returns whether a Start has come up too soon for a hold, and so is a press. */
  watch(gamepads: readonly Gamepad[], isAttended: boolean, nowMs: number): boolean {
    this.gamepads = gamepads;
    if (isAttended) this.watchPresses();
    this.pressedIndexes = gamepads.filter(isPressed).map(({ index }) => index);
    return this.watchStarts(isAttended, nowMs);
  }

  private watchPresses(): void {
    const free = this.gamepads.filter((gamepad) => !this.joiners.isGuests(gamepad));
    const isNew = (gamepad: Gamepad): boolean =>
      isPressed(gamepad) && !this.pressedIndexes.includes(gamepad.index);
    const first =
      free.find((gamepad) => this.isFirstPlayers(gamepad)) ??
      free.find((gamepad) => isNew(gamepad) || gamepad.axes.some((tilt) => Math.abs(tilt) > USED_TILT));
    this.firstIndex = first?.index;
    for (const gamepad of free.filter(isNew)) {
      // Some drivers show one gamepad as two, whose buttons go down together.
      if (
        gamepad === first ||
        gamepad.buttons.every(({ pressed }, at) => pressed === first?.buttons[at]?.pressed)
      )
        continue;
      this.dueMs.set(gamepad.index, Infinity);
      this.joiners.join(gamepad);
    }
  }

  private watchStarts(isAttended: boolean, nowMs: number): boolean {
    const { dueMs, joiners } = this;
    const holding = this.gamepads.filter(({ buttons }) => isAttended && buttons[START_BUTTON]?.pressed);
    let isPress = false;
    for (const [index, atMs] of dueMs) {
      if (holding.some((gamepad) => gamepad.index === index)) continue;
      isPress ||= isAttended && atMs < Infinity;
      dueMs.delete(index);
    }
    for (const gamepad of holding) {
      const atMs = dueMs.get(gamepad.index) ?? nowMs + HOLD_MS;
      dueMs.set(gamepad.index, nowMs < atMs ? atMs : Infinity);
      if (nowMs < atMs) continue;
      if (joiners.isGuests(gamepad)) joiners.leave(gamepad);
      else if (this.isFirstPlayers(gamepad)) joiners.join(gamepad);
    }
    return isPress;
  }
}
