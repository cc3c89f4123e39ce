import { toFloat } from '@lockstep-arena/shared';
import { type Building, MAP, type Unit } from '@lockstep-arena/shared/games/outposts/index.ts';
import { until } from '../../support/fixtures.ts';
import type { Player } from '../../support/player.ts';
import type { MouseButton } from '../../support/tab.ts';

type Point = { x: number; y: number };
type Spot = { x: number; z: number };

/** Plays Outposts in a tab with real events, knowing only what a player can see. */
export class Commander {
  readonly player: Player;

  constructor(player: Player) {
    this.player = player;
  }

  async rows(): Promise<{ units: Unit[]; buildings: Building[] }> {
    const [{ seat }, state] = [await this.player.read(), await this.player.state()];
    const own = <Row extends { seat: number }>(rows: unknown): Row[] =>
      (rows as Row[]).filter((row) => row.seat === seat);
    return { units: own(state.units), buildings: own(state.buildings) };
  }

  /** A point of an element, by shares of its width and height. */
  pointOf(selector: string, across = 0.5, down = 0.5): Promise<Point> {
    const find = ([name, x, y]: [string, number, number]): Point | undefined => {
      const box = document.querySelector(name)?.getBoundingClientRect();
      return box?.width ? { x: box.x + x * box.width, y: box.y + y * box.height } : undefined;
    };
    return until(() => this.player.tab.evaluate(find, [selector, across, down]), selector);
  }

  /** The spot is in the rules' units. */
  onMinimap({ x, z }: Spot): Promise<Point> {
    const share = (at: number): number => 0.5 + toFloat(at) / toFloat(2 * MAP.halfWidth);
    return this.pointOf('.minimap canvas', share(x), share(z));
  }

  /** Clicks the minimap, and returns where on screen the spot then is. */
  async lookAt(spot: Spot): Promise<Point> {
    await this.click(await this.onMinimap(spot));
    return this.pointOf('.game');
  }

  async click({ x, y }: Point, button: MouseButton = 'left'): Promise<void> {
    const { tab } = this.player;
    await tab.moveMouse(x, y);
    await tab.mouse(button, 'down');
    await tab.mouse(button, 'up');
  }

  /** In one move, as quick as a hand can be. */
  async drag(from: Point, to: Point): Promise<void> {
    const { tab } = this.player;
    await tab.moveMouse(from.x, from.y);
    await tab.mouse('left', 'down');
    await tab.moveMouse(to.x, to.y);
    await tab.mouse('left', 'up');
  }

  /** As the next draw shows it. */
  selected(): Promise<number> {
    return this.player.tab.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      return parseInt(document.querySelector('.strategy-groups output')?.textContent || '0');
    });
  }
}

export function beside({ x, y }: Point, right: number, down: number): Point {
  return { x: x + right, y: y + down };
}

export function middleOf(spots: readonly Spot[]): Spot {
  const mean = (axis: 'x' | 'z'): number => spots.reduce((sum, spot) => sum + spot[axis], 0) / spots.length;
  return { x: mean('x'), z: mean('z') };
}
