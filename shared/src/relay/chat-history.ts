import type { ChatLine } from '../protocol/chat.ts';
import type { ChatMessage, ChatPlace, ChatSummary } from '../protocol/messages.ts';
import { isSamePage, type Member, type Page } from './member.ts';

/** Past these, the oldest are forgotten. */
const MAX_LINES = 64;
const MAX_WATCHERS = 256;

export interface SaidLine {
  readonly line: ChatLine;
  readonly author: Page;
  readonly number: number;
  /** Chosen as it is said, so that whoever takes one of these seats later hears nothing. */
  readonly toStays: readonly (string | undefined)[];
}

interface KeptLine extends SaidLine {
  readonly count: number;
}

/** A room's latest lines and who may hear each, for whoever was cut off when they were said. */
export class ChatHistory {
  /** Those that the filter has yet to answer. */
  readonly underWay = new Set<SaidLine>();
  private readonly series: number;
  private readonly lines: KeptLine[] = [];
  /** By a spectator's token: the count of lines before it first came. */
  private readonly watchedSince = new Map<string, number>();
  private count = 0;

  constructor(series: number) {
    this.series = series;
  }

  add(said: SaidLine): KeptLine {
    const kept = { ...said, count: ++this.count };
    if (this.lines.push(kept) > MAX_LINES) this.lines.shift();
    return kept;
  }

  /** Undefined if the line is not for this member. */
  messageFor(member: Member, { line, author, number, toStays, count }: KeptLine): ChatMessage | undefined {
    const mayHear =
      member.stayId === undefined
        ? !line.isToTeam && count > (this.watchedSince.get(member.token) ?? this.count - 1)
        : toStays.includes(member.stayId);
    if (!mayHear) return undefined;
    return { type: 'chat', ...line, count, number: isSamePage(author, member) ? number : undefined };
  }

  /** `heard` is how far the page had got on an earlier connection. */
  enter(member: Member, heard: ChatPlace | undefined): ChatSummary {
    const { series, count, lines, watchedSince } = this;
    if (member.stayId === undefined && !watchedSince.has(member.token)) watchedSince.set(member.token, count);
    if (watchedSince.size > MAX_WATCHERS) watchedSince.delete([...watchedSince.keys()][0]);
    const heardCount = heard?.series === series ? heard.count : 0;
    const missed = heard ? lines.filter((kept) => kept.count > heardCount) : [];
    return {
      place: { series, count },
      missed: missed.flatMap((kept) => this.messageFor(member, kept) ?? []),
      underWay: [...this.underWay]
        .filter(({ author }) => isSamePage(author, member))
        .map(({ number }) => number),
      isWhole: heard?.series === series && heardCount >= count - lines.length,
    };
  }
}
