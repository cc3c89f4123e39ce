import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import {
  type Browser,
  type BrowserContextOptions,
  chromium,
  firefox,
  type LaunchOptions,
  webkit,
} from '@playwright/test';
import {
  type Engine,
  findEngine,
  type Installation,
  missingMessage,
  needsVirtualDisplay,
} from './engines.ts';
import { findProgram, startProgram } from './programs.ts';
import { playwrightTab, type Tab, VIEWPORT } from './tab.ts';
import { openWebDriverTab } from './webdriver-tab.ts';

/** Chromium sends this name to loopback. A page there is not a secure context, just as on a LAN address. */
export const LAN_HOST = 'arena.test';

/** WebKitGTK would paint the page through a GPU that the CPU stands in for, which is slower, and can crash it. */
const PAINT_ON_THE_CPU = { WEBKIT_SKIA_ENABLE_CPU_RENDERING: '1' };

/**
 * Headless Chromium's own lock floods the page with made-up moves, until it can no longer keep up with a match.
 * This is text, as tsx would add calls to a helper of its own to a function.
 */
const POINTER_LOCK_STAND_IN = `{
  const lockTo = (value) => Object.defineProperty(document, 'pointerLockElement', { value, configurable: true });
  Element.prototype.requestPointerLock = async function () { lockTo(this); };
  document.exitPointerLock = () => void lockTo(null);
}`;

function installationOf(engine: Engine): Installation {
  const installation = findEngine(engine);
  if (!installation) throw new Error(missingMessage(engine));
  return installation;
}

export function chromiumOptions(): LaunchOptions & { args: string[] } {
  const { source, path } = installationOf('chromium');
  const offTheNetwork = [
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
    '--disable-quic',
    '--no-first-run',
  ];
  // Without a GPU, Mesa draws three times as fast as Chromium's own fallback.
  const drawing =
    source === 'system' && process.platform === 'linux'
      ? ['--use-angle=gl-egl', '--ignore-gpu-blocklist']
      : ['--enable-unsafe-swiftshader'];
  const hosts = `--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost`;
  return { executablePath: path, args: [...offTheNetwork, ...drawing, hosts] };
}

/** The whole browser builds a window and its toolbar for each tab, which takes longer than loading the game. */
function lightChromiumOptions(): LaunchOptions {
  const options = chromiumOptions();
  const shell = findProgram('chromium-headless-shell');
  if (!shell || installationOf('chromium').source !== 'system') return options;
  return { executablePath: shell, args: [...options.args, '--enable-gpu'] };
}

/** Launches each engine when it is first needed, and opens tabs that share nothing with each other. */
export class Browsers {
  private readonly launched = new Map<Engine, Promise<Browser>>();
  private readonly cleanUps: (() => unknown)[] = [];
  private display: Promise<string> | undefined;

  async openTab(engine: Engine, options: BrowserContextOptions = {}): Promise<Tab> {
    const { source, path } = installationOf(engine);
    // Playwright can drive only its own build of WebKit.
    if (engine === 'webkit' && source === 'system')
      return openWebDriverTab(path, { ...(await this.environment(engine)), ...PAINT_ON_THE_CPU });
    const browser = this.launched.get(engine) ?? this.launch(engine);
    this.launched.set(engine, browser);
    const context = await (await browser).newContext({ viewport: VIEWPORT, ...options });
    if (engine === 'chromium') await context.addInitScript(POINTER_LOCK_STAND_IN);
    return playwrightTab(await context.newPage(), () => context.close());
  }

  async close(): Promise<void> {
    for (const cleanUp of this.cleanUps.splice(0).reverse()) await cleanUp();
  }

  private async launch(engine: Engine): Promise<Browser> {
    const env = await this.environment(engine);
    const options =
      engine === 'chromium'
        ? lightChromiumOptions()
        : engine === 'firefox'
          ? await this.firefoxOptions()
          : {};
    const browser = await { chromium, firefox, webkit }[engine].launch({ ...options, env });
    this.cleanUps.push(() => browser.close());
    return browser;
  }

  private async firefoxOptions(): Promise<LaunchOptions> {
    const { source, path } = installationOf('firefox');
    // Firefox calls home in many ways. All but loopback goes through a proxy, and this one refuses everything.
    const proxy = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
    await once(proxy, 'listening');
    this.cleanUps.push(() => proxy.close());
    const { port } = proxy.address() as AddressInfo;
    const firefoxUserPrefs = {
      'network.proxy.type': 1,
      'network.proxy.http': '127.0.0.1',
      'network.proxy.http_port': port,
      'network.proxy.ssl': '127.0.0.1',
      'network.proxy.ssl_port': port,
      'network.proxy.failover_direct': false,
      'network.proxy.allow_bypass': false,
      'webgl.force-enabled': true,
    };
    return source === 'system'
      ? { channel: 'moz-firefox', executablePath: path, firefoxUserPrefs }
      : { firefoxUserPrefs };
  }

  private async environment(engine: Engine): Promise<NodeJS.ProcessEnv> {
    if (!needsVirtualDisplay(engine)) return process.env;
    this.display ??= startProgram(
      'Xvfb',
      // Left to reset itself whenever its last client goes, it would turn away a browser that is just starting.
      ['-displayfd', '1', '-screen', '0', '1280x800x24', '-nolisten', 'tcp', '-noreset'],
      /^(\d+)\n/m,
    ).then(({ found, stop }) => {
      this.cleanUps.push(stop);
      return `:${found}`;
    });
    return { ...process.env, DISPLAY: await this.display };
  }
}
