// Chat and names: what a player says to the others, and not to the rules.
import { DecodeError } from '../protocol/bytes.ts';
import { CHAT_BURST, type ChatMode, cleanChat, MAX_CHAT_LENGTH } from '../protocol/chat.ts';
import type { ChatPlace, ChatSummary, Rename, Say } from '../protocol/messages.ts';
import { cleanName, cleanText, cutTo, madeUpName } from '../protocol/names.ts';
import { Allowance } from './allowance.ts';
import { ChatHistory, type SaidLine } from './chat-history.ts';
import { isSamePage, type Member } from './member.ts';
import { decline, type Peer, tell } from './peer.ts';
import type { RoomCore, ShownText } from './room-options.ts';
import type { Seat } from './seat.ts';

/** After this long, a line's list of seats may no longer be its team. */
const STALE_TEAM_SECONDS = 10;

export class Talk {
  readonly mode: ChatMode;
  private readonly room: RoomCore;
  private readonly history: ChatHistory;
  /** By seat, so that dialling again earns nothing. */
  private readonly allowances: Record<'say' | 'rename', Allowance>[];
  /** By seat: the last name asked for, which a slow answer about an earlier one must not undo. */
  private readonly askedNames: ShownText[] = [];

  constructor(room: RoomCore) {
    const { game, log } = room;
    const allowance = (): Allowance => new Allowance(CHAT_BURST, CHAT_BURST * game.framesPerSecond);
    this.room = room;
    this.mode = room.options.chatMode ?? 'open';
    this.history = new ChatHistory(log.newestFrame);
    this.allowances = Array.from({ length: game.seats }, () => ({ say: allowance(), rename: allowance() }));
  }

  summaryFor(member: Member, heard: ChatPlace | undefined): ChatSummary {
    return this.history.enter(member, heard);
  }

  /** The name of someone who may not choose their own. */
  fixedNameOf({ peer, seat = 0 }: Member): string | undefined {
    return peer.fixedName ?? (this.mode === 'open' ? undefined : madeUpName(seat + 1));
  }

  /** Until the filter has answered, and if it says no, the seat keeps its name or has the default one. */
  name(member: Member, seat: number, typed: string, number?: number): void {
    const { seats } = this.room;
    const asked: ShownText = { kind: 'name', text: cleanName(typed) };
    this.askedNames[seat] = asked;
    if (!seats.names[seat]) seats.rename(seat, '');
    this.filter(member, asked, (shown) => {
      if (this.askedNames[seat] !== asked || seats.all[seat].stayId !== member.stayId) return;
      const peer = this.peerOf(member);
      if (shown) seats.rename(seat, shown);
      if (peer && !shown) decline(peer, 'NAME_BLOCKED', asked.text, number);
      else if (peer && number !== undefined) tell(peer, { type: 'renamed', number, name: asked.text });
    });
  }

  rename(member: Member, { name, number }: Rename): void {
    const { seat, peer } = member;
    if (seat === undefined) throw new DecodeError('a spectator has no name to show');
    if (this.fixedNameOf(member) !== undefined) decline(peer, 'NAME_FIXED', name, number);
    else if (this.allowances[seat].rename.take(this.room.seats.time)) this.name(member, seat, name, number);
    else decline(peer, 'RENAME_TOO_FAST', name, number);
  }

  say(member: Member, { text: typed, phrase, team, number }: Say): void {
    const { history, mode } = this;
    const { seats, game } = this.room;
    const { seat, peer, stayId, pageId } = member;
    const { newestFrame } = this.room.log;
    if (seat === undefined || member.phase.name === 'guest')
      throw new DecodeError('a spectator or a guest has no chat');
    const text = cleanChat(typed);
    if (!text) throw new DecodeError('its chat is blank or too long');
    if (mode === 'off') return decline(peer, 'CHAT_OFF', text, number);
    if (mode === 'phrases' && phrase === undefined) return decline(peer, 'CHAT_PHRASES_ONLY', text, number);
    if (team && newestFrame - team.frame > STALE_TEAM_SECONDS * game.framesPerSecond)
      return decline(peer, 'CHAT_CUT_OFF', text, number);
    if (!this.allowances[seat].say.take(seats.time)) return decline(peer, 'CHAT_TOO_FAST', text, number);
    const isToTeam = team !== undefined;
    const speaker = seats.all[seat].stay?.person ?? 0;
    const line = { seat, name: seats.names[seat], speaker, text, isToTeam };
    const hears = (other: Seat): boolean =>
      !team || other.index === seat || (team.seats.includes(other.index) && other.isSameSince(team.frame));
    const toStays = seats.all.filter(hears).map((other) => other.stayId);
    const said: SaidLine = { line, author: { stayId, pageId }, number, toStays };
    history.underWay.add(said);
    this.filter(member, { kind: 'chat', text, isToTeam }, (shown) => {
      const peerNow = this.peerOf(member);
      history.underWay.delete(said);
      // A page may send any text beside a phrase's number. One that the filter has changed is no longer that phrase.
      const words =
        mode === 'phrases'
          ? { text: '', phrase }
          : { text: cutTo(MAX_CHAT_LENGTH, shown), phrase: shown === text ? phrase : undefined };
      if (shown) this.pass({ ...said, line: { ...line, ...words } });
      else if (peerNow) decline(peerNow, 'CHAT_BLOCKED', text, number);
    });
  }

  private filter(member: Member, shown: ShownText, onAnswer: (text: string) => void): void {
    const { filterText } = this.room.options;
    if (filterText) void filterText(this.room, member, shown).then((text) => onAnswer(cleanText(text)));
    else onAnswer(shown.text);
  }

  private pass(said: SaidLine): void {
    const kept = this.history.add(said);
    for (const member of this.room.members.values()) {
      const message = this.history.messageFor(member, kept);
      if (message) tell(member.peer, message);
    }
  }

  /** The page may have dialled again while the filter worked. */
  private peerOf(member: Member): Peer | undefined {
    return [...this.room.members.values()].find((each) => isSamePage(each, member))?.peer;
  }
}
