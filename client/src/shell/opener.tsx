import { type JSX, render } from 'preact';
import { checkFileSize, FileError } from '../../../shared/src/replay/container.ts';
import { RulesError } from '../../../shared/src/rules/simulation.ts';
import { onFilePicked } from '../files.ts';
import { textOf } from '../words/catalogue.ts';
import { words } from '../words/index.ts';
import type { GameEntry } from './loading/game-entry.ts';
import type { GameLibrary } from './loading/game-library.ts';
import { LoadFailure, loading, reloadIfReachable } from './loading/load-failure.ts';
import type { ShowReplay } from './match/match-screen.ts';
import { type Notice, NoticeBody, whileWaiting } from './notices/status-panel.tsx';
import { Modal, slot } from './parts.tsx';
import { offers, offersSaves } from './portal.ts';
import type { SavedStart } from './loading/prepare-match.ts';

/** Said again here, since the code that reads saves is downloaded only for one. */
const SAVE_SIGNATURE = 'LOCKSAVE';

interface Options {
  readonly library: GameLibrary;
  watch(showReplay: ShowReplay): void;
  resume(link: URL, saved: SavedStart): void;
  offerFor(file: File): Promise<Notice | undefined>;
}

export function loadSavesDialog(): Promise<typeof import('./saves/dialog.tsx')> {
  return loading(words.theSaves, import('./saves/dialog.tsx'));
}

/**
 * Opens each replay or save that is picked or dropped. A bad file gets a message, and leaves the page as it was.
 * Returns what shows the browser's own saves.
 */
export function acceptFiles({ library, watch, resume, offerFor }: Options): () => void {
  /** Aborted by the next file, or by closing the dialog. */
  let opening = new AbortController();
  const show = (notice: Notice): void => render(<Dialog notice={notice} onClose={close} />, slot('dialog'));

  function close(): void {
    opening.abort();
    render(null, slot('dialog'));
  }

  /** Without a file, the list of saves. */
  async function open(file: Blob | undefined): Promise<void> {
    opening.abort();
    opening = new AbortController();
    const { signal } = opening;
    try {
      if (!file || (offersSaves() && (await isForSaves(file)))) return await showSaves(file, signal);
      const found = (file instanceof File && (await offerFor(file))) || (await prepare(file, signal));
      if (signal.aborted) return;
      if (typeof found !== 'function') return show(found);
      close();
      watch(found);
    } catch (error) {
      if (signal.aborted) return;
      if (error instanceof LoadFailure) offerRetry(error, file);
      else if (error instanceof FileError || error instanceof RulesError)
        show({ text: words.notOpened(), detail: error.message });
      else throw error;
    }
  }

  async function showSaves(file: Blob | undefined, signal: AbortSignal): Promise<void> {
    const draw = (): void => show({ text: words.loading(), progress: 'unknown' });
    const { SavesDialog } = await whileWaiting(loadSavesDialog(), draw, signal);
    const onStart: Options['resume'] = (link, saved) => {
      close();
      resume(link, saved);
    };
    if (signal.aborted) return;
    render(null, slot('dialog'));
    render(
      <SavesDialog {...{ library, file, onStart }} onLoadFailure={offerRetry} onClose={close} />,
      slot('dialog'),
    );
  }

  function offerRetry(failure: LoadFailure, file: Blob | undefined): void {
    const actions = { [failure.retryLabel]: () => void retry(file) };
    show({ text: failure.message, detail: failure.cause.message, actions });
  }

  function prepare(file: Blob, signal: AbortSignal): Promise<ShowReplay | Notice> {
    signal.throwIfAborted();
    checkFileSize(file.size);
    let entry: GameEntry | undefined;
    const work = loading(words.theViewer, import('./replay/viewer.tsx')).then(({ prepareReplay }) =>
      prepareReplay(
        file,
        library,
        {
          onGame: (found) => (entry = found),
          onSave: (save) => (save instanceof Blob ? void open(save) : show(save)),
        },
        signal,
      ),
    );
    const draw = (): void =>
      show({
        text: words.loadingThis(textOf(entry?.title ?? words.theReplay)),
        progress: (entry && library.progressOf(entry.game.id)) ?? 'unknown',
      });
    return whileWaiting(work, draw, signal);
  }

  async function retry(file: Blob | undefined): Promise<void> {
    const { signal } = (opening = new AbortController());
    // The history carries the file over the reload.
    const state = await file?.arrayBuffer().then(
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
  onFilePicked(slot('replay-file') as HTMLInputElement, (file) => void open(file));
  for (const type of offers('replay') || offersSaves() ? (['dragover', 'drop'] as const) : []) {
    window.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      if (type === 'drop' && event.dataTransfer.files[0]) void open(event.dataTransfer.files[0]);
    });
  }
  return () => void open(undefined);
}

/** A save that is damaged from its first byte still has its name. Where replays are not offered, any file is taken for one. */
async function isForSaves(file: Blob): Promise<boolean> {
  if (!offers('replay') || (file instanceof File && /\.save$/i.test(file.name))) return true;
  return (
    (await file
      .slice(0, SAVE_SIGNATURE.length)
      .text()
      .catch(() => '')) === SAVE_SIGNATURE
  );
}

/** Each of its buttons closes it. */
function Dialog({ notice, onClose }: { notice: Notice; onClose(): void }): JSX.Element {
  const actions = Object.entries({ ...notice.actions, [words.close()]: () => {} }).map(([label, action]) => [
    label,
    () => {
      onClose();
      action();
    },
  ]);
  return (
    <Modal
      class="panel notice"
      aria-labelledby="dialog-text"
      data-problem={notice.progress === undefined ? '' : undefined}
      onCancel={onClose}
    >
      <NoticeBody {...notice} id="dialog" actions={Object.fromEntries(actions)} />
    </Modal>
  );
}
