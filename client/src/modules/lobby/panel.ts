import { element, setText } from '@lockstep-arena/client';
import { button, carefulButton, show } from './buttons.ts';
import type { Model } from './model.ts';
import { optionRows } from './options.ts';
import { playerLists } from './players.ts';
import { exclusionOf, headings, reasonOf, statusOf } from './words.ts';

export function lobbyPanel(model: Model, close: () => void): HTMLElement {
  const body = element('div', 'lobby-body', playerLists(model), optionRows(model));
  const panel = element('div', 'lobby-panel', header(model), body, footer(model, close));
  panel.role = 'dialog';
  panel.ariaLabel = 'Lobby';
  return panel;
}

function header(model: Model): HTMLElement {
  const { view } = model;
  const [heading, status, code, link] = [element('h2'), element('p'), element('b'), element('small')];
  const invite = button('invite', 'Copy the invite', () => view.copyInvite());
  const headingNow = headings(model);
  const words = element('div', '', heading, status);
  words.role = 'status';
  invite.append(' ', code, link);
  model.onPaint(() => {
    setText(heading, headingNow());
    setText(status, [reasonOf(model), exclusionOf(model) ?? statusOf(model)].filter(Boolean).join(' · '));
    setText(code, (view.inviteLink && new URL(view.inviteLink).searchParams.get('room')) ?? '');
    setText(link, view.inviteLink?.replace(/^https?:\/\//, '') ?? '');
    show(invite, view.inviteLink !== undefined && !model.state.lobbyIsLocked);
  });
  return element('header', '', words, invite);
}

function footer(model: Model, close: () => void): HTMLElement {
  const ready = button('ready', '', () => model.send('lobbyReady', { isReady: !model.isReady }));
  const start = button('start', 'Start now', () => model.send('lobbyStart', {}));
  const stop = carefulButton('stop', 'End the round', () =>
    model.send('lobbyStop', { since: model.state.lobbySince }),
  );
  const back = button('back', 'Back to the game', close);
  back.className = 'is-primary';
  model.onPaint(() => {
    const { state, members, isHost, isPlaying, isReady } = model;
    const isAnyoneAwaited = members.some((seat) => seat !== model.seat && !state.lobbyIsReady[seat]);
    setText(ready, isReady ? 'Cancel ready' : state.lobbyPhase === 'results' ? 'Rematch' : 'Ready');
    ready.classList.toggle('is-primary', !isReady);
    show(ready, model.mayChoose);
    show(start, isHost && !isPlaying && isAnyoneAwaited && members.length >= model.lobby.plan.minPlayers);
    show(stop, isHost && isPlaying);
    show(back, isPlaying);
  });
  return element('footer', '', start, stop, ready, back);
}
