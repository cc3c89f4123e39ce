// Plays what was played on earlier rules again on today's, and compares the states.
import { FileError, unpackBlocks } from '../replay/container.ts';
import { encodeReplay } from '../replay/encode.ts';
import { migrateSnapshot } from '../replay/migration.ts';
import { decodeReplay } from '../replay/replay-file.ts';
import { StoredMatch } from '../replay/stored-match.ts';
import type { Frame } from '../rules/frame.ts';
import type { Game } from '../rules/game.ts';
import type { StoredSettings } from '../rules/settings.ts';
import { diffSnapshots } from '../state/diff.ts';
import { type Snapshot, Store } from '../state/store.ts';
import { type Job, Past } from './past.ts';
import { parsePath, type Path, pathIfDeclared, type PathValue, rowsOf, valueOf } from './path.ts';
import { Rerun } from './rerun.ts';
import type { Write } from './watch.ts';
import { Why } from './why.ts';

const COMPARED_SECONDS = 10;
/** A larger world is compared over fewer seconds. */
const MAX_STATES_BYTES = 64_000_000;
const MAX_TRAILS = 8;
/** From the first difference. Longer trails only tangle. */
const TRAIL_SECONDS = 2;

/** A stretch of a match as earlier rules played it. It needs those rules no more, and IndexedDB can hold it. */
export interface Earlier {
  /** A replay file. It says how the states are declared, and has the frames between them. */
  readonly replay: Uint8Array;
  readonly ticksPerFrame: number;
  /** With its attachments. */
  readonly start: Snapshot;
  /** After each tick from there. */
  readonly states: readonly Snapshot[];
}

/** In the rules' units. */
type Point = Readonly<Record<'x' | 'y' | 'z', number>>;

/** Where a row went on the earlier rules and on today's, from the tick at which the two part. */
export interface Trail {
  readonly earlier: Point[];
  readonly today: Point[];
}

export interface FirstChange {
  readonly tick: number;
  readonly path: Path;
  readonly earlier: PathValue;
  readonly today: PathValue;
  /** The last write to it under today's rules, if it was in that tick. */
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
  const { framesPerSecond, ticksPerFrame } = past.game;
  const rerun = new Rerun(past);
  try {
    yield* rerun.goTo(past.lastTickOf(lastFrame));
    const frameBytes = rerun.simulation.store.snapshot().byteLength * ticksPerFrame;
    const count = Math.min(Math.ceil(MAX_STATES_BYTES / frameBytes), COMPARED_SECONDS * framesPerSecond);
    const lastLoad = [...past.loads.keys()].findLast((frame) => frame < lastFrame) ?? past.firstFrame;
    if (lastFrame - count > lastLoad) yield* rerun.goTo(past.lastTickOf(lastFrame - count));
    else rerun.restore(past.keyframeAt(lastLoad));
    const start = rerun.simulation.snapshot();
    const states: Snapshot[] = [];
    const frames: Frame[] = [];
    for (const frame of eachTick(past, start, lastFrame, (store) => states.push(store.snapshot()))) {
      frames.push(past.frames.get(frame) as Frame);
      yield frame;
    }
    const recording = { match: past.match, start, names: [], frames, checksums: frames.map(() => 0) };
    return { replay: file ?? encodeReplay(recording), ticksPerFrame, start, states };
  } finally {
    rerun.dispose();
  }
}

/** A replay has its own settings, so give today's to see what a new default does. Throws a FileError or a RulesError. */
export function* whatChanged(earlier: Earlier, game: Game, settings?: StoredSettings): Job<Changes> {
  const { replay, states, ticksPerFrame } = earlier;
  const stored = unpackBlocks('replay', replay, ([header]) => new StoredMatch(header, [game]));
  const start = stored.migrateState(earlier.start);
  if (!start || ticksPerFrame !== game.ticksPerFrame)
    throw new FileError("The earlier match cannot be played on today's rules, tick for tick.");
  const match = { ...stored.match, settings: settings ?? stored.match.settings };
  const past = new Past({ ...decodeReplay(replay, [game]), match, start, loads: [] });
  const { firstFrame } = past;
  const lastFrame = firstFrame + states.length / ticksPerFrame;
  const { layout } = match.game;
  const old = new Store(layout, 'read-only');
  const trails = new Map<string, Trail>();
  let first: Omit<FirstChange, 'write'> | undefined;

  function compare(store: Store, tick: number): void {
    const today = store.snapshot();
    const was = migrateSnapshot(states[tick - past.lastTickOf(firstFrame) - 1], stored.layout, today, layout);
    const difference = first
      ? undefined
      : diffSnapshots(layout, today, was).find(({ path }) => pathIfDeclared(stored.layout.shape.state, path));
    if (!first && !difference) return;
    old.load(was);
    extendTrails(trails, game, old.state, store.state);
    if (!difference) return;
    const path = parsePath(game.state, difference.path);
    first = { tick, path, earlier: valueOf(old.state, path), today: valueOf(store.state, path) };
  }

  for (const frame of eachTick(past, start, lastFrame, compare)) {
    if (first && frame >= past.frameOf(first.tick) + TRAIL_SECONDS * game.framesPerSecond) break;
    yield frame;
  }
  const write = first && (yield* new Why(past, first.path, first.tick).earlier(first.tick));
  return { firstFrame, lastFrame, first: first && { ...first, write }, trails };
}

/** Calls `visit` after each tick. Within a frame that is as the next begins, when removed rows have gone. */
function* eachTick(
  past: Past,
  start: Snapshot,
  lastFrame: number,
  visit: (store: Store, tick: number) => void,
): Job {
  const rerun: Rerun = new Rerun(past, {
    aroundTick(_, { number }, run) {
      if (past.frameOf(number - 1) === past.frameOf(number) && number > 0)
        visit(rerun.simulation.store, number - 1);
      run();
    },
  });
  try {
    rerun.restore(start);
    for (const frame of rerun.runTo(past.lastTickOf(lastFrame))) {
      visit(rerun.simulation.store, rerun.tick);
      yield frame;
    }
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
