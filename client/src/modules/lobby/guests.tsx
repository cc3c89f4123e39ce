// The lobby for the other players at this screen. Each has a row of buttons, which their own gamepad also works.
import { type GamepadPress, kitWords as words } from '@lockstep-arena/client';
import { modulo } from '@lockstep-arena/shared';
import type { JSX } from 'preact';
import { Button } from './buttons.tsx';
import './guests.css';
import { labelOf } from './look.ts';
import type { LobbyView, Model } from './model.ts';

/** The first is for the team, if there are teams, and the rest for the choices in turn. */
const STEPPERS: readonly { readonly hint: string; readonly presses: readonly GamepadPress[] }[] = [
  { hint: '← →', presses: ['left', 'right'] },
  { hint: '↑ ↓', presses: ['up', 'down'] },
  { hint: 'LB RB', presses: ['LB', 'RB'] },
  { hint: 'LT RT', presses: ['LT', 'RT'] },
];

interface Action {
  readonly name: string;
  readonly text: string;
  readonly hint?: string;
  /** Back, and then forward. */
  readonly presses?: readonly GamepadPress[];
  act(step: number): void;
}

/** The nearest of `count` in that direction that can be had, or else the present one. */
function nextFrom(current: number, step: number, count: number, isFree: (index: number) => boolean): number {
  return (
    Array.from({ length: count }, (_, far) => modulo(current + step * (far + 1), count)).find(isFree) ??
    current
  );
}

function teamAction(model: Model, guest: LobbyView, seat: number): Action {
  const { state, members, lobby } = model;
  const { teams, teamSize } = lobby.plan;
  const hasRoom = (team: number): boolean =>
    members.filter((each) => state.lobbyTeams[each] === team).length < teamSize;
  return {
    name: 'team',
    text: model.teamName(state.lobbyTeams[seat]),
    act: (step) =>
      guest.send('lobbyTeam', { team: nextFrom(state.lobbyTeams[seat], step, teams.length, hasRoom) }),
  };
}

function choiceAction(
  { state, members, lobby, look }: Model,
  guest: LobbyView,
  seat: number,
  choice: number,
): Action {
  const { name, options, isUnique } = lobby.plan.choices[choice];
  const current = lobby.choiceOf(state, seat, name);
  const isFree = (option: number): boolean =>
    !isUnique || members.every((each) => lobby.choiceOf(state, each, name) !== options[option]);
  return {
    name,
    text: labelOf(look, name, current),
    act: (step) =>
      guest.send('lobbyChoose', {
        choice,
        option: nextFrom(options.indexOf(current), step, options.length, isFree),
      }),
  };
}

function actionsOf(model: Model, guest: LobbyView): Action[] {
  const { seat = -1 } = guest;
  if (model.isPlaying || !model.members.includes(seat)) return [];
  const { lobbyIsReady, lobbyPhase } = model.state;
  const steppers = [
    ...(model.hasTeams ? [teamAction(model, guest, seat)] : []),
    ...model.lobby.plan.choices.flatMap(({ name }, choice) =>
      model.isShown(name) ? choiceAction(model, guest, seat, choice) : [],
    ),
  ];
  const sayReady = lobbyPhase === 'results' ? words.rematch() : words.ready();
  const ready: Action = {
    name: 'ready',
    text: lobbyIsReady[seat] ? words.cancelReady() : sayReady,
    hint: 'A',
    presses: ['A'],
    act: () => guest.send('lobbyReady', { isReady: !lobbyIsReady[seat] }),
  };
  return [...steppers.map((action, at) => Object.assign(action, STEPPERS[at])), ready];
}

export function addGuests(model: Model, isOpen: () => boolean): void {
  const guests = model.view.locals.slice(1);

  function act(action: Action, step: number): void {
    action.act(step);
    model.update();
  }

  function rowOf(guest: LobbyView): JSX.Element | false {
    const { seat = -1, device } = guest;
    const actions = actionsOf(model, guest);
    return (
      actions.length > 0 && (
        <div
          class="lobby-guest"
          role="group"
          aria-label={guest.nameOf(seat)}
          style={{ '--color': model.colorOf(seat) }}
        >
          <bdi>{guest.nameOf(seat)}</bdi>
          {actions.map((action) => (
            <Button action={`guest-${seat}-${action.name}`} onPress={() => act(action, 1)}>
              {action.text} {device === 'gamepad' && action.hint && <kbd>{action.hint}</kbd>}
            </Button>
          ))}
        </div>
      )
    );
  }

  model.guestRows = () => guests.map(rowOf);
  for (const guest of guests) {
    guest.onGamepad((press) => {
      const action = isOpen() && actionsOf(model, guest).find(({ presses }) => presses?.includes(press));
      if (action) act(action, press === action.presses?.[0] ? -1 : 1);
    });
  }
}
