import { element } from '../dom.ts';
import { byId } from './controls.ts';
import type { GameEntry } from './game-entry.ts';

/** By path. A game has a picture if its folder has one of these files. */
const PICTURES = import.meta.glob<string>('../games/*/card.{webp,jpg,png}', {
  eager: true,
  import: 'default',
});

/** The game's picture, or its initial if there is none or it does not load. */
function artOf(entry: GameEntry): HTMLElement {
  const { id } = entry.game;
  const [, src] = Object.entries(PICTURES).find(([path]) => path.includes(`/${id}/card.`)) ?? [];
  if (!src) return initialOf(entry);
  const picture = Object.assign(element('img', 'game-art'), { src, alt: '', draggable: false });
  picture.addEventListener('error', () => picture.replaceWith(initialOf(entry)));
  return picture;
}

/** On a colour that follows from the game's id. */
function initialOf(entry: GameEntry): HTMLElement {
  const { id } = entry.game;
  const art = element('span', 'game-art', [...entry.title][0] ?? '');
  const hue = [...id].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 0);
  art.style.setProperty('--hue', String(hue));
  art.ariaHidden = 'true';
  return art;
}

/** Shows a card for each option of `choice`, until `signal` aborts. Either can be used to choose. */
export function showGameCards(
  entries: readonly GameEntry[],
  choice: HTMLSelectElement,
  signal: AbortSignal,
): void {
  const [list, backdrop] = [byId('game-cards'), byId('menu-backdrop')];
  const radios = entries.map((entry, index) => {
    const radio = Object.assign(element('input'), { type: 'radio', name: 'game', ariaLabel: entry.title });
    const words = element(
      'span',
      '',
      element('strong', '', entry.title),
      element('small', '', entry.tagline),
    );
    list.append(element('label', 'game-card', radio, artOf(entry), words));
    radio.addEventListener('change', () => {
      choice.selectedIndex = index;
      choice.dispatchEvent(new Event('change'));
    });
    return radio;
  });
  const showChosen = (): void => {
    radios[choice.selectedIndex].checked = true;
    backdrop.replaceChildren(artOf(entries[choice.selectedIndex]));
  };
  choice.addEventListener('change', showChosen, { signal });
  signal.addEventListener('abort', () => [list, backdrop].forEach((part) => part.replaceChildren()));
  showChosen();
}
