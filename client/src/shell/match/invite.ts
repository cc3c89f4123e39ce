import type { Client } from '../../../../shared/src/lockstep/client.ts';
import type { Welcome } from '../../../../shared/src/protocol/messages.ts';
import { modeNames } from '../../../../shared/src/rules/settings.ts';
import { hooks } from '../../hooks.ts';
import { changedLink, inviteLink, type Visit, withChoices } from '../link.ts';
import { askHook } from '../portal.ts';
import type { Overlay } from './overlay.ts';

const COPIED_MS = 2000;

/** Keeps the room in the address and the invite, so that both lead back to it, or to one like it once it has ended. */
export class Invite {
  /** Both are undefined until the relay has welcomed the player. */
  roomCode: string | undefined;
  link: string | undefined;
  isCopied = false;
  private readonly client: Client;
  private readonly overlay: Overlay;
  private mode: unknown;

  constructor(client: Client, overlay: Overlay) {
    this.client = client;
    this.overlay = overlay;
  }

  enter({ roomCode, gameId, choices, isPublic }: Welcome, defaultGameId: string): void {
    const game = gameId === defaultGameId ? undefined : gameId;
    const url = changedLink(withChoices(new URL(location.href), choices), { room: roomCode, game });
    this.roomCode = roomCode;
    this.mode = this.client.playback?.simulation.settings.mode;
    void this.write(url, { via: isPublic ? 'public' : undefined });
  }

  /** Call at each draw, since the rules may change the mode. */
  followMode(): void {
    const { playback } = this.client;
    const mode = playback?.simulation.settings.mode;
    if (!playback || mode === this.mode) return;
    this.mode = mode;
    if (typeof mode === 'string' && modeNames(playback.match.game.settings).includes(mode))
      void this.write(changedLink(new URL(location.href), { mode }), history.state);
  }

  async copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(this.link ?? '');
    } catch {
      // Plain HTTP and many frames have no clipboard API. If the older command fails too, the link stays selected.
      const field = document.getElementById('invite-link') as HTMLInputElement;
      this.overlay.showMenu(true);
      field.select();
      if (!document.execCommand('copy')) return;
      field.blur();
      this.overlay.showMenu(false);
    }
    this.showCopied(true);
    setTimeout(() => this.showCopied(false), COPIED_MS);
  }

  private showCopied(isCopied: boolean): void {
    this.isCopied = isCopied;
    this.overlay.redraw();
  }

  /** The page's own link serves until the hook has given another. */
  private async write(url: URL, visit: Visit): Promise<void> {
    const { roomCode = '', mode } = this;
    const own = inviteLink(url);
    history.replaceState(visit, '', url);
    if (!hooks.inviteLink || !this.link) this.link = own.href;
    this.overlay.redraw();
    const given = await askHook(() => hooks.inviteLink?.(roomCode, Object.fromEntries(own.searchParams)));
    if (given && mode === this.mode) this.link = given;
    this.overlay.redraw();
  }
}
