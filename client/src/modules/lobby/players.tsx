// Who is here: one list, or one for each team.
import { kitWords as words } from '@lockstep-arena/client';
import { shareOf } from '@lockstep-arena/shared/lobby';
import type { JSX } from 'preact';
import { Button, CarefulButton } from './buttons.tsx';
import { labelOf } from './look.ts';
import type { Model } from './model.ts';
import { Results } from './results.tsx';

export function Players({ model }: { model: Model }): JSX.Element {
  const teams = model.hasTeams ? [...model.lobby.plan.teams.keys()] : [undefined];
  return (
    <div class="lobby-players">
      {model.result && <Results model={model} result={model.result} />}
      {model.guestRows?.()}
      {teams.map((team) => (
        <Group model={model} team={team} />
      ))}
    </div>
  );
}

function Group({ model, team }: { model: Model; team: number | undefined }): JSX.Element {
  const { plan } = model.lobby;
  const isTeam = team !== undefined;
  const name = isTeam ? model.teamName(team) : words.players();
  const places = isTeam ? plan.teamSize : plan.seats.length;
  const seats = plan.seats.filter(
    (seat) => model.members.includes(seat) && (!isTeam || model.state.lobbyTeams[seat] === team),
  );
  const isMine = seats.some((seat) => seat === model.seat);
  const isFull = seats.length >= places;
  const headcount = words.headcount(seats.length, places);
  // Or an empty team would seem to be nobody to play against.
  const botCount = botPlacesOf(model, team) - seats.length;
  return (
    <section class="lobby-group" style={isTeam ? { '--color': model.teamColor(team) } : {}}>
      <header>
        <h3>
          {!model.result ? name : isTeam ? words.nextTeam(name) : words.nextRound()}{' '}
          <small>{botCount > 0 ? words.withBots(headcount, botCount) : headcount}</small>
        </h3>
        {isTeam && model.mayChoose && (
          <Button
            action={`team-${team}`}
            isOff={isMine || isFull}
            onPress={() => model.send('lobbyTeam', { team })}
          >
            {isMine ? words.yourTeam() : isFull ? words.full() : words.joinTeam(name)}
          </Button>
        )}
      </header>
      <ul aria-label={name}>
        {seats.map((seat) => (
          // A question about one player must not stand for the next in that seat.
          <Line key={`${seat} ${model.state.lobbyJoinedAt[seat]}`} model={model} seat={seat} />
        ))}
      </ul>
    </section>
  );
}

function botPlacesOf({ lobby, view }: Model, team: number | undefined): number {
  const { bots = 0 } = ('standInTicks' in view.settings ? view.settings : {}) as { bots?: number };
  return team === undefined ? bots : shareOf(lobby.plan, bots, team);
}

function Line({ model, seat }: { model: Model; seat: number }): JSX.Element {
  const { view, lobby, look, state } = model;
  const picks = lobby.plan.choices.map(({ name }) => {
    const option = lobby.choiceOf(state, seat, name);
    return !look.colors?.[option] && model.isShown(name) && labelOf(look, name, option);
  });
  const notes = [
    state.lobbyPhase === 'results' && look.scoreOf?.(seat),
    seat === view.seat && words.you(),
    seat === state.lobbyHost && words.host(),
    ...picks,
    state.lobbyIsWatching[seat] && words.watching(),
  ];
  const remove = (): void => model.send('lobbyRemove', { target: seat, joinedAt: state.lobbyJoinedAt[seat] });
  return (
    <li
      data-seat={seat}
      class={state.lobbyIsReady[seat] ? 'is-ready' : ''}
      style={{ '--color': model.colorOf(seat) }}
    >
      <div>
        <bdi>{view.nameOf(seat)}</bdi>
        <small>{notes.filter(Boolean).join(' · ')}</small>
      </div>
      <span class="lobby-status">{state.lobbyIsReady[seat] && words.isReady()}</span>
      {model.isHost && !view.isFollowed(seat) && (
        <CarefulButton action={`remove-${seat}`} text={words.remove()} onPress={remove} />
      )}
    </li>
  );
}
