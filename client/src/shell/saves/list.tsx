import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { clockText } from '../../clock-text.ts';
import { onFilePicked } from '../../files.ts';
import { currentLanguage, textOf } from '../../words/catalogue.ts';
import { words } from '../../words/index.ts';
import type { GameLibrary } from '../loading/game-library.ts';
import { Button, useLifetime } from '../parts.tsx';
import { downloadSave } from '../match/saving.ts';
import {
  deleteSave,
  listSaves,
  LONG_MATCH_MINUTES,
  SHORT_AUTOSAVES_KEPT,
  type StoredSave,
} from '../match/save-store.ts';

interface Props {
  readonly library: GameLibrary;
  onOpen(file: Blob, autosaveId?: string): void;
}

export function SaveList({ library, onOpen }: Props): JSX.Element {
  const [{ saves, note }, setFound] = useState({ saves: [] as StoredSave[], note: '' });
  const picker = useRef<HTMLInputElement>(null);

  async function refresh(change?: Promise<void>): Promise<void> {
    try {
      await change;
      const found = await listSaves();
      const ifEmpty = found.saves.length === 0 ? words.noSaves() : '';
      setFound({ ...found, note: found.newerCount > 0 ? words.someSavesNewer() : ifEmpty });
    } catch {
      setFound({ saves: [], note: words.storageBlocked() });
    }
  }

  function remove({ id }: StoredSave): void {
    document.getElementById('saves-body')?.focus();
    void refresh(deleteSave(id));
  }

  useLifetime(() => {
    onFilePicked(picker.current as HTMLInputElement, onOpen);
    void refresh();
  });
  return (
    <>
      <Button title={words.dropSave()} onPress={() => picker.current?.click()}>
        {words.openFile()}
      </Button>
      <input ref={picker} type="file" hidden />
      <p class="note" role="status">
        {note || null}
      </p>
      <ul hidden={saves.length === 0}>
        {saves.map((save) => (
          <Row key={save.id} {...{ save, library, onOpen }} onDelete={() => remove(save)} />
        ))}
      </ul>
      {saves.length > 0 && <small>{words.whatIsKept(SHORT_AUTOSAVES_KEPT, LONG_MATCH_MINUTES)}</small>}
    </>
  );
}

function Row({
  save,
  library,
  onOpen,
  onDelete,
}: Props & { save: StoredSave; onDelete(): void }): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  const { id, gameId, savedAtMs, playedSeconds, isAutosave, picture, file } = save;
  const date = new Date(savedAtMs).toLocaleString(currentLanguage(), {
    dateStyle: 'medium',
    timeStyle: 'short',
  });
  return (
    <li>
      <Button
        id={`save-${id}`}
        class="save"
        onPress={() => onOpen(new Blob([file.slice()]), isAutosave ? id : undefined)}
      >
        <img src={picture} alt="" />
        <b>{textOf(library.find(gameId)?.title ?? gameId)}</b>
        <span>{date}</span>
        <span>{(isAutosave ? words.autosavedAfter : words.savedAfter)(clockText(playedSeconds))}</span>
      </Button>
      <Button aria-describedby={`save-${id}`} onPress={() => downloadSave(save)}>
        {words.download()}
      </Button>
      <button
        aria-describedby={`save-${id}`}
        onClick={() => (isAsking ? onDelete() : setAsking(true))}
        onBlur={() => setAsking(false)}
      >
        {isAsking ? words.sure(words.delete()) : words.delete()}
      </button>
    </li>
  );
}
