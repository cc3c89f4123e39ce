import type { ChatLine } from '../../../../shared/src/protocol/chat.ts';
import { element } from '../../dom.ts';
import { byId } from '../controls.ts';
import { savedMutes, saveMutes } from '../storage.ts';

const LINES_KEPT = 100;
/** How long a line shows while the chat is closed. */
const FRESH_MS = 10_000;

/** The lines that have been said, and who is muted. */
export class ChatLog {
  private readonly list = byId('chat-log');
  private readonly peek = byId('chat-peek');
  private readonly muted = savedMutes();
  private readonly muteButtons = new Map<string, HTMLElement>();

  constructor(signal: AbortSignal) {
    signal.addEventListener('abort', () => {
      for (const id of ['chat-log', 'chat-peek', 'chat-mutes']) byId(id).replaceChildren();
    });
  }

  /** `speakerId` is left out for the player's own lines. Returns whether the line is shown. */
  add({ name, text, isToTeam }: ChatLine, speakerId: string | undefined): boolean {
    if (speakerId) this.offerMute(speakerId, name);
    if (speakerId && this.muted.has(speakerId)) return false;
    // Each is isolated, so that right-to-left text reorders nothing around it.
    const line = element(
      'p',
      isToTeam ? 'is-team' : '',
      element('bdi', 'chat-name', name),
      isToTeam ? ' (team): ' : ': ',
      element('bdi', 'chat-said', text),
    );
    if (speakerId) line.dataset.speaker = speakerId;
    this.show(line);
    return true;
  }

  /** A line from the page itself. It does not pile up. */
  addNote(text: string): void {
    if (this.list.lastChild?.textContent === text) this.list.lastChild.remove();
    this.show(element('p', 'note', text));
  }

  scrollToNewest(): void {
    this.list.scrollTop = this.list.scrollHeight;
  }

  private show(line: HTMLElement): void {
    const { list, peek } = this;
    const isReadingBack =
      list.scrollHeight - list.scrollTop - list.clientHeight > 8 && byId('chat').matches('.is-open');
    const copy = line.cloneNode(true) as HTMLElement;
    list.append(line);
    peek.replaceChildren(copy);
    if (list.childElementCount > LINES_KEPT) list.firstElementChild?.remove();
    if (!isReadingBack) this.scrollToNewest();
    setTimeout(() => {
      line.classList.add('is-old');
      copy.remove();
    }, FRESH_MS);
  }

  private offerMute(speakerId: string, name: string): void {
    const button = this.muteButtons.get(speakerId) ?? byId('chat-mutes').appendChild(element('button'));
    const label = (): void =>
      button.replaceChildren(this.muted.has(speakerId) ? 'Unmute ' : 'Mute ', element('bdi', '', name));
    this.muteButtons.set(speakerId, button);
    button.onclick = () => {
      if (!this.muted.delete(speakerId)) this.muted.add(speakerId);
      saveMutes(this.muted);
      for (const line of document.querySelectorAll<HTMLElement>('[data-speaker]'))
        if (line.dataset.speaker === speakerId) line.hidden = this.muted.has(speakerId);
      label();
    };
    label();
  }
}
