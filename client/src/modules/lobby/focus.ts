// Moves the focus among a panel's buttons by where they are on screen, for arrow keys and gamepads.
const WAYS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] } as const;
export type Way = keyof typeof WAYS;

/** How many times a distance to the side counts. Left and right keep to their row if they can. */
const SIDEWAYS_COST = { up: 3, down: 3, left: 50, right: 50 };

export function isWay(name: string): name is Way {
  return Object.hasOwn(WAYS, name);
}

export function buttonsIn(panel: HTMLElement): HTMLButtonElement[] {
  return [...panel.querySelectorAll('button')].filter((button) => !button.closest('[hidden]'));
}

export function focusedIn(panel: HTMLElement): HTMLButtonElement | undefined {
  return buttonsIn(panel).find((button) => button === document.activeElement);
}

export function moveFocus(panel: HTMLElement, from: HTMLElement, way: Way): void {
  const [wayX, wayY] = WAYS[way];
  const start = from.getBoundingClientRect();
  let best: HTMLElement | undefined;
  let least = Infinity;
  for (const button of buttonsIn(panel)) {
    const { left, right, top, bottom } = button.getBoundingClientRect();
    // The gap between the two on each axis, which is 0 where they overlap.
    const x = Math.max(0, left - start.right) - Math.max(0, start.left - right);
    const y = Math.max(0, top - start.bottom) - Math.max(0, start.top - bottom);
    const ahead = x * wayX + y * wayY;
    const cost = ahead + SIDEWAYS_COST[way] * Math.abs(x * wayY + y * wayX);
    if (ahead > 0 && cost < least) [best, least] = [button, cost];
  }
  best?.focus();
}
