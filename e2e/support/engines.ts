// Where each browser engine is on this machine: Playwright's own build if it is installed, else the system's.
import { existsSync } from 'node:fs';
import { chromium, firefox, webkit } from '@playwright/test';
import { findProgram } from './programs.ts';

export const ENGINES = ['chromium', 'firefox', 'webkit'] as const;
export type Engine = (typeof ENGINES)[number];

export interface Installation {
  readonly source: 'playwright' | 'system';
  readonly path: string;
}

const SYSTEM_PROGRAMS: Readonly<Record<Engine, string[]>> = {
  chromium: [
    'chromium',
    'chromium-browser',
    'google-chrome',
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
    'C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe',
  ],
  firefox: [
    'firefox-esr',
    'firefox',
    '/Applications/Firefox.app/Contents/MacOS/firefox',
    'C:\\Program Files\\Mozilla Firefox\\firefox.exe',
  ],
  webkit: ['WebKitWebDriver'],
};

const DEBIAN_PACKAGES: Readonly<Record<Engine, string>> = {
  chromium: 'chromium chromium-headless-shell libegl1 libegl-mesa0 libgl1-mesa-dri',
  firefox: 'firefox-esr xvfb libglx-mesa0 libgl1-mesa-dri',
  webkit: 'webkit2gtk-driver xvfb libgl1-mesa-dri',
};

/** On Linux, Firefox and WebKit have WebGL only with a display, even when they show no window. */
export function needsVirtualDisplay(engine: Engine): boolean {
  return engine !== 'chromium' && process.platform === 'linux' && !process.env.DISPLAY;
}

export function findEngine(engine: Engine): Installation | undefined {
  if (needsVirtualDisplay(engine) && !findProgram('Xvfb')) return undefined;
  const own = { chromium, firefox, webkit }[engine].executablePath();
  if (existsSync(own)) return { source: 'playwright', path: own };
  const path = findProgram(...SYSTEM_PROGRAMS[engine]);
  return path === undefined ? undefined : { source: 'system', path };
}

export function missingMessage(engine: Engine): string {
  const onDebian =
    process.platform === 'linux' ? `\n  or, on Debian: sudo apt-get install ${DEBIAN_PACKAGES[engine]}` : '';
  return `${engine} is missing. Get it with: npx playwright install --with-deps ${engine}${onDebian}`;
}

/** In CI all three, so that a missing one fails. Elsewhere, those that this machine has. */
export function enginesToTest(): Engine[] {
  return ENGINES.filter((engine) => process.env.CI || findEngine(engine));
}
