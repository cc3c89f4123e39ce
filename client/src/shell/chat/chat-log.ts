import { savedMutes, saveMutes } from '../storage.ts';

const LINES_KEPT = 100;
/** How long a line shows while the chat is closed. */
const FRESH_MS = 10_000;

/** One with no name is a note from the page itself. */
export interface Line {
  readonly id: number;
  readonly text: string;
  readonly name?: string;
  readonly isToTeam?: boolean;
  /** Left out for the player's own lines. */
  readonly speakerId?: string | undefined;
  isOld?: boolean;
}

/** The lines that have been said, and who is muted. */
export class ChatLog {
  readonly muted = savedMutes();
  /** The newest name of each who has written. */
  readonly speakers = new Map<string, string>();
  private lines: Line[] = [];
  private count = 0;
  private readonly onChange: () => void;

  constructor(onChange: () => void) {
    this.onChange = onChange;
  }

  get shown(): Line[] {
    return this.lines.filter(({ speakerId = '' }) => !this.muted.has(speakerId));
  }

  add(said: Omit<Line, 'id'>): void {
    const line: Line = { ...said, id: ++this.count };
    const { speakerId, name, text } = line;
    const last = this.lines.at(-1);
    // Notes do not pile up.
    if (name === undefined && last?.name === undefined && last?.text === text) this.lines.pop();
    if (speakerId) this.speakers.set(speakerId, name ?? '');
    if (!this.muted.has(speakerId ?? '')) this.lines = [...this.lines.slice(1 - LINES_KEPT), line];
    this.onChange();
    setTimeout(() => {
      line.isOld = true;
      this.onChange();
    }, FRESH_MS);
  }

  toggleMute(speakerId: string): void {
    if (!this.muted.delete(speakerId)) this.muted.add(speakerId);
    saveMutes(this.muted);
    this.onChange();
  }
}
