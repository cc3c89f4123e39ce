import type { Client } from '../../../../shared/src/lockstep/client.ts';
import type { Declined } from '../../../../shared/src/lockstep/conversation.ts';
import { teammatesOf } from '../../../../shared/src/lockstep/room-facts.ts';
import { MAX_CHAT_LENGTH } from '../../../../shared/src/protocol/chat.ts';
import { modulo } from '../../../../shared/src/math/integer.ts';
import { element, isTextField, limitLength, setText } from '../../dom.ts';
import { hooks } from '../../hooks.ts';
import type { GamepadPress } from '../../input/controls.ts';
import { afterGameKey, byId, keepsEnter, onClick, releaseFocus, shortcutOf } from '../controls.ts';
import { onEnter, onEscape } from '../fields.ts';
import { savedDraft, saveDraft } from '../storage.ts';
import { ChatLog } from './chat-log.ts';

const QUICK_PHRASES = ['Hello!', 'Help!', 'Nice one!', 'Thanks', 'Sorry', 'Good game'];

/** The chat of an online match: its lines, and the box that opens under them. */
export class Chat {
  isOpen = false;
  private readonly client: Client;
  private readonly onOpen: () => void;
  private readonly log: ChatLog;
  private readonly panel = byId('chat');
  private readonly toggle = byId('chat-toggle');
  private readonly field = byId<HTMLInputElement>('chat-text');
  private readonly audience = byId('chat-to');
  /** Lines that came back, each waiting for the box to be empty. */
  private readonly returned: Declined[] = [];
  private isToTeam = false;

  constructor(client: Client, onOpen: () => void, signal: AbortSignal) {
    const { panel, toggle, field } = this;
    this.client = client;
    this.onOpen = onOpen;
    this.log = new ChatLog(signal);
    panel.hidden = toggle.hidden = false;
    signal.addEventListener('abort', () => {
      this.close();
      panel.hidden = toggle.hidden = true;
      this.fill('');
    });
    this.isToTeam = savedDraft('team-chat') !== '';
    field.value = savedDraft('team-chat') || savedDraft('chat');
    client.events.on('chat', (line) => {
      const speakerId = line.seat === client.seat ? undefined : `${client.welcome?.matchId} ${line.speaker}`;
      if (this.log.add(line, speakerId) && speakerId && !this.isOpen) toggle.classList.add('has-unread');
    });

    const phrases = (hooks.quickPhrases ?? QUICK_PHRASES).map((phrase) => {
      const button = element('button', '', phrase);
      onClick(button, () => this.say(phrase));
      return button;
    });
    const send = (): void => {
      if (!this.say(field.value)) return;
      this.fill('');
      this.refill();
    };
    const switchAudience = (): void => {
      this.isToTeam = !this.isToTeam;
      this.keepDraft();
      if (field.value) field.focus();
    };
    // On a phone, the keyboard would cover the phrases.
    const toggleByButton = (): void =>
      this.isOpen ? this.close() : this.open(matchMedia('(pointer: coarse)').matches ? panel : field);
    byId('chat-phrases').replaceChildren(...phrases);
    limitLength(field, MAX_CHAT_LENGTH, byId('chat-note'), signal);
    field.addEventListener('input', () => this.keepDraft(), { signal });
    onEnter(field, send, signal);
    onClick(byId('chat-send'), send, signal);
    this.audience.addEventListener('click', switchAudience, { signal });
    onClick(toggle, toggleByButton, signal);
    onEscape(panel, () => this.close(), signal);
    afterGameKey(this.openByKey, signal);
    for (const type of ['pointerdown', 'focusin'])
      window.addEventListener(type, this.closeIfElsewhere, { signal, capture: true });
  }

  /** Call at each draw. */
  draw(): void {
    if (!this.isOpen) return;
    // A line typed for the team never goes to everyone by itself, so the switch stays while it is on.
    this.audience.hidden = !teammatesOf(this.client) && !this.isToTeam;
    setText(this.audience, this.isToTeam ? 'To team' : 'To all');
    this.panel.classList.toggle('is-to-team', this.isToTeam);
    this.panel.classList.toggle('is-read-only', this.client.seat === undefined);
  }

  /** The relay did not pass a line on. Nothing that was typed is lost. */
  onDeclined(declined: Declined): void {
    this.log.addNote(declined.message);
    if (!(hooks.quickPhrases ?? QUICK_PHRASES).includes(declined.text)) this.returned.push(declined);
    this.refill();
  }

  onGamepad(press: GamepadPress): void {
    if (!this.isOpen) {
      if (press === 'Back') this.open(byId('chat-phrases').querySelector('button') ?? this.panel);
      return;
    }
    const buttons = [...this.panel.querySelectorAll('button')].filter(({ offsetParent }) => offsetParent);
    const index = buttons.findIndex((button) => button === document.activeElement);
    const step = Number(press === 'down' || press === 'right') - Number(press === 'up' || press === 'left');
    if (step !== 0) buttons[modulo(index + step, buttons.length)]?.focus();
    else if (press === 'A') buttons[index]?.click();
    else if (press === 'B' || press === 'Back') this.close();
  }

  private refill(): void {
    const line = this.field.value === '' && this.returned.shift();
    if (!line) return;
    this.isToTeam = line.audience === 'team';
    this.fill(line.text);
  }

  private fill(text: string): void {
    this.field.value = text;
    this.keepDraft();
  }

  private keepDraft(): void {
    saveDraft('chat', this.isToTeam ? '' : this.field.value);
    saveDraft('team-chat', this.isToTeam ? this.field.value : '');
  }

  private open(focus: HTMLElement): void {
    this.onOpen();
    this.refill();
    this.isToTeam &&= teammatesOf(this.client) !== undefined || this.field.value !== '';
    this.keepDraft();
    this.setOpen(true);
    this.draw();
    setText(byId('chat-note'), this.client.seat === undefined ? 'Only players can write.' : '');
    // A spectator's box has neither field nor phrases.
    (focus.offsetParent ? focus : this.panel).focus();
  }

  private close(): void {
    if (this.panel.contains(document.activeElement)) releaseFocus();
    this.setOpen(false);
  }

  private setOpen(isOpen: boolean): void {
    this.isOpen = isOpen;
    byId('chat-box').hidden = !isOpen;
    this.panel.classList.toggle('is-open', isOpen);
    // The game leaves a dialog's keys alone.
    this.panel.setAttribute('role', isOpen ? 'dialog' : 'region');
    this.toggle.setAttribute('aria-expanded', String(isOpen));
    this.toggle.classList.remove('has-unread');
    this.log.scrollToNewest();
  }

  private say(text: string): boolean {
    const problem = this.client.sendChat(text, this.isToTeam ? 'team' : 'everyone');
    if (problem) setText(byId('chat-note'), problem.message);
    else this.close();
    return !problem;
  }

  private readonly openByKey = (event: KeyboardEvent): void => {
    const { target, key, shiftKey, ctrlKey, metaKey, altKey, repeat, isComposing } = event;
    if (
      event.defaultPrevented ||
      ctrlKey ||
      metaKey ||
      altKey ||
      repeat ||
      isComposing ||
      isTextField(target)
    )
      return;
    const isOn = (selector: string): boolean =>
      target instanceof Element && target.closest(selector) !== null;
    const opens = key === 'Enter' ? !keepsEnter(event) : shortcutOf(event) === 'KeyT' && !isOn('select');
    if (!opens || isOn('dialog')) return;
    event.preventDefault();
    // A line that was typed for the team stays the team's.
    if (shiftKey || (!this.isOpen && this.field.value === '')) this.isToTeam = shiftKey;
    this.open(this.field);
  };

  private readonly closeIfElsewhere = ({ target }: Event): void => {
    if (this.isOpen && target instanceof Element && !target.closest('#chat, #chat-toggle')) this.close();
  };
}
