import { checkFileSize, FileError } from '@lockstep-arena/shared/replay/container.ts';
import { decodeReplay } from '@lockstep-arena/shared/replay/replay-file.ts';
import { ReplayPlayer } from '@lockstep-arena/shared/replay/replay-player.ts';
import type { Game } from '@lockstep-arena/shared/rules/game.ts';
import { RulesError } from '@lockstep-arena/shared/rules/simulation.ts';
import { setText } from '../../view/dom.ts';
import { byId, onClick } from '../dom.ts';

/** Opens each replay that is picked or dropped. A bad file gets a message, and leaves the page as it was. */
export function acceptReplays(games: () => readonly Game[], watch: (player: ReplayPlayer) => void): void {
  const picker = byId<HTMLInputElement>('replay-file');

  async function open(file: File | undefined): Promise<void> {
    if (!file) return;
    const dialog = byId<HTMLDialogElement>('replay-error');
    dialog.close();
    try {
      checkFileSize(file.size);
      const bytes = await file
        .arrayBuffer()
        .catch(() => Promise.reject(new FileError('The file cannot be read.')));
      watch(new ReplayPlayer(decodeReplay(new Uint8Array(bytes), games())));
    } catch (error) {
      if (!(error instanceof FileError || error instanceof RulesError)) throw error;
      setText(byId('replay-error-text'), error.message);
      dialog.showModal();
    }
  }

  onClick(byId('open-replay'), () => picker.click());
  picker.addEventListener('change', () => {
    void open(picker.files?.[0]);
    // Otherwise picking the same file again would be no change.
    picker.value = '';
  });
  for (const type of ['dragover', 'drop'] as const) {
    window.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      if (type === 'drop') void open(event.dataTransfer.files[0]);
    });
  }
}
