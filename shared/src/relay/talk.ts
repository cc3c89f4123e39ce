// Chat and renaming: what a player says to the others, and not to the rules.
import { hashWords } from '../math/hash.ts';
import { DecodeError } from '../protocol/bytes.ts';
import { CHAT_BURST, type ChatLine, cleanChat } from '../protocol/chat.ts';
import { encodeMessage, type Rename, type Say } from '../protocol/messages.ts';
import { problemOf, type ProblemCode } from '../protocol/problems.ts';
import { Allowance } from './allowance.ts';
import type { FrameLog } from './frame-log.ts';
import type { Member } from './member.ts';
import { type Peer, tell } from './peer.ts';
import type { RoomOptions } from './room-options.ts';
import type { Seats } from './seats.ts';

export class Talk {
  private readonly options: RoomOptions;
  private readonly seats: Seats;
  private readonly log: FrameLog;
  private readonly members: ReadonlyMap<Peer, Member>;
  /** By seat, so that dialling again earns nothing. */
  private readonly allowances: Record<'say' | 'rename', Allowance>[];

  constructor(options: RoomOptions, seats: Seats, log: FrameLog, members: ReadonlyMap<Peer, Member>) {
    const { game } = options.match;
    const allowance = (): Allowance => new Allowance(CHAT_BURST, CHAT_BURST * game.framesPerSecond);
    this.options = options;
    this.seats = seats;
    this.log = log;
    this.members = members;
    this.allowances = Array.from({ length: game.seats }, () => ({ say: allowance(), rename: allowance() }));
  }

  rename(member: Member, { name }: Rename): void {
    const { seat, peer } = member;
    if (seat === undefined) throw new DecodeError('a spectator has no name to show');
    if (peer.identity?.name !== undefined) this.decline(member, 'NAME_FIXED', name);
    else if (this.allowances[seat].rename.take(this.log.newestFrame)) this.seats.rename(seat, name);
    else this.decline(member, 'RENAME_TOO_FAST', name);
  }

  say(member: Member, { text: typed, toSeats }: Say): void {
    const { seat, token } = member;
    if (seat === undefined) throw new DecodeError('a spectator has no chat');
    const text = cleanChat(typed);
    if (!text) throw new DecodeError('its chat is blank or too long');
    if (!this.allowances[seat].say.take(this.log.newestFrame))
      return this.decline(member, 'CHAT_TOO_FAST', text);
    const line = { seat, name: this.seats.names[seat], speaker: hashOf(token), text, isToTeam: !!toSeats };
    // Chosen now, so that whoever takes one of these seats while a filter works hears nothing.
    const hearers = [...this.members.values()].filter(
      (each) => !toSeats || each === member || (each.seat !== undefined && toSeats.includes(each.seat)),
    );
    const filtered = this.options.filterChat?.(this.options.id, member, line);
    if (!filtered) return this.pass(line, hearers);
    void filtered.then((shown) =>
      shown ? this.pass({ ...line, text: shown }, hearers) : this.decline(member, 'CHAT_BLOCKED', text),
    );
  }

  private pass(line: ChatLine, hearers: readonly Member[]): void {
    const packet = encodeMessage({ type: 'chat', ...line });
    for (const { peer } of hearers) if (this.members.has(peer)) peer.send(packet);
  }

  private decline({ peer }: Member, code: ProblemCode, text: string): void {
    if (this.members.has(peer)) tell(peer, { type: 'declined', ...problemOf(code), text });
  }
}

/** A token has 128 bits, so these 32 give nobody its seat. */
function hashOf(token: string): number {
  const words = Int32Array.from(token, (digit) => digit.charCodeAt(0));
  return hashWords(words, 0, words.length, 0);
}
