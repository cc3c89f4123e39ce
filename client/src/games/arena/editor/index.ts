// The map editor's page. docs/maps.md describes it.
import { element, type GamePage, limitLength, setText } from '@lockstep-arena/client';
import { type ArenaMap, MAX_NAME_LENGTH } from '@lockstep-arena/shared/games/arena/maps/pieces.ts';
// With the whole view imported, the build keeps that in one script, which is smaller than its parts would be.
import '../view.ts';
import { fileChooser } from '../maps/choose-file.ts';
import { MapError } from '../maps/json.ts';
import { mapOfLink } from '../maps/link.ts';
import { readMapFile } from '../maps/read.ts';
import { fittedName } from '../maps/schema.ts';
import { shelve, unsavedIds } from '../maps/shelf.ts';
import { Board } from './board.ts';
import { button } from './controls.ts';
import { showDialog, showSharing } from './dialogs.ts';
import './editor.css';
import { Editor } from './editor.ts';
import { obeyKey, ZOOM_STEP } from './keys.ts';
import { showMaps } from './maps-dialog.ts';
import { playControls } from './playing.ts';
import { listenToPointers } from './pointers.ts';
import { previewOf } from './preview.ts';
import { sidePanel } from './side.tsx';
import { toolRail } from './tools.ts';
import { words } from './words.ts';

export function showPage(page: GamePage): void {
  const { root, signal } = page;
  const editor = new Editor();
  const board = new Board(editor, signal);

  /** A map that is refused leaves the open one as it was. */
  async function open(what: string, reading: Promise<ArenaMap | undefined>): Promise<void> {
    try {
      const map = await reading;
      if (map) editor.open(shelve(map));
    } catch (error) {
      if (!(error instanceof MapError)) throw error;
      if (!signal.aborted) showDialog(root, words.notOpened(), element('p', '', `${what}${error.message}`));
    }
  }

  const openFile = (file: File): void => void open(`${file.name}: `, readMapFile(file, 'draft'));
  const chooser = fileChooser(openFile);
  const header = element(
    'header',
    'editor-bar',
    element('h1', 'unseen', document.title),
    button('‹', page.toMenu, words.mainMenu()),
    nameField(editor),
    button(words.maps(), () => showMaps(editor, root, () => chooser.click())),
    button(words.share(), () => void showSharing(editor, root)),
    element('div', 'editor-play', ...playControls(editor, page, () => board.root.focus())),
  );
  root.classList.add('editor');
  const side = sidePanel(editor, board, previewOf(editor, signal));
  root.append(header, toolRail(editor), stageOf(editor, board), side, chooser);
  board.root.focus();
  listenToPointers(editor, board);
  keepWork(editor, page);
  window.addEventListener(
    'keydown',
    (event) => {
      if (!root.hidden && obeyKey(editor, board, event)) event.preventDefault();
    },
    { signal },
  );
  root.addEventListener('drop', (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    // Otherwise the kit would take it for a replay.
    event.stopPropagation();
    openFile(file);
  });

  const link = new URL(location.href);
  // A reload goes on with the work, and not with the link's map.
  history.replaceState(history.state, '', link.pathname + link.search);
  void open('', mapOfLink(link));
  if (page.file) openFile(page.file);
}

function keepWork(editor: Editor, { root, signal }: GamePage): void {
  // A number takes effect when its field is left, which leaving the page does not do.
  let typedIn: EventTarget | null = null;
  const takeTyped = (): void => void typedIn?.dispatchEvent(new Event('change'));
  root.addEventListener('input', ({ target }) => (typedIn = target));
  root.addEventListener('change', () => (typedIn = null));
  signal.addEventListener('abort', takeTyped);
  // A page that the browser has kept for Back hears of no change meanwhile.
  for (const type of ['storage', 'pageshow'])
    window.addEventListener(type, () => editor.followOtherTabs(), { signal });
  window.addEventListener('pagehide', takeTyped, { signal });
  window.addEventListener('beforeunload', (event) => unsavedIds().length > 0 && event.preventDefault(), {
    signal,
  });
}

/** It saves each letter, and one Undo takes back all that was typed. */
function nameField(editor: Editor): HTMLElement {
  const { draft } = editor;
  const field = Object.assign(element('input'), { type: 'text', dir: 'auto' });
  let typedMap: ArenaMap | undefined;
  field.ariaLabel = words.mapName();
  limitLength(field, MAX_NAME_LENGTH);
  field.addEventListener('input', () => {
    const before = draft.map;
    draft.change({ name: fittedName(field.value) }, before === typedMap);
    if (draft.map !== before) typedMap = draft.map;
  });
  field.addEventListener('blur', () => {
    typedMap = undefined;
    field.value = draft.map.name;
  });
  field.addEventListener('keydown', ({ key }) => key === 'Enter' && field.blur());
  editor.onPaint(() => {
    // Otherwise a space would be tidied away before the next word.
    const isBeingTyped = field === document.activeElement && fittedName(field.value) === draft.map.name;
    if (!isBeingTyped) field.value = draft.map.name;
  });
  return field;
}

/** The board, with its buttons and a line of advice. */
function stageOf(editor: Editor, board: Board): HTMLElement {
  const { draft } = editor;
  const [undo, redo] = [
    button('↶', () => editor.undo(), words.undo()),
    button('↷', () => draft.redo(), words.redo()),
  ];
  const zoom = [
    button('−', () => board.zoomBy(1 / ZOOM_STEP), words.zoomOut()),
    button('+', () => board.zoomBy(ZOOM_STEP), words.zoomIn()),
  ];
  const advice = element('p');
  advice.role = 'status';
  editor.onPaint(() => {
    undo.ariaDisabled = String(!editor.canUndo);
    redo.ariaDisabled = String(!draft.canRedo);
    advice.classList.toggle('is-notice', editor.notice !== '');
    setText(advice, editor.notice || words[`${editor.tool}Hint`]());
  });
  return element('div', 'editor-stage', board.root, element('footer', '', undo, redo, advice, ...zoom));
}
