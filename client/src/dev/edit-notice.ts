import { element, setText } from '../dom.ts';
import './edit-notice.css';

const BRIEF_MS = 4000;
const AFRESH = 'F2 starts afresh.';

/** What became of an edit. It is for whoever makes the game, and so in English. */
export class EditNotice {
  private readonly box = document.body.appendChild(element('pre', 'edit-notice'));
  private fault: string | undefined;
  private news = '';
  private timer: number | undefined;

  constructor() {
    this.box.role = 'status';
    this.box.addEventListener('click', () => this.tell(''));
  }

  /** It stays until it is called without one. */
  showFault(fault: string | undefined): void {
    this.fault = fault && `The match is held. Save a mend, and it goes on. ${AFRESH}\n\n${fault}`;
    this.draw();
  }

  showCarried(lost: readonly string[]): void {
    if (lost.length > 0)
      return this.tell(
        `The match goes on without these. ${AFRESH} A click closes this.\n\n${lost.join('\n')}`,
      );
    this.tell(`The match goes on, with the new rules. ${AFRESH}`);
    this.timer = window.setTimeout(() => this.tell(''), BRIEF_MS);
  }

  tell(news: string): void {
    clearTimeout(this.timer);
    this.news = news;
    this.draw();
  }

  private draw(): void {
    setText(this.box, this.fault ?? this.news);
  }
}
