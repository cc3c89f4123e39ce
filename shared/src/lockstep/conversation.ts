import type { Emitter } from 'nanoevents';
import { type ChatLine, cleanChat } from '../protocol/chat.ts';
import type { ChatMessage, ChatPlace, Rename, Say, ServerMessage, Welcome } from '../protocol/messages.ts';
import { cleanName } from '../protocol/names.ts';
import { type Problem, problemOf } from '../protocol/problems.ts';

export type Audience = 'everyone' | 'team';

export interface Declined extends Problem {
  readonly text: string;
  /** For a line of chat. */
  readonly audience?: Audience;
  readonly phrase?: number | undefined;
}

export interface ConversationEvents {
  /** This player's own lines come back here too. */
  chat(line: ChatLine): void;
  /** A line of chat, a name or a command's text was not passed on. The match goes on. */
  declined(declined: Declined): void;
}

/** A client's chat and renames. It keeps each until the relay has answered, so a lost connection loses none. */
export class Conversation {
  /** The last new name that the relay took. One that it has not taken might get a hello refused. */
  name: string | undefined;
  heard: ChatPlace | undefined;
  private readonly send: (message: Say | Rename) => void;
  private readonly events: Emitter<ConversationEvents>;
  /** By number. */
  private readonly lines = new Map<number, Say>();
  private renaming: Rename | undefined;
  private lastNumber = 0;

  constructor(send: Conversation['send'], events: Conversation['events']) {
    this.send = send;
    this.events = events;
  }

  /** Returns why, if the text was not sent. Blank text is passed over. */
  say(typed: string, team: Say['team'], phrase?: number): Problem | undefined {
    const text = cleanChat(typed);
    if (text === undefined) return problemOf('CHAT_TOO_LONG');
    if (text === '') return undefined;
    const line: Say = { type: 'say', number: ++this.lastNumber, text, phrase, team };
    this.lines.set(line.number, line);
    this.send(line);
    return undefined;
  }

  rename(typed: string): void {
    this.renaming = { type: 'rename', number: ++this.lastNumber, name: cleanName(typed) };
    this.send(this.renaming);
  }

  onWelcome({ chat, hasLostSeat }: Welcome): void {
    for (const line of chat.missed) this.hear(line);
    this.heard = chat.place;
    for (const line of this.lines.values()) {
      if (chat.underWay.includes(line.number)) continue;
      if (chat.isWhole && !hasLostSeat) this.send(line);
      else this.giveBack(line);
    }
    if (this.renaming) this.send(this.renaming);
  }

  receive(message: Extract<ServerMessage, { type: 'chat' | 'renamed' | 'declined' }>): void {
    if (message.type === 'chat') return this.hear(message);
    if (message.number === this.renaming?.number) this.renaming = undefined;
    if (message.type === 'renamed') {
      this.name = message.name;
      return;
    }
    const line = message.number === undefined ? undefined : this.lines.get(message.number);
    if (line) this.giveBack(line, message.code);
    else this.events.emit('declined', { ...problemOf(message.code), text: message.text });
  }

  /** No answer will come. */
  stop(): void {
    for (const line of this.lines.values()) this.giveBack(line);
  }

  private hear(message: ChatMessage): void {
    if (this.heard) this.heard = { ...this.heard, count: message.count };
    if (message.number !== undefined) this.lines.delete(message.number);
    this.events.emit('chat', message);
  }

  private giveBack({ number, text, phrase, team }: Say, code = 'CHAT_CUT_OFF'): void {
    this.lines.delete(number);
    this.events.emit('declined', { ...problemOf(code), text, phrase, audience: team ? 'team' : 'everyone' });
  }
}
