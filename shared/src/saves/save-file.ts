// A simulation as the bytes of a save, and those bytes as checked records.
import { ByteReader, ByteWriter, DecodeError } from '../protocol/bytes.ts';
import { FileError } from '../replay/container.ts';
import type { Game } from '../rules/game.ts';
import type { Simulation } from '../rules/simulation.ts';
import { MAX_ARRAY_LENGTH } from '../state/layout.ts';
import type { Records } from '../state/snapshot.ts';
import { MAX_BYTES_A_WORD, readColumns, writeColumns } from './columns.ts';
import { checkedHeader, type Company, declarationOf, type Header, strideOf } from './header.ts';
import { deflated, inflated, unwrap, wrap } from './wrapping.ts';

/** Earlier rules may have had this many words more than today's can hold, for a migration to deal with. */
const SPARE_WORDS = MAX_ARRAY_LENGTH;
/** A row takes longer to carry over than an array's item, so fewer are spared. */
const ROW_WORD_COST = 8;
const MAX_BODY_BYTES = 500_000_000;

export interface SaveFile {
  readonly header: Header;
  /** For each of the header's sections. */
  readonly records: readonly Records[];
  /** What follows the last table in a snapshot. */
  readonly attached: Int32Array;
}

/** Call it between frames. */
export function encodeSave(simulation: Simulation, company: Company = { names: [] }): Uint8Array {
  const { game, seed, settings } = simulation.match;
  const snapshot = simulation.snapshot();
  const body = new ByteWriter();
  let at = 0;
  const counts = game.layout.sections.map(({ role, capacity, stride }) => {
    const count = role === 'table' ? snapshot[at++] : capacity;
    writeColumns(body, snapshot.subarray(at, (at += count * stride)), stride);
    return count;
  });
  const attached = snapshot.subarray(at);
  const declaration = declarationOf(game);
  const header: Header = {
    gameId: game.id,
    takenSeats: [...Array(game.seats).keys()].filter((seat) => simulation.store.presenceOf(seat) !== 'empty'),
    company,
    seed,
    settings,
    declaration,
    counts,
    attachedWords: attached.length,
  };
  return wrap({ header, deflated: deflated(body.words(attached).finish()) });
}

/** The same save with other people. */
export function withCompany(file: Uint8Array, company: Company): Uint8Array {
  const contents = unwrap(file);
  return wrap({ ...contents, header: { ...(contents.header as Header), company } });
}

/** A relay would not use them, and they are most of a save with physics. Check the file first. */
export function withoutAttachments(file: Uint8Array): Uint8Array {
  const contents = unwrap(file);
  const header = contents.header as Header;
  if (header.attachedWords === 0) return file;
  const body = inflated(contents.deflated, MAX_BODY_BYTES);
  const attachedBytes =
    new ByteWriter().varint(header.attachedWords).finish().length + header.attachedWords * 4;
  const rows = new ByteWriter().bytes(body.subarray(0, -attachedBytes)).words([]).finish();
  return wrap({ header: { ...header, attachedWords: 0 }, deflated: deflated(rows) });
}

/** Throws a FileError or a DecodeError. The header is judged before anything is unpacked. */
export function decodeSave(game: Game, file: Uint8Array): SaveFile {
  const contents = unwrap(file);
  const header = checkedHeader(game, contents.header);
  const { gameId, counts, attachedWords } = header;
  const { sections, migrations } = header.declaration;
  if (gameId !== game.id) throw new FileError(`The save is from the game '${gameId}', not '${game.id}'.`);
  const unknown = migrations.find((name) => !Object.hasOwn(game.rules.migrations ?? {}, name));
  if (unknown !== undefined) {
    throw new FileError(
      `The save is from a newer version of '${gameId}', with the migration '${unknown.slice(0, 200)}'. Update to open it.`,
    );
  }
  let [wordCount, cost] = [0, 0];
  sections.forEach(({ role, declared }, index) => {
    // A record without fields still costs time.
    const words = counts[index] * Math.max(1, strideOf(declared));
    wordCount += words;
    cost += role === 'array' ? words : words * ROW_WORD_COST;
  });
  if (cost > game.layout.totalWords * ROW_WORD_COST + SPARE_WORDS)
    throw new FileError(`The save is too large: its state is far more than '${gameId}' can hold.`);

  const maxBytes = (wordCount + 1) * MAX_BYTES_A_WORD + attachedWords * 4;
  const body = new ByteReader(inflated(contents.deflated, maxBytes));
  const records = sections.map(({ name, declared }, index) =>
    readColumns(body, name, declared, counts[index]),
  );
  const attached = body.words();
  if (attached.length !== attachedWords || body.remaining > 0)
    throw new DecodeError('its state is not the size that it says');
  return { header, records, attached };
}
