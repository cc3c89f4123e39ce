import type { Player } from './player.ts';

/** Of the standard mapping. */
export const BUTTONS = { A: 0, X: 2, Y: 3, Start: 9, down: 13, right: 15 } as const;

interface Held {
  readonly button?: number;
  readonly stick?: readonly [number, number];
}

declare global {
  interface Window {
    /** By index. One that is not plugged in is null. */
    heldOnGamepads: (Held | null)[];
    onGamepadsRead?: () => void;
  }
}

/** Stands in for the Gamepad API, since no browser can be given a real gamepad from outside. */
export class Gamepads {
  private readonly player: Player;

  private constructor(player: Player) {
    this.player = player;
  }

  /** Call before the page loads. As in a browser, a page that has just loaded sees none until they are used. */
  static async of(player: Player): Promise<Gamepads> {
    await player.page.addInitScript(() => {
      window.heldOnGamepads = [];
      navigator.getGamepads = () => {
        window.onGamepadsRead?.();
        return Array.from(window.heldOnGamepads, (held, index) => {
          const buttons = Array.from({ length: 17 }, (_, at) => ({ pressed: at === held?.button }));
          return held
            ? ({ index, id: 'Pad', mapping: 'standard', axes: held.stick ?? [], buttons } as never)
            : null;
        });
      };
    });
    return new Gamepads(player);
  }

  /** Null unplugs it. Waits until each player's controls have read it. */
  async set(index: number, held: Held | null): Promise<void> {
    await this.player.page.evaluate(
      ([at, now]) =>
        new Promise<void>((resolve) => {
          let reads = 0;
          window.heldOnGamepads[at] = now;
          window.onGamepadsRead = () => ++reads === 8 && resolve();
        }),
      [index, held] as const,
    );
  }

  async press(index: number, name: keyof typeof BUTTONS): Promise<void> {
    await this.set(index, { button: BUTTONS[name] });
    await this.set(index, {});
  }

  /** Holds Start until the page says this. */
  async holdStart(index: number, answer: string): Promise<void> {
    await this.set(index, { button: BUTTONS.Start });
    await this.player.page.locator('#toasts p', { hasText: answer }).waitFor({ state: 'attached' });
    await this.set(index, {});
  }
}
