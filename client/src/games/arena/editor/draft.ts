// The map being edited, with its history. It knows nothing of the page.
import {
  type ArenaMap,
  type Group,
  isSamePiece,
  MOST,
  type Piece,
  piecesIn,
} from '@lockstep-arena/shared/games/arena/maps/pieces.ts';
import { type Symmetry, withTwins } from '@lockstep-arena/shared/games/arena/maps/symmetry.ts';
import { faultText } from '../maps/faults.ts';
import { symmetryOf } from '../maps/write.ts';
import { centred } from './shapes.ts';

const MAX_UNDO_STEPS = 500;

interface Version {
  readonly map: ArenaMap;
  readonly selected?: Piece;
}

export class Draft {
  symmetry: Symmetry = 'none';
  /** Why the last edit was not made, or empty. */
  refusal = '';
  /** Called after any change, also in the middle of a drag. */
  onChange = (): void => {};
  private kept: Version;
  /** What a drag would make of `kept`, were it to end now. */
  private tried: Version | undefined;
  private past: Version[] = [];
  private future: Version[] = [];

  constructor(map: ArenaMap) {
    this.kept = { map };
    this.open(map);
  }

  get map(): ArenaMap {
    return (this.tried ?? this.kept).map;
  }

  get selected(): Piece | undefined {
    return (this.tried ?? this.kept).selected;
  }

  get isDragging(): boolean {
    return this.tried !== undefined;
  }

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** Starts on another map, with no history. */
  open(map: ArenaMap, symmetry = symmetryOf(map)): void {
    this.symmetry = symmetry;
    this.past = [];
    this.future = [];
    this.settle({ map });
  }

  select(selected: Piece | undefined): void {
    this.settle({ map: this.kept.map, selected });
  }

  /** Adds, replaces or removes a piece, along with its twins, as one step of the history. */
  edit(old: Piece | undefined, piece: Piece | undefined): void {
    this.tryEdit(old, piece);
    this.keep();
  }

  /** Shows an edit in place of the last one tried, until `keep` or `drop`. */
  tryEdit(old: Piece | undefined, piece: Piece | undefined): void {
    const { map } = this.kept;
    const twins = old ? this.twinsOf(old) : [];
    const symmetry = old ? this.symmetryFor(old) : this.symmetry;
    const added = piece ? withTwins(centred(piece, old, symmetry), symmetry) : [];
    const removed = symmetry === 'none' ? [old] : twins;
    const next = { ...map, pieces: [...map.pieces.filter((each) => !removed.includes(each)), ...added] };
    const group = (Object.keys(MOST) as Group[]).find((each) => piecesIn(next, each).length > MOST[each]);
    const isNoChange =
      added.length > 0 &&
      (old ? isSamePiece(old, added[0]) : map.pieces.some((each) => isSamePiece(each, added[0])));
    this.refusal = group ? faultText({ cause: 'tooMany', group }) : '';
    this.tried = group || isNoChange ? this.kept : { map: next, selected: added[0] };
    this.onChange();
  }

  /** A piece that was placed without twins stays without. */
  symmetryFor(piece: Piece): Symmetry {
    return this.twinsOf(piece).length < withTwins(piece, this.symmetry).length ? 'none' : this.symmetry;
  }

  /** With `isSameStep`, it is undone together with the change before it, as the letters of a name are. */
  change(changes: Partial<Omit<ArenaMap, 'pieces'>>, isSameStep = false): void {
    const { kept } = this;
    const map = { ...kept.map, ...changes };
    if (map.name === kept.map.name && map.halfSize === kept.map.halfSize) return this.drop();
    this.tried = { ...kept, map };
    if (isSameStep) this.settle(this.tried);
    else this.keep();
  }

  /** Puts another version of the map in its place, as one step of the history. */
  replace(map: ArenaMap): void {
    this.tried = { map };
    this.keep();
  }

  keep(): void {
    const { tried = this.kept, kept, refusal } = this;
    if (tried.map !== kept.map) {
      this.past = [...this.past.slice(1 - MAX_UNDO_STEPS), kept];
      this.future = [];
    }
    this.settle(tried, refusal);
  }

  drop(): void {
    this.settle(this.kept);
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  /** Those of the map's pieces that are this one or its twins. Of two that are alike, only one counts. */
  private twinsOf(piece: Piece): Piece[] {
    const [, ...twins] = withTwins(piece, this.symmetry);
    return [
      piece,
      ...twins.flatMap((twin) => this.kept.map.pieces.find((each) => isSamePiece(each, twin)) ?? []),
    ];
  }

  private travel(from: Version[], to: Version[]): void {
    const version = from.pop();
    if (!version) return;
    to.push(this.kept);
    this.settle(version);
  }

  private settle(version: Version, refusal = ''): void {
    this.kept = version;
    this.tried = undefined;
    this.refusal = refusal;
    this.onChange();
  }
}
