// All that the page lays over a live match.
import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { hasFreeSeat } from '../../../../shared/src/lockstep/room-facts.ts';
import { SPEEDS } from '../../../../shared/src/protocol/json-messages.ts';
import { cleanName } from '../../../../shared/src/protocol/names.ts';
import type { NetHistory } from '../../net/net-history.ts';
import type { PageClient } from '../../net/page-client.ts';
import { textOf } from '../../words/catalogue.ts';
import { words } from '../../words/index.ts';
import { ChatButton, ChatPanel } from '../chat/chat-panel.tsx';
import type { Chat } from '../chat/chat.ts';
import { onKeys, onShortcut, releaseFocus } from '../keys.ts';
import type { MatchOptions } from '../loading/prepare-match.ts';
import { Button, NameField, useLifetime, useWatched } from '../parts.tsx';
import { offers, offersSaves } from '../portal.ts';
import { loadSaving } from './load-saving.ts';
import { SaveButton } from './save-button.tsx';
import { playerName, preferences, savePreferences } from '../storage.ts';
import { FollowBar } from './follow-bar.tsx';
import type { Invite } from './invite.ts';
import { NetGraphLater } from './net-graph-later.tsx';
import type { Overlay } from './overlay.ts';
import type { Sharing } from './sharing.ts';
import { Check, Toolbar } from './toolbar.tsx';

interface Props extends MatchOptions {
  readonly client: PageClient;
  readonly overlay: Overlay;
  readonly history: NetHistory;
  readonly name: string;
  /** Offline there is neither. */
  readonly invite: Invite | undefined;
  readonly chat: Chat | undefined;
  readonly sharing: Sharing;
}

export function LivePanels({
  request,
  library,
  exits,
  client,
  overlay,
  history,
  name,
  invite,
  chat,
  sharing,
}: Props): JSX.Element {
  const [isGraphShown, setGraphShown] = useState(false);
  const { welcome } = client;
  const entry = library.find(welcome?.gameId ?? library.defaultId);
  const seating = { isFree: () => hasFreeSeat(client), take: () => exits.reopen({ spectate: undefined }) };
  useLifetime((signal) => onShortcut('KeyN', () => setGraphShown((isShown) => !isShown), signal));

  const buttons = (
    <>
      {invite?.link && (
        <Button id="invite" title={words.copyInviteLink()} onPress={() => void invite.copy()}>
          <span>{words.invite()}</span>{' '}
          <b id="room-code" class={invite.isCopied ? 'is-copied' : ''}>
            {invite.isCopied ? words.copied() : invite.roomCode}
          </b>
        </Button>
      )}
      {chat?.isOffered && <ChatButton chat={chat} isFree={overlay.isFree} />}
    </>
  );
  const fields = (
    <>
      {request.offline && <p class="note">{words.paused()}</p>}
      {welcome && !welcome.isNameFixed && !request.spectate && (
        <Renaming client={client} overlay={overlay} name={name} />
      )}
      {sharing.guests?.list()}
      {invite?.link && (
        <label>
          {words.inviteLink()} <input id="invite-link" readonly value={invite.link} />
        </label>
      )}
    </>
  );
  const options = overlay.isMenuOpen && (
    <>
      {client.pace.maySet && <Pacing client={client} overlay={overlay} />}
      <Prediction overlay={overlay} />
      <Check
        label={words.netGraph()}
        hint={overlay.isFree('KeyN') && 'N'}
        isOn={isGraphShown}
        onSwitch={setGraphShown}
      />
      {offersSaves() && <SaveButton client={client} overlay={overlay} />}
      {offers('replay') && <ReplaySaving client={client} />}
    </>
  );
  return (
    <>
      <Toolbar
        title={textOf(entry?.title ?? '')}
        onLeave={exits.toMenu}
        {...{ overlay, buttons, fields, options }}
      />
      {chat?.isOffered && <ChatPanel chat={chat} isFree={overlay.isFree} />}
      {request.spectate && <FollowBar overlay={overlay} session={client} seating={seating} />}
      {isGraphShown && <NetGraphLater {...{ client, history, overlay }} />}
    </>
  );
}

function Renaming({ client, overlay, name }: Pick<Props, 'client' | 'overlay' | 'name'>): JSX.Element {
  const finish = (): void => {
    releaseFocus();
    overlay.showMenu(false);
  };
  return (
    <NameField
      id="rename"
      name={name}
      enterkeyhint="done"
      onKeyDown={onKeys({ Enter: finish, Escape: finish })}
      onChange={({ currentTarget: field }) =>
        client.rename((field.value = cleanName(field.value, playerName())))
      }
    />
  );
}

function Pacing({ client, overlay }: Pick<Props, 'client' | 'overlay'>): JSX.Element {
  const { pace, isPaused } = client;
  function togglePause(): void {
    client.askPace(pace.speed, !isPaused);
    overlay.showMenu(false);
  }
  return (
    <>
      <Button onPress={togglePause}>{isPaused ? words.resume() : words.pause()}</Button>
      <label>
        {words.speed()}
        <select
          value={pace.speed}
          onChange={({ currentTarget }) => client.askPace(SPEEDS[currentTarget.selectedIndex], isPaused)}
        >
          {SPEEDS.map((speed) => (
            <option value={speed}>{speed}×</option>
          ))}
        </select>
      </label>
    </>
  );
}

function Prediction({ overlay }: Pick<Props, 'overlay'>): JSX.Element | false {
  function set(isPredictionOn: boolean): void {
    savePreferences({ isPredictionOn });
    overlay.redraw();
  }
  const canPredict = useWatched(() => overlay.view?.canPredict ?? false);
  return (
    canPredict && <Check label={words.instantControls()} isOn={preferences.isPredictionOn} onSwitch={set} />
  );
}

function ReplaySaving({ client }: Pick<Props, 'client'>): JSX.Element {
  const [note, setNote] = useState<string>();
  async function save(): Promise<string> {
    const { saveReplay, savedPart } = await loadSaving();
    const recording = client.recording();
    if (recording?.frames.length) saveReplay(recording);
    return savedPart(recording);
  }
  useLayoutEffect(() => {
    if (note) document.getElementById('replay-note')?.scrollIntoView({ block: 'nearest' });
  }, [note]);
  return (
    <>
      <Button
        id="save-replay"
        onPress={() => void save().then(setNote, ({ message }: Error) => setNote(message))}
      >
        {words.downloadReplay()}
      </Button>
      <p id="replay-note" class="note" role="status">
        {note}
      </p>
    </>
  );
}
