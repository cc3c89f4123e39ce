// What the editor's parts share: the draft, the tool in hand, and where the work is saved.
import { unlessItFails } from '@lockstep-arena/client';
import { mapOfFile } from '@lockstep-arena/shared/games/arena/maps/file.ts';
import type { ArenaMap, PieceKind } from '@lockstep-arena/shared/games/arena/maps/pieces.ts';
import { SYMMETRIES, type Symmetry } from '@lockstep-arena/shared/games/arena/maps/symmetry.ts';
import {
  deleteMap,
  newMapId,
  restoreMap,
  type SavedMap,
  savedMap,
  saveMap,
  storedFile,
  unsavedIds,
} from '../maps/shelf.ts';
import { writeMap } from '../maps/write.ts';
import { Draft } from './draft.ts';
import { type Problem, problemsOf } from './problems.ts';
import { drawn, pieceAt, type Point } from './shapes.ts';
import { words } from './words.ts';

export type Tool = 'select' | 'erase' | PieceKind;

const PLACE_KEY = 'lockstep.arena.editor';
/** The tab's own place comes first, so that a reload does not open another tab's map. */
const PLACE_AREAS = [() => sessionStorage, () => localStorage];

/** It can be played as it is. */
export function newMap(): ArenaMap {
  return mapOfFile({
    name: words.myMap(),
    halfSize: 24,
    symmetry: 'quarter',
    pieces: [{ kind: 'spawn', x: 18, z: 18 }],
  });
}

export class Editor {
  readonly draft = new Draft(newMap());
  tool: Tool = 'platform';
  /** Where the keys act, once one has been used. */
  cursor: Point | undefined;
  problems: readonly Problem[] = [];
  mapId = newMapId();
  private message = '';
  /** What storage held for this map when this tab last looked. */
  private knownFile: string | undefined;
  /** The maps deleted since the last edit, which Undo brings back. */
  private deletes: (SavedMap & { wasOpen: boolean })[] = [];
  /** The last map that was checked, and saved if it had changed. */
  private settled: ArenaMap | undefined;
  private readonly painters: (() => void)[] = [];

  /** Goes on with the map that was open last. */
  constructor() {
    const [place] = PLACE_AREAS.map((area) =>
      unlessItFails(() => JSON.parse(area().getItem(PLACE_KEY) ?? '')),
    ).filter((each) => each?.version === 1);
    const map = place && savedMap(place.mapId);
    this.draft.onChange = () => this.takeChange();
    if (map)
      this.open(
        { id: place.mapId, map },
        SYMMETRIES.find((each) => each === place.symmetry),
      );
    else this.open({ id: this.mapId, map: newMap() });
  }

  /** What the player needs to be told now, or empty. */
  get notice(): string {
    const fault = this.problems.find(({ isFatal }) => isFatal)?.text ?? '';
    return (
      this.message || this.draft.refusal || (unsavedIds().includes(this.mapId) ? words.notSaving() : fault)
    );
  }

  get canUndo(): boolean {
    return this.deletes.length > 0 || this.draft.canUndo;
  }

  /** A map that is not on the shelf gets there with its first change. */
  open({ id, map }: SavedMap, symmetry?: Symmetry): void {
    this.mapId = id;
    this.knownFile = storedFile(id);
    this.settled = undefined;
    // Another tab may have changed it since it was listed.
    this.draft.open(savedMap(id) ?? map, symmetry);
    this.savePlace();
  }

  /** Call when storage has changed. What another tab has made of this map becomes a step of its history. */
  followOtherTabs(): void {
    const { mapId, draft } = this;
    const file = storedFile(mapId);
    if (file === this.knownFile || draft.isDragging || unsavedIds().includes(mapId)) return;
    const map = savedMap(mapId);
    if (!map) return;
    this.knownFile = file;
    if (writeMap(map) === writeMap(draft.map)) return;
    this.settled = undefined;
    draft.replace(map);
  }

  delete({ id, map }: SavedMap): void {
    const deleted = { id, map: savedMap(id) ?? map, wasOpen: id === this.mapId };
    deleteMap(deleted);
    if (deleted.wasOpen) this.open({ id: newMapId(), map: newMap() });
    this.deletes.push(deleted);
    this.say(words.isDeleted(map.name));
  }

  restore(saved: SavedMap): SavedMap {
    const deleted = this.deletes.find(({ id }) => id === saved.id);
    const restored = restoreMap(deleted ?? saved);
    this.deletes = this.deletes.filter((each) => each !== deleted);
    if (deleted?.wasOpen) this.open(restored);
    this.say(words.isBack(saved.map.name));
    return restored;
  }

  /** Returns whether there was a delete to undo. */
  undoDelete(): boolean {
    const deleted = this.deletes.at(-1);
    if (deleted) this.restore(deleted);
    return deleted !== undefined;
  }

  undo(): void {
    if (!this.undoDelete()) this.draft.undo();
  }

  setSymmetry(symmetry: Symmetry): void {
    this.draft.symmetry = symmetry;
    this.savePlace();
    this.paint();
  }

  setTool(tool: Tool): void {
    this.tool = tool;
    this.draft.select(tool === 'select' ? this.draft.selected : undefined);
  }

  /** A click, a tap or Enter. */
  useToolAt(point: Point, slack: number): void {
    const { draft, tool } = this;
    const piece = pieceAt(draft.map, point, slack);
    if (tool === 'select') draft.select(piece);
    else if (tool !== 'erase') draft.edit(undefined, drawn(tool, draft.map, point));
    else if (piece) draft.edit(piece, undefined);
  }

  /** It shows until the next change. */
  say(message: string): void {
    this.message = message;
    this.paint();
  }

  onPaint(painter: () => void): void {
    this.painters.push(painter);
    painter();
  }

  paint(): void {
    for (const painter of this.painters) painter();
  }

  private takeChange(): void {
    const { map, isDragging } = this.draft;
    const { settled } = this;
    this.message = '';
    if (!isDragging && map !== settled) {
      if (settled) this.save(map, settled);
      if (map.pieces !== settled?.pieces || map.halfSize !== settled.halfSize)
        this.problems = problemsOf(map);
      this.settled = map;
    }
    this.paint();
  }

  /** Never writes over work that this tab has not seen, as when it slept while another tab edited. */
  private save(map: ArenaMap, before: ArenaMap): void {
    const file = storedFile(this.mapId);
    if (file !== undefined && file !== this.knownFile && file !== writeMap(before)) {
      this.mapId = newMapId();
      this.message = words.savedAsCopy();
    }
    saveMap({ id: this.mapId, map });
    this.knownFile = storedFile(this.mapId);
    this.deletes = [];
    this.savePlace();
  }

  private savePlace(): void {
    const place = JSON.stringify({ version: 1, mapId: this.mapId, symmetry: this.draft.symmetry });
    for (const area of PLACE_AREAS) unlessItFails(() => area().setItem(PLACE_KEY, place));
  }
}
