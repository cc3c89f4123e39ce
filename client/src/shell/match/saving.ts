// Saves a live match. It is fetched once a match has begun: one is most worth saving when the site has gone.
import type { Client } from '../../../../shared/src/lockstep/client.ts';
import { companyOf } from '../../../../shared/src/saves/company.ts';
import { encodeSave } from '../../../../shared/src/saves/save-file.ts';
import { saveFile, timedName } from '../../files.ts';
import { words } from '../../words/index.ts';
import type { Visit } from '../link.ts';
import type { Overlay } from './overlay.ts';
import type { SavedStart } from '../loading/prepare-match.ts';
import {
  dropOldAutosaves,
  findSave,
  newSaveId,
  RECORD_VERSION,
  type StoredSave,
  storeSave,
} from './save-store.ts';

export { saveDesyncReport, saveReplay } from './save-file.ts';
export { savedPart } from './saved-part.ts';

const AUTOSAVE_MS = 20_000;
const PICTURE = { width: 192, height: 108, quality: 0.7 };

/** What to tell the player, and the way to the file if there is one. */
export interface Outcome {
  readonly note: string;
  readonly download?: () => void;
}

export async function saveMatch(client: Client, overlay: Overlay): Promise<Outcome> {
  const save = takeSave(client, overlay, { id: newSaveId(), isAutosave: false });
  if (typeof save === 'string') return { note: save };
  // Otherwise a browser that is short of space may clear the site's storage.
  void navigator.storage?.persist?.().catch(() => {});
  const note = await storeSave(save).then(words.savedInBrowser, (error) => words.notStored(causeOf(error)));
  return { note, download: () => downloadSave(save) };
}

export function downloadSave({ gameId, savedAtMs, file }: StoredSave): void {
  saveFile(timedName(gameId, 'save', savedAtMs), file.slice());
}

/**
 * Keeps an offline match's autosave, and returns what to call as the player leaves. Each sitting writes a record of
 * its own, so no tab writes over another's. Its first write takes the place of the autosave that it goes on from.
 */
export function keepAutosave(client: Client, overlay: Overlay, from: SavedStart | undefined): () => void {
  const { signal } = overlay;
  const id = newSaveId();
  let storedFrame: number | undefined;
  let hasWarned = false;

  async function write(): Promise<void> {
    const frame = client.playback?.frame;
    if (client.seat === undefined || !frame || frame === storedFrame) return;
    const save = takeSave(client, overlay, { id, isAutosave: true });
    if (typeof save === 'string') return warn(save);
    try {
      const isFirst = storedFrame === undefined;
      await storeSave(save, isFirst ? from?.autosaveId : undefined);
      storedFrame = frame;
      if (isFirst) await dropOldAutosaves(save.gameId);
    } catch (error) {
      warn(words.notAutosaved(causeOf(error)));
    }
  }

  function warn(text: string): void {
    if (!hasWarned) overlay.toast(text);
    hasWarned = true;
  }

  async function writeForReload(): Promise<void> {
    await write();
    // In dev an edit reloads the page, and should be seen from the start of a match.
    if (storedFrame && !signal.aborted && (from || !import.meta.env.DEV))
      history.replaceState({ autosaveId: id } satisfies Visit, '');
  }

  // A page that is closing has no time to open the database.
  findSave(id).catch(() => {});
  const timer = setInterval(
    () => (signal.aborted ? clearInterval(timer) : void writeForReload()),
    AUTOSAVE_MS,
  );
  const stopWaiting = client.events.on('frames', () => {
    if (client.status !== 'playing') return;
    stopWaiting();
    if (from) void writeForReload();
  });
  document.addEventListener('visibilitychange', () => document.hidden && void write(), { signal });
  window.addEventListener('pagehide', () => void write(), { signal });
  return () => void write();
}

/** Gives the reason if it cannot. */
function takeSave(
  client: Client,
  { view }: Overlay,
  label: Pick<StoredSave, 'id' | 'isAutosave'>,
): StoredSave | string {
  const simulation = client.playback?.simulation;
  if (!simulation?.frame) return words.nothingToSave();
  // Rules that throw leave half of a frame behind.
  if (client.isDiverged || client.problem?.code === 'RULES_THREW') return words.unfitToSave();
  const { id: gameId, framesPerSecond } = simulation.match.game;
  try {
    return {
      ...label,
      version: RECORD_VERSION,
      gameId,
      savedAtMs: Date.now(),
      playedSeconds: simulation.frame / framesPerSecond,
      picture: pictureOf(view?.paint()),
      file: encodeSave(simulation, companyOf(client)),
    };
  } catch (error) {
    return words.notSaved(error instanceof Error ? error.message : String(error));
  }
}

/** The middle of the canvas. */
function pictureOf(canvas: HTMLCanvasElement | undefined): string | undefined {
  const { width, height, quality } = PICTURE;
  const pen = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d');
  if (!canvas || !pen) return undefined;
  const scale = Math.max(width / canvas.width, height / canvas.height);
  const [across, down] = [canvas.width * scale, canvas.height * scale];
  pen.imageSmoothingQuality = 'high';
  pen.drawImage(canvas, (width - across) / 2, (height - down) / 2, across, down);
  return pen.canvas.toDataURL('image/jpeg', quality);
}

function causeOf(error: unknown): string {
  return Object(error).name === 'QuotaExceededError' ? words.storageFull() : words.storageBlocked();
}
