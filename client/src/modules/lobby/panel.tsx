import { kitWords as words } from '@lockstep-arena/client';
import type { JSX } from 'preact';
import { Button, CarefulButton } from './buttons.tsx';
import type { Model } from './model.ts';
import { Options } from './options.tsx';
import { Players } from './players.tsx';
import { exclusionOf, reasonOf, statusOf } from './status.ts';

export function Panel({
  model,
  heading,
  onClose,
}: {
  model: Model;
  heading: string;
  onClose(): void;
}): JSX.Element {
  const { view, state, members, isHost, isPlaying, isReady } = model;
  const isAnyoneAwaited = members.some((seat) => seat !== model.seat && !state.lobbyIsReady[seat]);
  const mayStart = isHost && !isPlaying && isAnyoneAwaited && members.length >= model.lobby.plan.minPlayers;
  const sayReady = state.lobbyPhase === 'results' ? words.rematch() : words.ready();
  return (
    <>
      <header>
        <div role="status">
          <h2>{heading}</h2>
          <p>{[reasonOf(model), exclusionOf(model) ?? statusOf(model)].filter(Boolean).join(' · ')}</p>
        </div>
        {view.inviteLink && !state.lobbyIsLocked && (
          <Button action="invite" onPress={view.copyInvite}>
            {words.copyInvite()} <b>{view.roomCode}</b>
            <small>{view.inviteLink.replace(/^https?:\/\//, '')}</small>
          </Button>
        )}
      </header>
      <div class="lobby-body" tabindex={0}>
        <Players model={model} />
        <Options model={model} />
      </div>
      <footer>
        {mayStart && (
          <Button action="start" onPress={() => model.send('lobbyStart', {})}>
            {words.startNow()}
          </Button>
        )}
        {isHost && isPlaying && (
          <CarefulButton
            action="stop"
            text={words.endRound()}
            onPress={() => model.send('lobbyStop', { since: state.lobbySince })}
          />
        )}
        {model.mayChoose && (
          <Button
            action="ready"
            class={isReady ? '' : 'is-primary'}
            onPress={() => model.send('lobbyReady', { isReady: !isReady })}
          >
            {isReady ? words.cancelReady() : sayReady}
          </Button>
        )}
        {isPlaying && (
          <Button action="back" class="is-primary" onPress={onClose}>
            {words.backToGame()}
          </Button>
        )}
      </footer>
    </>
  );
}
