// Plays what was played on earlier rules again on today's, and compares the states.
import { unpackBlocks } from '../replay/container.ts';
import { encodeReplay } from '../replay/encode.ts';
import { migrateSnapshot } from '../replay/migration.ts';
import { decodeReplay } from '../replay/replay-file.ts';
import { StoredMatch } from '../replay/stored-match.ts';
import type { Game } from '../rules/game.ts';
import type { StoredSettings } from '../rules/settings.ts';
import { diffSnapshots } from '../state/diff.ts';
import { FRAME_WORD } from '../state/layout.ts';
import { SnapshotError } from '../state/snapshot.ts';
import { type Snapshot, Store } from '../state/store.ts';
import { type Job, Past } from './past.ts';
import { type Path, pathIfDeclared, type PathValue, rowsOf, valueOf } from './path.ts';
import { Rerun } from './rerun.ts';
import type { Write } from './watch.ts';
import { Why } from './why.ts';

const COMPARED_SECONDS = 10;
/** A larger world is compared over fewer seconds. */
const MAX_STATES_BYTES = 64_000_000;
const MAX_TRAILS = 16;

/** A stretch of a match as earlier rules played it. It needs those rules no more, and IndexedDB can hold it. */
export interface Earlier {
  /** A replay file. It says how the states are declared, and has the frames between them. */
  readonly replay: Uint8Array;
  /** Of consecutive frames. The first has its attachments. */
  readonly states: readonly Snapshot[];
}

/** In the rules' units. */
type Point = Readonly<Record<'x' | 'y' | 'z', number>>;

/** Where a row went on the earlier rules and on today's, from the frame at which the two part. */
export interface Trail {
  readonly earlier: Point[];
  readonly today: Point[];
}

export interface FirstChange {
  readonly frame: number;
  readonly path: Path;
  readonly earlier: PathValue;
  readonly today: PathValue;
  /** The last write to it under today's rules, if it was in that frame. */
  readonly write: Write | undefined;
}

export interface Changes {
  readonly firstFrame: number;
  readonly lastFrame: number;
  /** Undefined if every field that both rules have stays the same. */
  readonly first: FirstChange | undefined;
  /** By the row's path. */
  readonly trails: ReadonlyMap<string, Trail>;
}

/** The ten seconds up to a frame. Frozen rules cannot write a file, so give the one that they read. */
export function* earlierOf(past: Past, lastFrame = past.lastFrame, file?: Uint8Array): Job<Earlier> {
  const rerun = new Rerun(past);
  const { simulation } = rerun;
  try {
    yield* rerun.goTo(past.lastTickOf(lastFrame));
    const room = Math.max(1, Math.floor(MAX_STATES_BYTES / simulation.store.snapshot().byteLength));
    const count = Math.min(room, COMPARED_SECONDS * past.game.framesPerSecond);
    const lastLoad = [...past.loads.keys()].findLast((frame) => frame < lastFrame) ?? past.firstFrame;
    if (lastFrame - count > lastLoad) yield* rerun.goTo(past.lastTickOf(lastFrame - count));
    else rerun.restore(past.keyframeAt(lastLoad));
    const start = simulation.snapshot();
    const states = [start];
    for (const frame of rerun.runTo(past.lastTickOf(lastFrame))) {
      states.push(simulation.store.snapshot());
      yield frame;
    }
    const frames = states.slice(1).flatMap((state) => past.frames.get(state[FRAME_WORD]) ?? []);
    const checksums = frames.map(() => 0);
    return {
      replay: file ?? encodeReplay({ match: past.match, start, names: [], frames, checksums }),
      states,
    };
  } finally {
    rerun.dispose();
  }
}

/** A replay has its own settings, so give today's to see what a new default does. May throw a FileError or a RulesError. */
export function* whatChanged(
  { replay, states }: Earlier,
  game: Game,
  settings?: StoredSettings,
): Job<Changes> {
  const stored = unpackBlocks('replay', replay, ([header]) => new StoredMatch(header, [game]));
  const start = stored.migrateState(states[0]);
  if (!start) throw new SnapshotError("The earlier state does not fit today's rules.");
  const match = { ...stored.match, settings: settings ?? stored.match.settings };
  const past = new Past({ ...decodeReplay(replay, [game]), match, start, loads: [] });
  const { layout } = match.game;
  const [rerun, old] = [new Rerun(past), new Store(layout, 'read-only')];
  const trails = new Map<string, Trail>();
  let first: FirstChange | undefined;
  try {
    for (const state of states.slice(1)) {
      const frame = state[FRAME_WORD];
      yield* rerun.goTo(past.lastTickOf(frame));
      const today = rerun.simulation.store.snapshot();
      const earlier = migrateSnapshot(state, stored.layout, today, layout);
      old.load(earlier);
      extendTrails(trails, game, old.state, rerun.state);
      if (first) continue;
      const difference = diffSnapshots(layout, today, earlier).find(({ path }) =>
        pathIfDeclared(stored.layout.shape.state, path),
      );
      const path = difference && pathIfDeclared(game.state, difference.path);
      if (!path) continue;
      const write = yield* new Why(past, path, rerun.tick).earlier(past.lastTickOf(frame - 1) + 1);
      first = { frame, path, earlier: valueOf(old.state, path), today: valueOf(rerun.state, path), write };
    }
    return { firstFrame: past.firstFrame, lastFrame: rerun.simulation.frame, first, trails };
  } finally {
    rerun.dispose();
  }
}

function extendTrails(trails: Map<string, Trail>, { layout }: Game, earlier: object, today: object): void {
  for (const { name, fields } of layout.tables) {
    if (fields.x?.kind !== 'fixed') continue;
    for (const oldRow of rowsOf(earlier, name)) {
      const row = rowsOf(today, name).get(oldRow.id);
      if (!row) continue;
      const [was, is] = [oldRow, row].map(({ x, y = 0, z = 0 }) => ({ x, y, z }) as Point);
      const path = `${name}[id=${row.id}]`;
      const hasParted = was.x !== is.x || was.y !== is.y || was.z !== is.z;
      if (hasParted && !trails.has(path) && trails.size < MAX_TRAILS)
        trails.set(path, { earlier: [], today: [] });
      trails.get(path)?.earlier.push(was);
      trails.get(path)?.today.push(is);
    }
  }
}
