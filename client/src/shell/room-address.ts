import type { Client } from '../../../shared/src/lockstep/client.ts';
import type { Welcome } from '../../../shared/src/protocol/messages.ts';
import { modeNames } from '../../../shared/src/rules/settings.ts';
import { changedLink, inviteLink, withChoices } from './link.ts';
import type { Toolbar } from './toolbar.ts';
import type { Visit } from './visit.ts';

/** Keeps the room in the address and the invite, so that both lead back to it, or to one like it once it has ended. */
export class RoomAddress {
  private readonly client: Client;
  private readonly toolbar: Toolbar;
  private readonly defaultGameId: string;
  private mode: unknown;

  constructor(client: Client, toolbar: Toolbar, defaultGameId: string) {
    this.client = client;
    this.toolbar = toolbar;
    this.defaultGameId = defaultGameId;
  }

  enter({ roomCode, gameId, choices, isPublic }: Welcome): void {
    const game = gameId === this.defaultGameId ? undefined : gameId;
    const url = changedLink(withChoices(new URL(location.href), choices ?? {}), { room: roomCode, game });
    this.mode = this.client.playback?.simulation.settings.mode;
    this.write(url, { via: isPublic ? 'public' : undefined });
  }

  /** Call at each draw, since the rules may change the mode. */
  followMode(): void {
    const { playback } = this.client;
    const mode = playback?.simulation.settings.mode;
    if (!playback || mode === this.mode) return;
    this.mode = mode;
    if (typeof mode === 'string' && modeNames(playback.match.game.settings).includes(mode))
      this.write(changedLink(new URL(location.href), { mode }), history.state);
  }

  private write(url: URL, visit: Visit): void {
    history.replaceState(visit, '', url);
    this.toolbar.offerInvite({ roomCode: this.client.welcome?.roomCode ?? '', url: inviteLink(url) });
  }
}
