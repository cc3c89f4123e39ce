// Which language the page is in.
import { hooks } from '../hooks.ts';
import { MADE_UP_LANGUAGE, setLanguage } from '../words/catalogue.ts';
import { ownLanguages, SHIPPED_LANGUAGES } from '../words/index.ts';
import { changeAddress } from './link.ts';
import { preferences, savePreferences } from './storage.ts';

export function offeredLanguages(): readonly string[] {
  return hooks.languages ?? [...new Set([...SHIPPED_LANGUAGES, ...Object.keys(hooks.words ?? {})])];
}

/** The first wish that can be met: by its very tag, or else by any of its language, as `zh` meets `zh-CN`. */
function bestLanguage(wishes: readonly (string | null | undefined)[], offered: readonly string[]): string {
  const partsOf = (tag: string): string[] => tag.trim().toLowerCase().split(/[-_]/);
  for (const wish of wishes.map((each) => partsOf(each ?? ''))) {
    const found =
      [...offered, MADE_UP_LANGUAGE].find((tag) => partsOf(tag).join() === wish.join()) ??
      offered.find((tag) => tag.toLowerCase() === wish[0]) ??
      offered.find((tag) => partsOf(tag)[0] === wish[0]);
    if (found) return found;
  }
  return offered[0] ?? 'en';
}

export function startLanguage(): Promise<void> {
  Object.assign(ownLanguages, hooks.words);
  const linked = new URL(location.href).searchParams.get('lang');
  return speak([linked, preferences.language, ...navigator.languages]);
}

export function chooseLanguage(tag: string): Promise<void> {
  savePreferences({ language: tag });
  changeAddress({ lang: undefined });
  return speak([tag]);
}

function speak(wishes: Parameters<typeof bestLanguage>[0]): Promise<void> {
  document.documentElement.lang = bestLanguage(wishes, offeredLanguages());
  return setLanguage(document.documentElement.lang);
}
