// Under `npm run dev`, keeps the match through an edit of its rules. No build has this file.
import { uploadOf } from '../../../shared/src/saves/upload.ts';
import { DEV_EVENTS, type DevPing, type Moved } from '../../../shared/src/dev-events.ts';
import type { Side } from '../../../shared/src/protocol/messages.ts';
import { fingerprintOf, type Fingerprints } from '../../../shared/src/rules/fingerprints.ts';
import { carryToEdit, saveAt } from '../../../shared/src/saves/after-edit.ts';
import { companyOf } from '../../../shared/src/saves/company.ts';
import { withCompany } from '../../../shared/src/saves/save-file.ts';
import { editing } from '../inspect/editing.ts';
import type { PageClient } from '../net/page-client.ts';
import { onShortcut } from '../shell/keys.ts';
import { clientGameOf, type GameEntry } from '../shell/loading/game-entry.ts';
import type { SavedStart } from '../shell/loading/prepare-match.ts';
import type { Shell } from '../shell/shell.ts';
import { EditNotice } from './edit-notice.ts';

/** The dev server sets it anew with each edit. */
declare const BUILT_FINGERPRINTS: Fingerprints;

type Entries = readonly GameEntry[];

/** Returns what to call with the registry of each hot update. */
export function followEdits(shell: Shell): (entries: Entries) => Promise<void> {
  const editor = new Editor(shell);
  editing.goOnFrom = (file, endsPause) => editor.goOn(file, endsPause);
  return (entries) => editor.takeCode(entries);
}

class Editor {
  private readonly shell: Shell;
  private readonly notice = new EditNotice();
  /** Those of the code that the match runs. */
  private fingerprints = BUILT_FINGERPRINTS;
  /** Its room has been opened anew, and the code for that is on its way. */
  private isMoving = false;
  /** An offline match's fault, and whether that is why it is paused. */
  private ownFault: string | undefined;
  private hasPaused = false;
  /** It closes with its match, and is opened again in the next. */
  private owesInspector = false;

  constructor(shell: Shell) {
    this.shell = shell;
    import.meta.hot?.on(DEV_EVENTS.ping, ({ fault }: DevPing) => this.takePing(fault));
    import.meta.hot?.on(DEV_EVENTS.moved, (moved: Moved) => this.takeMove(moved));
    onShortcut('F2', () => this.goOn(undefined, true));
    this.takePing(undefined);
  }

  async takeCode(entries: Entries): Promise<void> {
    const { shell, client, fingerprints, isMoving } = this;
    const gameId = client?.welcome?.gameId ?? '';
    const isChanged = fingerprintOf(fingerprints, gameId) !== fingerprintOf(BUILT_FINGERPRINTS, gameId);
    this.fingerprints = BUILT_FINGERPRINTS;
    this.isMoving = false;
    if (isChanged && client?.playback?.frame) editing.earlier = client.recording();
    if (client && isOffline() && (isChanged || this.ownFault)) await this.carryOffline(client, entries);
    else if (isMoving || (client && isChanged && !isOffline() && client.status !== 'playing'))
      this.reenter(entries);
    else shell.replaceGames(entries);
  }

  /** Without a file, the match starts afresh. */
  goOn(file: Uint8Array | undefined, endsPause: boolean, entries?: Entries): void {
    const { client } = this;
    if (!client) return;
    this.notice.tell('');
    if (!isOffline()) return import.meta.hot?.send(DEV_EVENTS.goOn, { file: file && [...file], endsPause });
    const sides = Array.from(client.playback?.names ?? [], (_, seat): Side =>
      seat === client.seat ? 'mine' : 'free',
    );
    this.ownFault = undefined;
    this.hasPaused = false;
    // Their marks bring the guests back to their seats.
    const save = file && withCompany(file, companyOf(client));
    this.reenter(entries, save && { ...uploadOf(save, sides, true), autosaveId: undefined });
  }

  private reenter(entries?: Entries, saved?: SavedStart): void {
    this.owesInspector ||= document.querySelector('.inspector') !== null;
    this.shell.reenter(entries, saved);
  }

  private reopenInspector(): void {
    const { screen } = this.shell;
    if (!this.owesInspector || screen.name !== 'match' || screen.match.session.status !== 'playing') return;
    this.owesInspector = false;
    void import('../inspect/toggle.ts').then(({ toggleInspector }) => toggleInspector(screen.match));
  }

  private get client(): PageClient | undefined {
    const { screen } = this.shell;
    return screen.name === 'match' ? screen.match.client : undefined;
  }

  /** The room that should wait for this tab. */
  private get roomCode(): string | undefined {
    const { client, shell } = this;
    const isOut = client?.status === 'stopped' && client.problem?.code !== 'RULES_THREW';
    if (isOut || isOffline() || !(client || shell.screen.name === 'loading')) return undefined;
    return client?.welcome?.roomCode ?? new URL(location.href).searchParams.get('room')?.toUpperCase();
  }

  private takePing(serverFault: string | undefined): void {
    const { client, roomCode } = this;
    const fault = serverFault ?? this.ownFault;
    import.meta.hot?.send(DEV_EVENTS.answer, { roomCode });
    this.notice.showFault(fault);
    this.reopenInspector();
    // It was loading as the rules were saved, and missed the update.
    if (client?.problem?.code === 'RULES_CHANGED' && !this.isMoving) location.reload();
    // The dev server holds its own rooms.
    if (!client || !isOffline() || this.hasPaused === (fault !== undefined) || (fault && client.isPaused))
      return;
    this.hasPaused = fault !== undefined;
    client.askPace(client.pace.speed, this.hasPaused);
  }

  private takeMove({ hasNewRules, lost }: Moved): void {
    // It would dial again with the old rules, and be refused.
    this.client?.connection.close();
    this.isMoving = hasNewRules;
    if (hasNewRules) this.notice.showCarried(lost);
    else this.reenter();
  }

  private async carryOffline({ playback, welcome }: PageClient, entries: Entries): Promise<void> {
    const entry = entries.find(({ game }) => game.id === welcome?.gameId);
    // A game's own page, such as an editor, starts its matches itself.
    if (!entry || !playback?.frame || new URL(location.href).searchParams.has('page'))
      return this.reenter(entries);
    try {
      const { game } = await clientGameOf(entry);
      // The view's copy, since a throw leaves half of a frame in the simulation.
      const save = saveAt(playback.match, playback.currentStore.snapshot());
      const { file, lost } = carryToEdit(playback.match.game, game, save, welcome?.choices ?? {});
      this.goOn(file, true, entries);
      this.notice.showCarried(lost);
    } catch (error) {
      this.ownFault = String(error);
    }
  }
}

function isOffline(): boolean {
  const { searchParams } = new URL(location.href);
  return searchParams.has('page') || /^(1|true)$/i.test(searchParams.get('offline') ?? '');
}
