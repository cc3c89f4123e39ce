import type { Client } from '../../../../shared/src/lockstep/client.ts';
import type { Declined } from '../../../../shared/src/lockstep/conversation.ts';
import { teammatesOf } from '../../../../shared/src/lockstep/room-facts.ts';
import { modulo } from '../../../../shared/src/math/integer.ts';
import { MAX_PHRASES } from '../../../../shared/src/protocol/chat.ts';
import { isTextField } from '../../dom.ts';
import { hooks } from '../../hooks.ts';
import type { GamepadPress } from '../../input/controls.ts';
import { textOf } from '../../words/catalogue.ts';
import { words } from '../../words/index.ts';
import { afterGameKey, keepsEnter, releaseFocus, shortcutOf } from '../keys.ts';
import { problemText } from '../notices/problems.ts';
import { savedDraft, saveDraft } from '../storage.ts';
import { ChatLog } from './chat-log.ts';

const USUAL_PHRASES = [words.hello, words.help, words.niceOne, words.thanks, words.sorry, words.goodGame];

interface Panels {
  redraw(): void;
  showMenu(isOpen: boolean): void;
}

/** The chat of an online match. chat-panel.tsx shows it. */
export class Chat {
  readonly client: Client;
  readonly log: ChatLog;
  readonly phrases = (hooks.quickPhrases ?? USUAL_PHRASES).slice(0, MAX_PHRASES).map(textOf);
  readonly panel: { current: HTMLElement | null } = { current: null };
  /** It holds what is being typed. There is none if the relay takes only phrases. */
  readonly field: { current: HTMLInputElement | null } = { current: null };
  isOpen = false;
  isToTeam = savedDraft('team-chat') !== '';
  hasUnread = false;
  /** Why the last line was not sent. */
  note = '';
  private readonly panels: Panels;
  /** Lines that came back, each waiting for the box to be empty. */
  private readonly returned: Declined[] = [];

  constructor(client: Client, panels: Panels, signal: AbortSignal) {
    this.client = client;
    this.panels = panels;
    this.log = new ChatLog(() => panels.redraw());
    signal.addEventListener('abort', () => this.fill(''));
    client.events.on('chat', (line) => {
      const speakerId = line.seat === client.seat ? undefined : `${client.welcome?.matchId} ${line.speaker}`;
      const text = this.phrases[line.phrase ?? -1] ?? line.text;
      if (text && !this.isOpen && speakerId && !this.log.muted.has(speakerId)) this.hasUnread = true;
      if (text) this.log.add({ ...line, text, speakerId });
    });
    afterGameKey(this.openByKey, signal);
    for (const type of ['pointerdown', 'focusin'])
      window.addEventListener(type, this.closeIfElsewhere, { signal, capture: true });
  }

  /** Only the relay knows. */
  get isOffered(): boolean {
    return (this.client.welcome?.chatMode ?? 'off') !== 'off';
  }

  private get typed(): string {
    return this.field.current?.value ?? '';
  }

  readonly send = (): void => {
    if (!this.say(this.typed)) return;
    this.fill('');
    this.refill();
  };

  say(text: string, phrase?: number): boolean {
    const problem = this.client.sendChat(text, this.isToTeam ? 'team' : 'everyone', phrase);
    this.note = problem ? problemText(problem) : '';
    if (problem) this.panels.redraw();
    else this.close();
    return !problem;
  }

  readonly switchAudience = (): void => {
    this.isToTeam = !this.isToTeam;
    this.keepDraft();
    this.panels.redraw();
    if (this.typed) this.field.current?.focus();
  };

  readonly keepDraft = (): void => {
    saveDraft('chat', this.isToTeam ? '' : this.typed);
    saveDraft('team-chat', this.isToTeam ? this.typed : '');
  };

  /** The relay did not pass a line on. Nothing that was typed is lost. */
  onDeclined(declined: Declined): void {
    if (declined.phrase === undefined) this.returned.push(declined);
    this.refill();
    this.log.add({ text: problemText(declined) });
  }

  onGamepad(press: GamepadPress): void {
    if (!this.isOpen) return void (press === 'Back' && this.open('.chips button'));
    const buttons = [...(this.panel.current?.querySelectorAll('button') ?? [])];
    const index = buttons.findIndex((button) => button === document.activeElement);
    const step = Number(press === 'down' || press === 'right') - Number(press === 'up' || press === 'left');
    if (step !== 0) buttons[modulo(index + step, buttons.length || 1)]?.focus();
    else if (press === 'A') buttons[index]?.click();
    else if (press === 'B' || press === 'Back') this.close();
  }

  /** The focus goes to the first part that matches, or else to the panel. */
  open(selector?: string): void {
    const panel = this.panel.current;
    if (!panel) return;
    this.panels.showMenu(false);
    this.refill();
    this.isToTeam &&= teammatesOf(this.client) !== undefined || this.typed !== '';
    this.keepDraft();
    this.note = this.client.seat === undefined ? words.CHAT_NO_SEAT() : '';
    this.setOpen(true);
    ((selector && panel.querySelector<HTMLElement>(selector)) || panel).focus();
  }

  readonly close = (): void => {
    if (this.panel.current?.contains(document.activeElement)) releaseFocus();
    this.setOpen(false);
  };

  private setOpen(isOpen: boolean): void {
    this.isOpen = isOpen;
    this.hasUnread = false;
    this.panels.redraw();
  }

  private refill(): void {
    const line = this.typed === '' && this.returned.shift();
    if (!line) return;
    this.isToTeam = line.audience === 'team';
    this.fill(line.text);
  }

  private fill(text: string): void {
    if (this.field.current) this.field.current.value = text;
    this.keepDraft();
  }

  private readonly openByKey = (event: KeyboardEvent): void => {
    const { target, key, shiftKey, ctrlKey, metaKey, altKey, repeat, isComposing, defaultPrevented } = event;
    const isPlain = !(defaultPrevented || ctrlKey || metaKey || altKey || repeat || isComposing);
    if (!isPlain || isTextField(target) || !this.isOffered) return;
    const isOn = (selector: string): boolean =>
      target instanceof Element && target.closest(selector) !== null;
    const opens = key === 'Enter' ? !keepsEnter(event) : shortcutOf(event) === 'KeyT' && !isOn('select');
    if (!opens || isOn('dialog')) return;
    event.preventDefault();
    // A line that was typed for the team stays the team's.
    if (shiftKey || (!this.isOpen && this.typed === '')) this.isToTeam = shiftKey;
    this.open('input, .chips button');
  };

  private readonly closeIfElsewhere = ({ target }: Event): void => {
    if (this.isOpen && target instanceof Element && !target.closest('#chat, #chat-toggle')) this.close();
  };
}
