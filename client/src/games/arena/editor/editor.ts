// What the editor's parts share: the draft, the tool in hand, and where the work is saved.
import { mapOfFile } from '@lockstep-arena/shared/games/arena/maps/file.ts';
import type { ArenaMap, PieceKind } from '@lockstep-arena/shared/games/arena/maps/pieces.ts';
import { SYMMETRIES, type Symmetry } from '@lockstep-arena/shared/games/arena/maps/symmetry.ts';
import { newMapId, type SavedMap, savedMap, saveMap, unlessItFails } from '../maps/shelf.ts';
import { Draft } from './draft.ts';
import { type Problem, problemsOf } from './problems.ts';
import { drawn, pieceAt, type Point } from './shapes.ts';

export type Tool = 'select' | 'erase' | PieceKind;

const PLACE_KEY = 'lockstep.arena.editor';
const NOT_SAVED = 'This browser is not saving your work. Download it under Share before you leave.';

/** It can be played as it is. */
export const NEW_MAP = mapOfFile({
  name: 'My map',
  halfSize: 24,
  symmetry: 'quarter',
  pieces: [{ kind: 'spawn', x: 18, z: 18 }],
});

export class Editor {
  readonly draft = new Draft(NEW_MAP);
  tool: Tool = 'platform';
  /** Where the keys act, once one has been used. */
  cursor: Point | undefined;
  problems: readonly Problem[] = [];
  mapId = newMapId();
  private message = '';
  private isSaved = true;
  /** The last map that was checked, and saved if it had changed. */
  private settled: ArenaMap | undefined;
  private readonly painters: (() => void)[] = [];

  /** Goes on with the map that was open last. */
  constructor() {
    const place = unlessItFails(() => JSON.parse(localStorage.getItem(PLACE_KEY) ?? ''));
    const map = place?.version === 1 ? savedMap(place.mapId) : undefined;
    this.draft.onChange = () => this.takeChange();
    if (map)
      this.open(
        { id: place.mapId, map },
        SYMMETRIES.find((each) => each === place.symmetry),
      );
    else this.open({ id: this.mapId, map: NEW_MAP });
  }

  /** What the player needs to be told now, or empty. */
  get notice(): string {
    const fault = this.problems.find(({ isFatal }) => isFatal)?.text ?? '';
    return this.message || this.draft.refusal || (this.isSaved ? fault : NOT_SAVED);
  }

  /** A map that is not on the shelf gets there with its first change. */
  open({ id, map }: SavedMap, symmetry?: Symmetry): void {
    this.mapId = id;
    this.settled = undefined;
    this.draft.open(map, symmetry);
    this.savePlace();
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
    this.message = '';
    if (!isDragging && map !== this.settled) {
      if (this.settled) this.isSaved = saveMap({ id: this.mapId, map });
      this.settled = map;
      this.problems = problemsOf(map);
    }
    this.paint();
  }

  private savePlace(): void {
    const place = { version: 1, mapId: this.mapId, symmetry: this.draft.symmetry };
    unlessItFails(() => localStorage.setItem(PLACE_KEY, JSON.stringify(place)));
  }
}
