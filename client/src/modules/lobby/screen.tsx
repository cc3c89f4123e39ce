// When the panel is open, and how keys and gamepads work it.
import { element, kitWords as words, type View } from '@lockstep-arena/client';
import type { Game } from '@lockstep-arena/shared';
import { type LobbyGame, type LobbyParts, withBots } from '@lockstep-arena/shared/lobby';
import { render } from 'preact';
import { Button } from './buttons.tsx';
import { buttonsIn, focusedIn, isWay, moveFocus } from './focus.ts';
import './lobby.css';
import { type LobbyLook, withBotWords } from './look.ts';
import { type LobbyView, Model } from './model.ts';
import { Panel } from './panel.tsx';
import { exclusionOf, headings } from './status.ts';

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
  const root = view.hud.appendChild(element('div', 'lobby'));
  const headingNow = headings(model);
  const body = (): Element | null => root.querySelector('.lobby-body');
  const mayOpen = (): boolean => !isOpen && view.settings.lobby && model.seat !== undefined;
  let [isOpen, isAskedFor] = [false, false];
  let paintedMs = -Infinity;
  let closedAs = '';

  function ask(isWanted: boolean): void {
    isAskedFor = isWanted;
    model.update();
  }

  /** A button that the player did not go to leaves Enter to the chat, and is pressed with Space. */
  function focusOn(action?: string, passesEnter = false): void {
    const named = (name?: string): HTMLElement | undefined =>
      buttonsIn(root).find(({ dataset }) => name !== undefined && dataset.action === name);
    const chosen = named(action) ?? named('ready') ?? named('back');
    chosen?.toggleAttribute('data-passes-enter', passesEnter);
    chosen?.focus();
  }

  function steer(way: string): void {
    if (!isOpen || !isWay(way)) return;
    const focused = focusedIn(root);
    if (focused) moveFocus(root, focused, way);
    else focusOn();
  }

  function hearKey(event: KeyboardEvent): void {
    // The Enter that sent a line of chat may still be down when the focus comes back.
    if (isOpen && event.repeat && event.key === 'Enter') event.preventDefault();
    if (!isOpen || !event.key.startsWith('Arrow') || event.altKey || event.metaKey) return;
    event.preventDefault();
    steer(event.key.slice('Arrow'.length).toLowerCase());
  }

  function paint(): void {
    const heading = headingNow();
    const note = !isOpen && exclusionOf(model);
    // For most of a match it is closed, and has nothing new to show.
    const looks = isOpen ? '' : `${mayOpen()} ${note}`;
    if (looks && looks === closedAs) return;
    closedAs = looks;
    root.classList.toggle('is-open', isOpen);
    render(
      <>
        {/* The view hears only the keys that are pressed outside the panel. */}
        <div
          class="lobby-panel"
          role="dialog"
          aria-label={words.lobby()}
          hidden={!isOpen}
          onKeyDown={hearKey}
        >
          {isOpen && <Panel model={model} heading={heading} onClose={() => ask(false)} />}
        </div>
        {mayOpen() && (
          <Button action="open" onPress={() => ask(true)}>
            {words.lobby()}
          </Button>
        )}
        <p class="lobby-note" role="status">
          {note}
        </p>
      </>,
      root,
    );
  }

  model.onChange = () => {
    const { lobbyPhase, lobbySince } = model.state;
    const isEnding =
      lobbyPhase === 'results' && view.tick < lobbySince + RESULTS_DELAY_SECONDS * view.ticksPerSecond;
    const isDue = !model.isPlaying && !isEnding;
    const wasOpen = isOpen;
    isAskedFor &&= !isDue;
    isOpen = isDue || isAskedFor;
    root.dataset.phase = lobbyPhase;
    paint();
    // Someone who is typing elsewhere keeps their keys.
    if (isOpen && document.activeElement === document.body && (!wasOpen || isOnlyDialog()))
      focusOn(place?.action, place?.passesEnter ?? true);
    if (isOpen && !wasOpen && place) body()?.scrollTo(0, place.scrollTop);
    place = undefined;
  };
  view.onDraw(() => {
    if (view.nowMs - paintedMs < PAINT_MS) return;
    paintedMs = view.nowMs;
    model.update();
  }, 'overlay');
  view.signal.addEventListener('abort', () => {
    const { action, passesEnter } = focusedIn(root)?.dataset ?? { passesEnter: '' };
    if (isOpen) place = { action, passesEnter: passesEnter !== undefined, scrollTop: body()?.scrollTop ?? 0 };
  });
  view.listen('keydown', hearKey);
  view.onGamepad((press) => {
    if (press === 'Start' && mayOpen()) return ask(true);
    if (!isOpen) return;
    if (press === 'Start' || press === 'B') return ask(false);
    if (press !== 'A') return steer(press);
    const focused = focusedIn(root);
    if (focused) focused.click();
    else focusOn();
  });
  if (view.locals.length > 1)
    import('./guests.tsx').then(({ addGuests }) => addGuests(model, () => isOpen), console.warn);
  return root;
}
