import { checkFileSize, FileError } from '../../../../shared/src/replay/container.ts';
import { RulesError } from '../../../../shared/src/rules/simulation.ts';
import { setText } from '../../dom.ts';
import { onFilePicked } from '../../files.ts';
import { byId, onClick } from '../controls.ts';
import type { FileOffer } from '../find-page.ts';
import type { GameEntry } from '../game-entry.ts';
import type { GameLibrary } from '../game-library.ts';
import { LoadFailure, loading, reloadIfReachable } from '../load-failure.ts';
import { type Notice, showProgress } from '../status-panel.ts';
import { whileWaiting } from '../while-waiting.ts';
import type { ShowReplay } from './viewer.ts';

/** Opens each replay that is picked or dropped. A bad file gets a message, and leaves the page as it was. */
export function acceptReplays(
  library: GameLibrary,
  watch: (showReplay: ShowReplay) => void,
  offerFor: (file: File) => Promise<FileOffer | undefined>,
): void {
  const picker = byId<HTMLInputElement>('replay-file');
  const dialog = byId<HTMLDialogElement>('replay-dialog');
  /** Aborted by the next file, or by closing the dialog. */
  let opening = new AbortController();

  async function open(file: Blob | undefined): Promise<void> {
    if (!file) return;
    opening.abort();
    opening = new AbortController();
    const { signal } = opening;
    const offer = file instanceof File ? await offerFor(file) : undefined;
    if (signal.aborted) return;
    if (offer) return showOffer(offer, signal);
    try {
      const showReplay = await prepare(file, library, signal);
      if (typeof showReplay === 'string') return showDialog(showReplay);
      dialog.close();
      watch(showReplay);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof FileError || error instanceof RulesError || error instanceof LoadFailure))
        throw error;
      if (!(error instanceof LoadFailure)) return showDialog(error.message);
      showDialog(`${error.message} (${error.cause.message})`, { retryLabel: error.retryLabel });
      onClick(byId('replay-retry'), () => void retry(file, signal), signal);
    }
  }

  function showOffer(offer: FileOffer, signal: AbortSignal): void {
    const accept = (): void => {
      dialog.close();
      offer.open();
    };
    showDialog(offer.text, { retryLabel: offer.label });
    onClick(byId('replay-retry'), accept, signal);
  }

  async function retry(file: Blob, signal: AbortSignal): Promise<void> {
    // The history carries the file over the reload.
    const state = await file.arrayBuffer().then(
      (replay) => ({ replay }),
      () => undefined,
    );
    if (!(await reloadIfReachable(signal, state)) && !signal.aborted) await open(file);
  }

  const carried: ArrayBuffer | undefined = history.state?.replay;
  if (carried) {
    history.replaceState(null, '');
    void open(new Blob([carried]));
  }
  dialog.addEventListener('cancel', () => opening.abort());
  onClick(byId('replay-close'), () => {
    opening.abort();
    dialog.close();
  });
  onClick(byId('open-replay'), () => picker.click());
  onFilePicked(picker, (file) => void open(file));
  for (const type of ['dragover', 'drop'] as const) {
    window.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      if (type === 'drop') void open(event.dataTransfer.files[0]);
    });
  }
}

function prepare(file: Blob, library: GameLibrary, signal: AbortSignal): Promise<ShowReplay | string> {
  checkFileSize(file.size);
  let entry: GameEntry | undefined;
  const work = loading('The replay viewer', import('./viewer.ts')).then(({ prepareReplay }) =>
    prepareReplay(file, library, (found) => (entry = found), signal),
  );
  const draw = (): void =>
    showDialog(`Loading ${entry?.title ?? 'the replay'}…`, {
      progress: (entry && library.progressOf(entry.game.id)) ?? 'unknown',
    });
  return whileWaiting(work, draw, signal);
}

/** Without `progress`, it is an error. */
function showDialog(
  text: string,
  { progress, retryLabel }: { progress?: Notice['progress']; retryLabel?: string } = {},
): void {
  const dialog = byId<HTMLDialogElement>('replay-dialog');
  dialog.toggleAttribute('data-problem', progress === undefined);
  setText(byId('replay-dialog-text'), text);
  showProgress(byId('replay-progress'), progress);
  byId('replay-retry').hidden = !retryLabel;
  setText(byId('replay-retry'), retryLabel ?? '');
  if (!dialog.open) dialog.showModal();
}
