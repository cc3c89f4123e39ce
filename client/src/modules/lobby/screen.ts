// When the panel is open, and how keys and gamepads work it.
import { element, setText, type View } from '@lockstep-arena/client';
import type { Game } from '@lockstep-arena/shared';
import { type LobbyGame, type LobbyParts, withBots } from '@lockstep-arena/shared/lobby';
import { button, show } from './buttons.ts';
import { buttonsIn, focusedIn, isWay, moveFocus } from './focus.ts';
import './lobby.css';
import { type LobbyLook, withBotWords } from './look.ts';
import { type LobbyView, Model } from './model.ts';
import { lobbyPanel } from './panel.ts';
import { exclusionOf } from './words.ts';

const PAINT_MS = 50;
/** The game shows its own ending for this long, and players stop pressing its buttons. */
const RESULTS_DELAY_SECONDS = 2;

/** A change of setting builds the view anew. The player's place in the panel outlasts that. */
let place: { action: string | undefined; passesEnter: boolean; scrollTop: number } | undefined;

/** Whether the player is in this page, and not in the chat. */
function isOnlyDialog(): boolean {
  return document.hasFocus() && document.querySelectorAll('[role=dialog], dialog[open]').length === 1;
}

/** Adds the lobby's screen to the HUD, and returns its element. Call it last, so that it lies on top. */
export function addLobby<G extends Game & Pick<LobbyGame, 'state'>>(
  gameView: View<G>,
  lobby: LobbyParts,
  look: LobbyLook = {},
): HTMLElement {
  const view = gameView as object as LobbyView;
  const hosted = withBots(lobby, view);
  const model = new Model(view, hosted, hosted === lobby ? look : withBotWords(look));
  let isAskedFor = false;
  let paintedMs = -Infinity;
  const ask = (isWanted: boolean): void => {
    isAskedFor = isWanted;
    model.paint();
  };
  const panel = lobbyPanel(model, () => ask(false));
  const opener = button('open', 'Lobby', () => ask(true));
  const note = element('p', 'lobby-note');
  const root = view.hud.appendChild(element('div', 'lobby', panel, opener, note));
  const body = panel.querySelector('.lobby-body') as HTMLElement;
  /** A button that the player did not go to leaves Enter to the chat, and is pressed with Space. */
  const focusOn = (action?: string, passesEnter = false): void => {
    const buttons = buttonsIn(panel);
    const named = (name?: string): HTMLElement | undefined =>
      buttons.find(({ dataset }) => name !== undefined && dataset.action === name);
    const chosen = named(action) ?? named('ready') ?? named('back');
    chosen?.toggleAttribute('data-passes-enter', passesEnter);
    chosen?.focus();
  };
  note.role = 'status';
  panel.hidden = true;

  model.onPaint(() => {
    const { lobbyPhase, lobbySince } = model.state;
    const isEnding =
      lobbyPhase === 'results' && view.tick < lobbySince + RESULTS_DELAY_SECONDS * view.ticksPerSecond;
    const isDue = !model.isPlaying && !isEnding;
    const wasOpen = !panel.hidden;
    isAskedFor &&= !isDue;
    const isOpen = isDue || isAskedFor;
    root.dataset.phase = lobbyPhase;
    root.classList.toggle('is-open', isOpen);
    show(panel, isOpen);
    show(opener, !isOpen && view.settings.lobby && model.seat !== undefined);
    setText(note, (!isOpen && exclusionOf(model)) || '');
    // The game gets its keys back, and someone who is typing elsewhere keeps theirs.
    const active = document.activeElement as HTMLElement;
    if (root.contains(active) && active.closest('[hidden]')) active.blur();
    if (isOpen && document.activeElement === document.body && (!wasOpen || isOnlyDialog()))
      focusOn(place?.action, place?.passesEnter ?? true);
    if (isOpen && !wasOpen && place) body.scrollTop = place.scrollTop;
    place = undefined;
  });
  view.onDraw(() => {
    if (view.nowMs - paintedMs < PAINT_MS) return;
    paintedMs = view.nowMs;
    model.paint();
  }, 'overlay');
  view.signal.addEventListener('abort', () => {
    const { action, passesEnter } = focusedIn(panel)?.dataset ?? { passesEnter: '' };
    if (!panel.hidden) place = { action, passesEnter: passesEnter !== undefined, scrollTop: body.scrollTop };
  });

  function steer(way: string): void {
    if (panel.hidden || !isWay(way)) return;
    const focused = focusedIn(panel);
    if (focused) moveFocus(panel, focused, way);
    else focusOn();
  }

  function hearArrow(event: KeyboardEvent): void {
    if (panel.hidden || !event.key.startsWith('Arrow') || event.altKey || event.metaKey) return;
    event.preventDefault();
    steer(event.key.slice('Arrow'.length).toLowerCase());
  }

  // The view hears only the keys that are pressed outside the panel.
  panel.addEventListener('keydown', hearArrow);
  // The Enter that sent a line of chat may still be down when the focus comes back.
  panel.addEventListener(
    'keydown',
    (event) => event.repeat && event.key === 'Enter' && event.preventDefault(),
  );
  view.listen('keydown', hearArrow);
  view.onGamepad((press) => {
    if (press === 'Start' && !opener.hidden) return ask(true);
    if (panel.hidden) return;
    if (press === 'Start' || press === 'B') return ask(false);
    if (press !== 'A') return steer(press);
    const focused = focusedIn(panel);
    if (focused) focused.click();
    else focusOn();
  });
  return root;
}
