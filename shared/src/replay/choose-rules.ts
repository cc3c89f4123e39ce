// Which rules a file opens on. The file only chooses among those that the project has, and carries no code.
import type { Game } from '../rules/game.ts';
import { RulesError } from '../rules/simulation.ts';
import { FileError, type FileKind, unpackBlocks } from './container.ts';
import { type Reader, todaysReader } from './reader.ts';
import { readOrigin } from './stored-match.ts';

const FIRST_NAMING_FORMAT = 3;
/** The merit of rules that give all that a file recorded. */
const CONFIRMS = Infinity;

export interface Label {
  readonly kind: FileKind;
  readonly format: number;
  readonly gameId: string;
  /** Of the rules that made it. Formats 1 and 2 have none. */
  readonly fingerprint: string | undefined;
}

/** What `import.meta.glob` gives for the files in every game's frozen/ folder. */
export type FrozenFiles = Readonly<Record<string, () => Promise<unknown>>>;

/** All the rules that a project has. */
export interface Shelf {
  readonly games: readonly Game[];
  fingerprintOf(gameId: string): string;
  readonly frozen: FrozenFiles;
}

export interface Choice {
  readonly reader: Reader;
  /** The frozen file's path in the project. Undefined for today's rules. */
  readonly frozenPath?: string;
  /** It has been played to its end to choose, and every checksum held. */
  readonly isVerified?: boolean;
  /** Says which rules the project lacks. Worth telling only if the file then fails. */
  readonly missing?: string;
}

/** How much may be played to choose. */
export interface Patience {
  /** Called after each frame of a replay. It may wait, and says whether to play on. */
  playOn?(): boolean | Promise<boolean>;
  /** Of a desync report's match, as `explain` takes it. */
  readonly maxSeconds?: number;
}

interface Frozen {
  readonly path: string;
  readonly fingerprint: string;
  readonly format: number;
  load(): Promise<unknown>;
}

/** Throws a FileError that names the cause. */
export function labelOf(kind: FileKind, file: Uint8Array): Label {
  return unpackBlocks(kind, file, ([header], _, format) => ({ kind, format, ...readOrigin(header) }));
}

export async function chooseRules(
  file: Uint8Array,
  label: Label,
  shelf: Shelf,
  patience: Patience = {},
): Promise<Choice> {
  const { gameId, format, fingerprint } = label;
  const today = { reader: todaysReader(shelf.games) };
  const folder = `shared/src/games/${gameId}/frozen`;
  const able = frozenIn(folder, shelf.frozen).filter((frozen) => frozen.format >= format);
  if (format >= FIRST_NAMING_FORMAT) {
    if (fingerprint === undefined || fingerprint === shelf.fingerprintOf(gameId)) return today;
    const named = able.find((frozen) => frozen.fingerprint === fingerprint);
    const missing = `The rules that made it are missing: ${folder}/${fingerprint}.format${format}.js.`;
    return named ? thaw(named) : { ...today, missing };
  }

  const missing = `The rules that made it may be missing: no ${folder}/*.format${format}.js confirms it.`;
  const candidates = able.filter((frozen) => frozen.format < FIRST_NAMING_FORMAT);
  if (candidates.length === 0) return { ...today, missing };
  const meritOf = ({ reader }: Choice, enough: number): Promise<number> =>
    tryOn(reader, file, label.kind, patience, enough);
  let best: Choice = today;
  let bestMerit = await meritOf(today, CONFIRMS);
  for (const frozen of candidates) {
    if (bestMerit === CONFIRMS) break;
    const choice = await thaw(frozen);
    // The last only has to get further than the others.
    const merit = await meritOf(choice, frozen === candidates.at(-1) ? bestMerit + 1 : CONFIRMS);
    if (merit > bestMerit || (merit === bestMerit && best === today)) [best, bestMerit] = [choice, merit];
  }
  return bestMerit === CONFIRMS ? { ...best, isVerified: true } : { ...best, missing };
}

/** Whether these caveats leave a replay's checksums meaning what they did. */
export function areHarmless(caveats: readonly string[]): boolean {
  return caveats.every((caveat) => caveat.startsWith('The file is cut short'));
}

/** Whether an explanation's rules, run again, gave neither of the results in the report. */
export function doubtsRules(explanation: readonly string[]): boolean {
  return explanation.some((line) => /^(Run again, the frame gives a third|The rules threw)/.test(line));
}

/** The oldest format first. */
function frozenIn(folder: string, files: FrozenFiles): Frozen[] {
  return Object.entries(files)
    .flatMap(([key, load]) => {
      const [, name, fingerprint, format] = /\/((\w+)\.format(\d+)\.js)$/.exec(key) ?? [];
      const path = `${folder}/${name}`;
      return key.endsWith(path) ? { path, fingerprint, format: Number(format), load } : [];
    })
    .sort((a, b) => a.format - b.format);
}

async function thaw({ path, load }: Frozen): Promise<Choice> {
  try {
    const reader = (await load()) as Reader;
    if (!reader.games) throw new Error('It is not what `npm run freeze` writes.');
    return { reader, frozenPath: path };
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new FileError(`The frozen rules ${path} could not be loaded. ${reason}`, { cause });
  }
}

/** How well some rules fit a file: the higher the better. For a replay, it counts frames until it has `enough`. */
async function tryOn(
  reader: Reader,
  file: Uint8Array,
  kind: FileKind,
  { playOn = () => true, maxSeconds }: Patience,
  enough: number,
): Promise<number> {
  try {
    if (kind === 'desync report') {
      const explanation = reader.explain(reader.decodeDesyncReport(file, reader.games), maxSeconds);
      if (doubtsRules(explanation)) return 0;
      return explanation.some((line) => line.includes('expected values are')) ? 1 : CONFIRMS;
    }
    const replay = reader.decodeReplay(file, reader.games);
    if (!areHarmless(reader.caveatsOf(replay))) return 0;
    const run = new reader.ReplayRun(replay);
    try {
      let merit = 1;
      while (!run.isDone && merit < enough && run.step() && !run.fault && (await playOn())) merit++;
      return run.isDone && !run.fault ? CONFIRMS : merit;
    } finally {
      run.simulation.dispose();
    }
  } catch (error) {
    if (error instanceof FileError || error instanceof RulesError) return -1;
    throw error;
  }
}
