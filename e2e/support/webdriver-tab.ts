// Drives the system's WebKit. A tab needs only six commands of W3C WebDriver, which is plain HTTP.
import { spawn } from 'node:child_process';
import { freePort, stopProgram, until } from './programs.ts';
import { type Tab, VIEWPORT } from './tab.ts';

/** WebDriver names keys by the character that they type, with private characters for the rest. */
const SPECIAL_KEYS: Readonly<Record<string, string>> = {
  Space: ' ',
  Tab: '\uE004',
  Enter: '\uE006',
  ShiftLeft: '\uE008',
  Escape: '\uE00C',
  ArrowLeft: '\uE012',
  ArrowUp: '\uE013',
  ArrowRight: '\uE014',
  ArrowDown: '\uE015',
};

/** Room for the browser's own toolbar. */
const TOOLBAR_HEIGHT = 40;

const COLLECT_ERRORS = `window.uncaught = []; addEventListener('error', (event) => uncaught.push(event.message));`;

export async function openWebDriverTab(driverPath: string, env: NodeJS.ProcessEnv): Promise<Tab> {
  const port = await freePort();
  const driver = spawn(driverPath, [`--port=${port}`, '--host=127.0.0.1'], { env, stdio: 'ignore' });
  let base = `http://127.0.0.1:${port}`;

  async function command<Value>(method: string, path: string, body?: object): Promise<Value> {
    const response = await fetch(base + path, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${path}: ${value.error}: ${value.message}`);
    return value;
  }
  const run = <Value>(script: string, ...args: unknown[]): Promise<Value> =>
    command('POST', '/execute/sync', { script, args });
  const act = (type: 'key' | 'pointer', action: object): Promise<unknown> =>
    command('POST', '/actions', { actions: [{ type, id: type, actions: [action] }] });

  try {
    await until(() => command('GET', '/status').catch(() => undefined), "WebKit's driver to start");
    const capabilities = { alwaysMatch: { timeouts: { script: 120_000 } } };
    base += `/session/${(await command<{ sessionId: string }>('POST', '/session', { capabilities })).sessionId}`;
    await command('POST', '/window/rect', {
      width: VIEWPORT.width,
      height: VIEWPORT.height + TOOLBAR_HEIGHT,
    });
  } catch (error) {
    await stopProgram(driver);
    throw error;
  }

  return {
    page: undefined,
    errors: () => run('return window.uncaught ?? []'),
    goto: (url) => command('POST', '/url', { url }).then(() => run(COLLECT_ERRORS)),
    evaluate: (action, argument) => run(`return (${String(action)})(arguments[0] ?? undefined)`, argument),
    key: (code, action) =>
      act('key', {
        type: action === 'down' ? 'keyDown' : 'keyUp',
        value: SPECIAL_KEYS[code] ?? code.slice(-1).toLowerCase(),
      }),
    moveMouse: (x, y) => act('pointer', { type: 'pointerMove', x: Math.round(x), y: Math.round(y) }),
    mouse: (button, action) =>
      act('pointer', {
        type: action === 'down' ? 'pointerDown' : 'pointerUp',
        button: button === 'left' ? 0 : 2,
      }),
    screenshot: async () => Buffer.from(await command<string>('GET', '/screenshot'), 'base64'),
    close: () => command('DELETE', '').finally(() => stopProgram(driver)),
  };
}
