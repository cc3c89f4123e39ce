// Continue: the saves in this browser, and how to go on from one. Downloaded when it is first asked for.
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { uploadOf } from '../../../../shared/src/saves/upload.ts';
import { FileError } from '../../../../shared/src/replay/container.ts';
import { summaryOf } from '../../../../shared/src/saves/summary.ts';
import { words } from '../../words/index.ts';
import type { GameLibrary } from '../loading/game-library.ts';
import { LoadFailure } from '../loading/load-failure.ts';
import { type Notice, NoticeBody } from '../notices/status-panel.tsx';
import { Button, Modal, useLifetime } from '../parts.tsx';
import { SaveList } from './list.tsx';
import type { SavedStart } from '../loading/prepare-match.ts';
import { type OpenedSave, openSave, refusalOf, sidesOf, usualSeat } from './opening.ts';
import './saves.css';
import { SidesForm } from './sides.tsx';
import { findSave } from '../match/save-store.ts';

interface Props {
  readonly library: GameLibrary;
  /** Opened in place of the list. */
  readonly file: Blob | undefined;
  onStart(link: URL, start: SavedStart): void;
  onLoadFailure(failure: LoadFailure, file: Blob): void;
  onClose(): void;
}

const waiting = (): { notice: Notice } => ({ notice: { text: words.loading(), progress: 'unknown' } });

export function SavesDialog({ library, file, onStart, onLoadFailure, onClose }: Props): JSX.Element {
  const [shown, setShown] = useState<{ notice?: Notice; save?: OpenedSave; autosaveId?: string }>(
    file ? waiting() : {},
  );
  const body = useRef<HTMLDivElement>(null);
  const { notice, save, autosaveId } = shown;

  async function open(blob: Blob, id?: string): Promise<void> {
    setShown(waiting());
    try {
      setShown({ save: await openSave(blob, library), autosaveId: id });
    } catch (error) {
      if (error instanceof FileError) setShown({ notice: refusalOf(error) });
      else if (!(error instanceof LoadFailure)) throw error;
      else if (body.current) onLoadFailure(error, blob);
    }
  }

  useLifetime(() => file && void open(file));
  // What had the focus has gone with the last step.
  useLayoutEffect(() => body.current?.focus(), [shown]);
  const isWaiting = notice?.progress !== undefined;
  return (
    <Modal id="saves" class="panel" aria-labelledby="saves-title" onCancel={onClose}>
      <h2 id="saves-title">{words.continue()}</h2>
      <div ref={body} id="saves-body" tabindex={-1}>
        <div class="notice" role="alert" hidden={!notice}>
          {notice && <NoticeBody {...notice} id="saves" />}
        </div>
        {save && <SidesForm {...{ save, library, autosaveId, onStart }} />}
        {!notice && !save && <SaveList library={library} onOpen={(blob, id) => void open(blob, id)} />}
      </div>
      <div class="row">
        {(notice || save) && !isWaiting && <Button onPress={() => setShown({})}>{words.allSaves()}</Button>}
        <Button onPress={onClose}>{words.close()}</Button>
      </div>
    </Modal>
  );
}

/** After a reload. Undefined if the autosave has gone, as when another tab has taken it up. */
export async function autosavedStart(autosaveId: string): Promise<SavedStart | undefined> {
  try {
    const file = (await findSave(autosaveId))?.file;
    if (!file) return undefined;
    const save = summaryOf(file);
    return { ...uploadOf(file, sidesOf(save, usualSeat(save)), true), autosaveId };
  } catch {
    // The list, which shows instead, says what is wrong.
    return undefined;
  }
}
