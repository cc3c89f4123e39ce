// Who is here: one list, or one for each team.
import { element, setText } from '@lockstep-arena/client';
import { shareOf } from '@lockstep-arena/shared/lobby';
import { button, carefulButton, show } from './buttons.ts';
import { labelOf } from './look.ts';
import type { Model } from './model.ts';
import { resultsTable } from './results.ts';

export function playerLists(model: Model): HTMLElement {
  const { plan } = model.lobby;
  const groups = model.hasTeams ? plan.teams.map((_, team) => group(model, team)) : [group(model)];
  return element('div', 'lobby-players', resultsTable(model), ...groups);
}

function group(model: Model, team?: number): HTMLElement {
  const { plan } = model.lobby;
  const name = team === undefined ? 'Players' : plan.teams[team];
  const places = team === undefined ? plan.seats.length : plan.teamSize;
  const isHere = (seat: number): boolean =>
    model.members.includes(seat) && (team === undefined || model.state.lobbyTeams[seat] === team);
  const [title, count] = [element('span'), element('small')];
  const join = button(`team-${team}`, '', () => model.send('lobbyTeam', { team: team ?? 0 }));
  const list = element('ul', '', ...plan.seats.map((seat) => line(model, seat, isHere)));
  const root = element(
    'section',
    'lobby-group',
    element('header', '', element('h3', '', title, count), join),
    list,
  );
  list.ariaLabel = name;
  if (team !== undefined) root.style.setProperty('--color', model.teamColor(team));

  model.onPaint(() => {
    const size = plan.seats.filter(isHere).length;
    const isMine = model.seat !== undefined && isHere(model.seat);
    setText(title, !model.result ? name : team === undefined ? 'Next round' : `Next: ${name}`);
    setText(count, ` ${size} of ${places}${botsNote(model, team, size)}`);
    show(join, team !== undefined && model.mayChoose);
    setText(join, isMine ? 'Your team' : size < places ? `Join ${name}` : 'Full');
    join.ariaDisabled = String(isMine || size >= places);
  });
  return root;
}

/** Or an empty team would seem to be nobody to play against. */
function botsNote({ lobby, view }: Model, team: number | undefined, people: number): string {
  const { bots = 0 } = ('standInTicks' in view.settings ? view.settings : {}) as { bots?: number };
  const count = (team === undefined ? bots : shareOf(lobby.plan, bots, team)) - people;
  return count > 0 ? `, and ${count} ${count === 1 ? 'bot' : 'bots'}` : '';
}

function line(model: Model, seat: number, isHere: (seat: number) => boolean): HTMLElement {
  const { view, lobby, look } = model;
  const [name, notes, status] = [element('bdi'), element('small'), element('span', 'lobby-status')];
  let joinedAt = -1;
  const remove = carefulButton(`remove-${seat}`, 'Remove', () =>
    model.send('lobbyRemove', { target: seat, joinedAt }),
  );
  const root = element('li', '', element('div', '', name, notes), status, remove);
  root.dataset.seat = String(seat);

  model.onPaint(() => {
    const { state } = model;
    // A question about one player must not stand for the next in that seat.
    if (joinedAt !== state.lobbyJoinedAt[seat]) remove.blur();
    joinedAt = state.lobbyJoinedAt[seat];
    show(root, isHere(seat));
    if (root.hidden) return;
    const picks = lobby.plan.choices.flatMap((choice) => {
      const option = lobby.choiceOf(state, seat, choice.name);
      return look.colors?.[option] || look.isShown?.(choice.name) === false
        ? []
        : labelOf(look, choice.name, option);
    });
    const words = [
      state.lobbyPhase === 'results' && look.scoreOf?.(seat),
      seat === view.seat && 'You',
      seat === state.lobbyHost && 'Host',
      ...picks,
      state.lobbyIsWatching[seat] && 'Watching',
    ];
    root.style.setProperty('--color', model.colorOf(seat));
    root.classList.toggle('is-ready', state.lobbyIsReady[seat]);
    setText(name, view.nameOf(seat));
    setText(notes, words.filter(Boolean).join(' · '));
    setText(status, state.lobbyIsReady[seat] ? 'Ready' : '');
    show(remove, model.isHost && seat !== model.seat);
  });
  return root;
}
