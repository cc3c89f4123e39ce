import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { teammatesOf } from '../../../../shared/src/lockstep/room-facts.ts';
import { MAX_CHAT_LENGTH } from '../../../../shared/src/protocol/chat.ts';
import { isolated, limitLength } from '../../dom.ts';
import { shownName } from '../../seat-name.ts';
import { listOf } from '../../words/catalogue.ts';
import { words } from '../../words/index.ts';
import { onKeys } from '../keys.ts';
import { Button, useLifetime, useWatched } from '../parts.tsx';
import { savedDraft } from '../storage.ts';
import type { Line } from './chat-log.ts';
import './chat.css';
import type { Chat } from './chat.ts';

interface Props {
  readonly chat: Chat;
  /** Whether the game leaves a key to the page. */
  isFree(code: string): boolean;
}

/** On a small screen it also shows the newest line. */
export function ChatButton({ chat, isFree }: Props): JSX.Element {
  const newest = chat.log.shown.at(-1);
  const keys = [...(isFree('KeyT') ? ['T'] : []), ...(isFree('Enter') ? ['Enter'] : [])];
  // On a phone, the keyboard would cover the phrases.
  const open = (): void =>
    chat.open(matchMedia('(pointer: coarse)').matches ? undefined : 'input, .chips button');
  return (
    <Button
      id="chat-toggle"
      class={chat.hasUnread ? 'has-unread' : ''}
      aria-label={words.chat()}
      aria-expanded={chat.isOpen}
      aria-controls="chat"
      title={keys.length > 0 ? words.withKey(words.chat(), listOf(keys, 'or')) : words.chat()}
      onPress={chat.isOpen ? chat.close : open}
    >
      <span id="chat-peek" aria-hidden="true">
        {newest && !newest.isOld && <Said line={newest} />}
      </span>
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d="M3 2h10a2 2 0 0 1 2 2v6a2 2 0 0 1-2 2H8l-4 3v-3H3a2 2 0 0 1-2-2V4a2 2 0 0 1 2-2" />
      </svg>
    </Button>
  );
}

export function ChatPanel({ chat, isFree }: Props): JSX.Element {
  const { client, log, isOpen } = chat;
  const hasSeat = client.seat !== undefined;
  return (
    <section
      ref={chat.panel}
      id="chat"
      class={isOpen ? 'is-open' : ''}
      // The game leaves a dialog's keys alone.
      role={isOpen ? 'dialog' : undefined}
      aria-label={words.chat()}
      tabindex={-1}
      onKeyDown={onKeys({ Escape: chat.close })}
    >
      <Lines lines={log.shown} isOpen={isOpen} />
      <div id="chat-box" hidden={!isOpen}>
        <div class="row">
          {hasSeat && isOpen && <Audience chat={chat} isFree={isFree} />}
          {hasSeat && client.welcome?.chatMode === 'open' && <Writing chat={chat} />}
        </div>
        <p class="note" role="status">
          {chat.note || null}
        </p>
        <div class="chips">
          {hasSeat &&
            chat.phrases.map((phrase, index) => (
              <Button onPress={() => chat.say(phrase, index)}>{phrase}</Button>
            ))}
        </div>
        <div id="chat-mutes" class="chips">
          {Array.from(log.speakers, ([speakerId, name]) => (
            <button key={speakerId} onClick={() => log.toggleMute(speakerId)}>
              {(log.muted.has(speakerId) ? words.unmute : words.mute)(isolated(shownName(name)))}
            </button>
          ))}
        </div>
      </div>
    </section>
  );
}

/** It keeps to the newest line, unless the player is reading back. */
function Lines({ lines, isOpen }: { lines: readonly Line[]; isOpen: boolean }): JSX.Element {
  const list = useRef<HTMLDivElement>(null);
  const { scrollHeight = 0, scrollTop = 0, clientHeight = 0 } = list.current ?? {};
  const isReadingBack = isOpen && list.current?.tabIndex === 0 && scrollHeight - scrollTop - clientHeight > 8;
  useLayoutEffect(() => {
    if (!isReadingBack) list.current?.scrollTo(0, list.current.scrollHeight);
  }, [lines.at(-1), isOpen]);
  return (
    <div ref={list} id="chat-log" role="log" tabindex={isOpen ? 0 : -1}>
      {lines.map((line) => (
        <Said key={line.id} line={line} isOld={line.isOld} />
      ))}
    </div>
  );
}

/** Name and text are each isolated, so that right-to-left text reorders nothing around it. */
function Said({ line: { name, text, isToTeam }, isOld }: { line: Line; isOld?: boolean }): JSX.Element {
  const age = isOld ? 'is-old' : '';
  if (name === undefined) return <p class={`note ${age}`}>{text}</p>;
  return (
    <p class={isToTeam ? `is-team ${age}` : age}>
      <bdi class="chat-name">{shownName(name)}</bdi>
      {isToTeam ? words.saidToTeam() : words.saidToAll()}
      <bdi class="chat-said">{text}</bdi>
    </p>
  );
}

/** A line typed for the team never goes to everyone by itself, so the switch stays while it is on. */
function Audience({ chat, isFree }: Props): JSX.Element | false {
  const hasTeam = useWatched(() => teammatesOf(chat.client) !== undefined);
  return (
    (hasTeam || chat.isToTeam) && (
      <button
        class={chat.isToTeam ? 'is-to-team' : ''}
        title={isFree('Enter') ? words.whoHearsHint() : words.whoHears()}
        onClick={chat.switchAudience}
      >
        {chat.isToTeam ? words.toTeam() : words.toAll()}
      </button>
    )
  );
}

function Writing({ chat }: { chat: Chat }): JSX.Element {
  const note = useRef<HTMLParagraphElement>(null);
  useLifetime((signal) => {
    const field = chat.field.current as HTMLInputElement;
    field.value = savedDraft('team-chat') || savedDraft('chat');
    limitLength(field, MAX_CHAT_LENGTH, note.current ?? undefined, signal);
    field.addEventListener('input', chat.keepDraft, { signal });
  });
  return (
    <>
      <input
        ref={chat.field}
        id="chat-text"
        aria-label={words.message()}
        placeholder={words.message()}
        autocomplete="off"
        dir="auto"
        enterkeyhint="send"
        onKeyDown={onKeys({ Enter: chat.send })}
      />
      <Button id="chat-send" onPress={chat.send}>
        {words.send()}
      </Button>
      <p ref={note} class="note" role="status" />
    </>
  );
}
