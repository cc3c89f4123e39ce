import { join } from 'node:path';
import type { BrowserContextOptions, Page } from '@playwright/test';
import { build, type Rolldown } from 'vite';
import type { Browsers } from '../../support/browsers.ts';

let bundle: Promise<Rolldown.RolldownOutput[]> | undefined;

/** A blank page with the globals of page.ts. Close its context when done. */
export async function openRange(browsers: Browsers, context?: BrowserContextOptions): Promise<Page> {
  const lib = {
    entry: join(import.meta.dirname, 'page.ts'),
    name: 'range',
    cssFileName: 'range',
    formats: ['iife' as const],
  };
  bundle ??= build({
    configFile: false,
    logLevel: 'error',
    build: { lib, write: false, minify: false },
  }) as typeof bundle & object;
  const { page } = await browsers.openTab('chromium', context);
  if (!page) throw new Error('Playwright always drives Chromium.');
  for (const file of (await bundle)[0].output) {
    if (file.type === 'chunk') await page.addScriptTag({ content: file.code });
    else await page.addStyleTag({ content: String(file.source) });
  }
  return page;
}
