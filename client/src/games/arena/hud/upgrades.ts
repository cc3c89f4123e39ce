// The three cards between waves, and the levels that the followed fighter holds.
import { element, type GamepadPress, setText } from '@lockstep-arena/client';
import {
  isResting,
  MAX_LEVEL,
  offersOf,
  PERCENT_A_LEVEL,
  UPGRADES,
} from '@lockstep-arena/shared/games/arena/index.ts';
import type { ArenaView } from '../arena-view.ts';
import { words } from '../words.ts';
import './upgrades.css';

type Upgrade = (typeof UPGRADES)[number];

/** Each icon is an SVG path, in a square of 24. */
const LOOKS: Record<Upgrade, { color: string; icon: string }> = {
  haste: { color: '#4ff0ff', icon: 'M4 5l7 7-7 7M13 5l7 7-7 7' },
  rapid: { color: '#ffe14d', icon: 'M14 2L5 14h6l-1 8 9-12h-6z' },
  punch: { color: '#ff7a6b', icon: 'M12 2v6m0 8v6M2 12h6m8 0h6M12 5a7 7 0 1 0 .1 0' },
  burst: {
    color: '#ffa23e',
    icon: 'M12 2l2 6 6-3-3 6 5 3-6 1 1 7-5-5-5 5 1-7-6-1 5-3-3-6 6 3z',
  },
  reach: { color: '#ff8fd0', icon: 'M21 3h-5L7 14l3 3 11-9zM4 12l8 8M8 16l-5 5' },
  armor: { color: '#6fe28a', icon: 'M12 2l8 3v7c0 5-4 8-8 10-4-2-8-5-8-10V5z' },
  agile: { color: '#b9a0ff', icon: 'M14 5l7 7-7 7M21 12H7M3 7h6M3 17h6' },
};
const KEYS = ['1', '2', '3'];
const GUEST_KEYS = ['8', '9', '0'];
const GAMEPAD: readonly GamepadPress[] = ['X', 'Y', 'B'];
/** The cards come up in the middle of a fight, and a click or press that was meant for it must pick nothing. */
const GUARD_MS = 500;
/** How long the chosen card stays. */
const LINGER_MS = 700;

function iconOf(upgrade: Upgrade): SVGElement {
  const [svg, path] = ['svg', 'path'].map((tag) =>
    document.createElementNS('http://www.w3.org/2000/svg', tag),
  );
  svg.setAttribute('viewBox', '0 0 24 24');
  svg.style.color = LOOKS[upgrade].color;
  path.setAttribute('d', LOOKS[upgrade].icon);
  svg.append(path);
  return svg;
}

function cardOf(upgrade: Upgrade, level: number, offer: number, key = ''): HTMLButtonElement {
  const percent = PERCENT_A_LEVEL[upgrade];
  const pips = Array.from({ length: MAX_LEVEL }, (_, pip) =>
    element('i', pip < level ? 'is-held' : pip === level ? 'is-next' : ''),
  );
  const card = element(
    'button',
    'arena-card',
    element('kbd', 'is-key', key),
    element('kbd', 'is-gamepad', GAMEPAD[offer]),
    iconOf(upgrade),
    element('strong', '', words[upgrade]()),
    element('small', '', words[`${upgrade}Effect`](`${percent > 0 ? '+' : '−'}${Math.abs(percent)}%`)),
    element('span', '', ...pips),
  );
  card.dataset.upgrade = upgrade;
  card.style.setProperty('--color', LOOKS[upgrade].color);
  return card;
}

function addCards(view: ArenaView, panel: HTMLElement): void {
  const isGuest = view !== view.locals[0];
  const keys = !isGuest ? KEYS : view.device === 'keyboard' ? GUEST_KEYS : [];
  const root = panel.appendChild(element('div', 'arena-cards'));
  const prompt = element('h2', '', words.pickUpgrade());
  let cards: HTMLButtonElement[] = [];
  /** The fighter and the wave that the cards were dealt for. */
  let dealtFor = '';
  let dealtMs = 0;
  let pickedMs: number | undefined;
  root.role = 'group';
  root.dataset.needsCursor = '';
  root.ariaLabel = words.upgrades();

  function pick(offer: number): void {
    if (root.hidden || !cards[offer] || cards[offer].disabled) return;
    view.send('pick', { wave: view.state.wave, offer });
    pickedMs = view.nowMs;
    cards[offer].classList.add('is-picked');
    for (const card of cards) card.disabled = true;
  }

  view.onDraw(() => {
    const { fighters, wave, lobbyRound } = view.state;
    const fighter = fighters.find(({ seat }) => seat === view.seat);
    const offers = fighter && isResting(view.state) ? offersOf(fighter) : [];
    const deal = `${fighter?.id} ${fighter?.offerWave} ${lobbyRound}`;
    if (fighter && offers.length > 0 && deal !== dealtFor) {
      cards = offers.map((upgrade, offer) => cardOf(upgrade, fighter[upgrade], offer, keys[offer]));
      root.replaceChildren(prompt, ...cards);
      [dealtFor, dealtMs, pickedMs] = [deal, view.nowMs, undefined];
    }
    if (root.dataset.device !== view.device) root.dataset.device = view.device;
    const isOpen = offers.length > 0 && fighter?.offerWave === wave && pickedMs === undefined;
    for (const card of cards) card.toggleAttribute('disabled', !isOpen || view.nowMs < dealtMs + GUARD_MS);
    root.toggleAttribute('hidden', pickedMs === undefined ? !isOpen : view.nowMs > pickedMs + LINGER_MS);
  });
  view.onCommandLost(() => (dealtFor = ''));

  const pickTarget = ({ target }: Event): void =>
    pick(cards.findIndex((card) => card.contains(target as Node)));
  root.addEventListener('click', pickTarget);
  // A finger makes no click while a thumb is on a stick.
  root.addEventListener('pointerdown', (event) => event.pointerType === 'touch' && pickTarget(event));
  view.listen('keydown', ({ code, ctrlKey, metaKey, altKey }) => {
    if (!ctrlKey && !metaKey && !altKey) pick(keys.indexOf(code.replace(/^(Digit|Numpad)/, '')));
  });
  view.onGamepad((press) => pick(GAMEPAD.indexOf(press)));
}

function addLevels(view: ArenaView, panel: HTMLElement): void {
  const list = panel.appendChild(element('ul', 'arena-levels'));
  list.ariaLabel = words.upgradesHeld();
  for (const upgrade of UPGRADES) {
    const count = element('span');
    const item = list.appendChild(element('li', '', iconOf(upgrade), count));
    item.dataset.upgrade = upgrade;
    item.title = words[upgrade]();
    view.onDraw(() => {
      const level = view.followed('fighters')?.[upgrade] ?? 0;
      item.toggleAttribute('hidden', level === 0);
      setText(count, level);
    });
  }
}

export function addUpgrades(view: ArenaView, panel: HTMLElement): void {
  addLevels(view, panel);
  addCards(view, panel);
}
