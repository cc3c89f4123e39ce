import type { Page } from '@playwright/test';

/** Small, since several pages may be drawing in software at once. */
export const VIEWPORT = { width: 480, height: 270 };

export type MouseButton = 'left' | 'right';

/** The little that a sync test needs of a browser, whoever drives it. Keys and mouse send real events. */
export interface Tab {
  /** Playwright's page, for everything else. The system's WebKit has none. */
  readonly page: Page | undefined;
  /** Errors that the page threw and did not catch. */
  errors(): Promise<string[]>;
  goto(url: string): Promise<unknown>;
  /** Runs a function in the page. It cannot see the test's variables, only its argument. */
  evaluate<Result, Argument = undefined>(
    run: (argument: Argument) => Result | Promise<Result>,
    argument?: Argument,
  ): Promise<Result>;
  /** `code` names a physical key, such as `KeyW` or `Space`. */
  key(code: string, action: 'down' | 'up'): Promise<unknown>;
  moveMouse(x: number, y: number): Promise<unknown>;
  mouse(button: MouseButton, action: 'down' | 'up'): Promise<unknown>;
  screenshot(): Promise<Buffer>;
  close(): Promise<unknown>;
}

export function playwrightTab(page: Page, close: () => Promise<unknown>): Tab {
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
  return {
    page,
    errors: async () => errors,
    goto: (url) => page.goto(url),
    evaluate: <Result>(run: (argument: never) => Result | Promise<Result>, argument: unknown) =>
      page.evaluate(run as (argument: unknown) => Result | Promise<Result>, argument),
    key: (code, action) => page.keyboard[action](code),
    moveMouse: (x, y) => page.mouse.move(x, y),
    mouse: (button, action) => page.mouse[action]({ button }),
    screenshot: () => page.screenshot(),
    close,
  };
}
