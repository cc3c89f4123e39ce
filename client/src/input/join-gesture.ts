import { isTextField } from '../dom.ts';

export const JOIN_KEY = 'Backspace';
export const START_BUTTON = 9;
/** No press joins: a player who is alone may take up any device, and try each of its buttons. */
const HOLD_MS = 700;

/** Hears someone ask to join or leave this screen: by holding a gamepad's Start, or the join key. */
export class JoinGesture {
  /** As last seen. */
  gamepads: readonly Gamepad[] = [];
  /** Without a gamepad, it was the key. */
  private readonly onHold: (gamepad?: Gamepad) => void;
  /** By index, for each gamepad whose Start is down. It is Infinity once that hold has been acted on. */
  private readonly dueMs = new Map<number, number>();

  constructor(onHold: JoinGesture['onHold'], signal: AbortSignal) {
    let timer: number | undefined;
    const letGo = (): void => window.clearTimeout(timer);
    const press = ({ code, repeat, target }: KeyboardEvent): void => {
      if (code === JOIN_KEY && !repeat && !isTextField(target)) timer = window.setTimeout(onHold, HOLD_MS);
    };
    this.onHold = onHold;
    window.addEventListener('keydown', press, { signal });
    window.addEventListener('keyup', ({ code }) => code === JOIN_KEY && letGo(), { signal, capture: true });
    window.addEventListener('blur', letGo, { signal });
    signal.addEventListener('abort', letGo);
  }

  /** Call at each poll. Returns whether a Start has come up too soon for a hold, and so is a press. */
  watch(gamepads: readonly Gamepad[], isAttended: boolean, nowMs: number): boolean {
    const { dueMs } = this;
    const holding = gamepads.filter(({ buttons }) => isAttended && buttons[START_BUTTON]?.pressed);
    let isPress = false;
    this.gamepads = gamepads;
    for (const [index, atMs] of dueMs) {
      if (holding.some((gamepad) => gamepad.index === index)) continue;
      isPress ||= isAttended && atMs < Infinity;
      dueMs.delete(index);
    }
    for (const gamepad of holding) {
      const atMs = dueMs.get(gamepad.index) ?? nowMs + HOLD_MS;
      dueMs.set(gamepad.index, nowMs < atMs ? atMs : Infinity);
      if (nowMs >= atMs) this.onHold(gamepad);
    }
    return isPress;
  }
}
