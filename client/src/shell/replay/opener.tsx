import { type JSX, render } from 'preact';
import { useRef } from 'preact/hooks';
import { checkFileSize, FileError } from '../../../../shared/src/replay/container.ts';
import { RulesError } from '../../../../shared/src/rules/simulation.ts';
import { onFilePicked } from '../../files.ts';
import { textOf } from '../../words/catalogue.ts';
import { words } from '../../words/index.ts';
import type { GameEntry } from '../loading/game-entry.ts';
import type { GameLibrary } from '../loading/game-library.ts';
import { LoadFailure, loading, reloadIfReachable } from '../loading/load-failure.ts';
import type { ShowReplay } from '../match/match-screen.ts';
import { type Notice, NoticeBody, whileWaiting } from '../notices/status-panel.tsx';
import { slot, useLifetime } from '../parts.tsx';

/** Opens each replay that is picked or dropped. A bad file gets a message, and leaves the page as it was. */
export function acceptReplays(
  library: GameLibrary,
  watch: (showReplay: ShowReplay) => void,
  offerFor: (file: File) => Promise<Notice | undefined>,
): void {
  /** Aborted by the next file, or by closing the dialog. */
  let opening = new AbortController();
  const show = (notice: Notice): void => render(<Dialog notice={notice} onClose={close} />, slot('dialog'));

  function close(): void {
    opening.abort();
    render(null, slot('dialog'));
  }

  async function open(file: Blob | undefined): Promise<void> {
    if (!file) return;
    opening.abort();
    opening = new AbortController();
    const { signal } = opening;
    try {
      const found = (file instanceof File && (await offerFor(file))) || (await prepare(file, signal));
      if (signal.aborted) return;
      if (typeof found !== 'function') return show(found);
      close();
      watch(found);
    } catch (error) {
      if (signal.aborted) return;
      if (error instanceof LoadFailure) {
        const actions = { [error.retryLabel]: () => void retry(file) };
        show({ text: error.message, detail: error.cause.message, actions });
      } else if (error instanceof FileError || error instanceof RulesError) {
        show({ text: words.notOpened(), detail: error.message });
      } else throw error;
    }
  }

  function prepare(file: Blob, signal: AbortSignal): Promise<ShowReplay | Notice> {
    signal.throwIfAborted();
    checkFileSize(file.size);
    let entry: GameEntry | undefined;
    const work = loading(words.theViewer, import('./viewer.tsx')).then(({ prepareReplay }) =>
      prepareReplay(file, library, (found) => (entry = found), signal),
    );
    const draw = (): void =>
      show({
        text: words.loadingThis(textOf(entry?.title ?? words.theReplay)),
        progress: (entry && library.progressOf(entry.game.id)) ?? 'unknown',
      });
    return whileWaiting(work, draw, signal);
  }

  async function retry(file: Blob): Promise<void> {
    const { signal } = (opening = new AbortController());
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
  onFilePicked(slot('replay-file') as HTMLInputElement, (file) => void open(file));
  for (const type of ['dragover', 'drop'] as const) {
    window.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      if (type === 'drop') void open(event.dataTransfer.files[0]);
    });
  }
}

/** Each of its buttons closes it. */
function Dialog({ notice, onClose }: { notice: Notice; onClose(): void }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLifetime((signal) => {
    const { current } = dialog;
    current?.showModal();
    // That gives the focus back to whatever had it.
    signal.addEventListener('abort', () => current?.close());
  });
  const actions = Object.entries({ ...notice.actions, [words.close()]: () => {} }).map(([label, action]) => [
    label,
    () => {
      onClose();
      action();
    },
  ]);
  return (
    <dialog
      ref={dialog}
      class="panel notice"
      aria-labelledby="dialog-text"
      data-problem={notice.progress === undefined ? '' : undefined}
      onCancel={onClose}
    >
      <NoticeBody {...notice} id="dialog" actions={Object.fromEntries(actions)} />
    </dialog>
  );
}
