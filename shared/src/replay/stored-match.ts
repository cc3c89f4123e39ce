// How a file describes its match. It names every field, so that it outlives changes to the declaration.
import * as v from 'valibot';
import { INT32_MAX, INT32_MIN } from '../math/integer.ts';
import { type ByteReader, type ByteWriter, DecodeError } from '../protocol/bytes.ts';
import type { FrameFormat } from '../protocol/frame-codec.ts';
import { type Game, MAX_SEATS } from '../rules/game.ts';
import { InputCodec } from '../rules/input.ts';
import { resolveSettings } from '../rules/settings.ts';
import type { Match } from '../rules/simulation.ts';
import { FIELD_KINDS, isBoolean } from '../state/fields.ts';
import { Layout } from '../state/layout.ts';
import { FileError } from './container.ts';
import { holdsSameWords } from './migration.ts';

const integer = (min: number, max: number) =>
  v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));
const word = integer(INT32_MIN, INT32_MAX);

const fieldSchema = v.pipe(
  v.object({ kind: v.picklist(FIELD_KINDS), min: word, max: word, options: v.optional(v.array(v.string())) }),
  v.check((field) => {
    const valueCount = isBoolean(field) ? 2 : field.options?.length;
    return (
      field.min <= field.max &&
      (valueCount === undefined || (field.min === 0 && field.max === valueCount - 1))
    );
  }),
);
const fieldsSchema = v.record(v.string(), fieldSchema);
const tableSchema = v.object({
  kind: v.literal('table'),
  capacity: integer(1, INT32_MAX),
  fields: fieldsSchema,
});

const matchSchema = v.object({
  gameId: v.pipe(v.string(), v.regex(/^[a-z0-9-]{1,32}$/)),
  framesPerSecond: word,
  ticksPerFrame: word,
  seed: integer(0, Number.MAX_SAFE_INTEGER),
  settings: v.record(v.string(), v.unknown()),
  seats: integer(1, MAX_SEATS),
  input: fieldsSchema,
  state: v.record(v.string(), v.union([tableSchema, fieldSchema])),
});

/** A match, with the formats that its frames and states were written in. */
export interface StoredMatch extends FrameFormat {
  readonly match: Match;
  readonly layout: Layout;
  /** False if the game's fields or rates have changed, so that the same play has other checksums. */
  readonly canCompare: boolean;
}

export function writeMatch(writer: ByteWriter, { game, seed, settings }: Match): ByteWriter {
  const { id: gameId, framesPerSecond, ticksPerFrame, seats, input, state } = game;
  return writer.json({ gameId, framesPerSecond, ticksPerFrame, seed, settings, seats, input, state });
}

export function readMatch(reader: ByteReader, games: readonly Game[]): StoredMatch {
  const parsed = v.safeParse(matchSchema, reader.json(), { abortEarly: true });
  if (!parsed.success) throw new DecodeError('it does not describe a match');
  const { gameId, framesPerSecond, ticksPerFrame, seed, settings, ...shape } = parsed.output;
  const game = games.find(({ id }) => id === gameId);
  if (!game) {
    const known = games.map(({ id }) => id).join(', ');
    throw new FileError(`The file is from the game '${gameId}', and this project has only ${known}.`);
  }
  try {
    if (shape.seats > game.seats)
      throw new Error(`It has ${shape.seats} seats, and the game has ${game.seats}.`);
    resolveSettings(game.settings, settings, game.framesPerSecond * game.ticksPerFrame);
    const layout = new Layout(shape);
    const hasSameRates = framesPerSecond === game.framesPerSecond && ticksPerFrame === game.ticksPerFrame;
    return {
      match: { game, seed, settings },
      seats: shape.seats,
      inputCodec: new InputCodec(shape.input),
      layout,
      canCompare: hasSameRates && holdsSameWords(layout, game.layout),
    };
  } catch (error) {
    throw new FileError(`The file does not fit this version of '${gameId}'. ${(error as Error).message}`);
  }
}
