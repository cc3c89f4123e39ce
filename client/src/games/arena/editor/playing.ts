// One key plays the map against bots, and the same key comes back.
import { element, type GamePage } from '@lockstep-arena/client';
import { settingsOfMap } from '@lockstep-arena/shared/games/arena/map.ts';
import { words as arenaWords } from '../words.ts';
import { button } from './controls.ts';
import type { Editor } from './editor.ts';
import { isPlainKey } from './keys.ts';
import { words } from './words.ts';

export function playControls(editor: Editor, page: GamePage, afterwards: () => void): HTMLElement[] {
  const modes = (['deathmatch', 'teams', 'horde'] as const).map(
    (name) => new Option(arenaWords[name](), name),
  );
  const mode = element('select', '', ...modes);
  const play = button(words.play(), () => void toggle(), words.play());
  const back = button(element('span', '', words.back()), () => void toggle(), words.back());
  back.append(element('b', '', words.backShort()));
  for (const each of [play, back]) {
    each.className = 'primary';
    each.append(element('kbd', '', 'P'));
  }
  const wayBack = element('div', 'editor-way-back', back);
  let match: AbortController | undefined;

  async function toggle(): Promise<void> {
    if (match) return match.abort();
    const fatal = editor.problems.find(({ isFatal }) => isFatal);
    if (fatal) return editor.say(words.notPlayable(fatal.text));
    editor.draft.drop();
    match = new AbortController();
    page.root.after(wayBack);
    try {
      await page.practise({ ...settingsOfMap(editor.draft.map), mode: mode.value }, match.signal);
    } catch (error) {
      editor.say(error instanceof Error ? error.message : String(error));
    }
    match = undefined;
    wayBack.remove();
    afterwards();
  }

  mode.ariaLabel = arenaWords.mode();
  window.addEventListener(
    'keydown',
    (event) => {
      if (event.key.toLowerCase() === 'p' && !event.repeat && isPlainKey(event)) void toggle();
    },
    { signal: page.signal },
  );
  return [mode, play];
}
