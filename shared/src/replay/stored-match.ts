// How a file describes its match. It names every field, so that it outlives changes to the declaration.
import * as v from 'valibot';
import { type ByteReader, DecodeError } from '../protocol/bytes.ts';
import { type FrameFormat, readFrameBody } from '../protocol/frame-codec.ts';
import { CommandCodec } from '../rules/command-codec.ts';
import type { Frame } from '../rules/frame.ts';
import { type Game, MAX_SEATS } from '../rules/game.ts';
import { InputCodec } from '../rules/input.ts';
import { resolveSettings } from '../rules/settings.ts';
import { type Match, Simulation } from '../rules/simulation.ts';
import { attachedIn, withAttached } from '../state/attachment.ts';
import { Layout } from '../state/layout.ts';
import { checkSnapshot, SnapshotError } from '../state/snapshot.ts';
import type { Snapshot } from '../state/store.ts';
import { FileError } from './container.ts';
import { commandsSchema, fieldsSchema, integer, stateSchema, word } from './field-schemas.ts';
import { lateTablesOf, migrateFrame, migrateSnapshot } from './migration.ts';
import { Projection } from './projection.ts';

/** It bounds the counts that the declarations themselves do not. Settings are the game's to judge. */
const MAX_DECLARATION_BYTES = 2_000_000;

const matchSchema = v.object({
  gameId: v.pipe(v.string(), v.regex(/^[a-z0-9-]{1,32}$/)),
  fingerprint: v.optional(v.pipe(v.string(), v.regex(/^\w{1,64}$/))),
  framesPerSecond: word,
  ticksPerFrame: word,
  seed: integer(0, Number.MAX_SAFE_INTEGER),
  settings: v.record(v.string(), v.unknown()),
  seats: integer(1, MAX_SEATS),
  hasPeople: v.optional(v.boolean(), false),
  input: fieldsSchema,
  state: stateSchema,
  /** Format 1 has none. */
  commands: v.optional(commandsSchema, {}),
});

/** Whose file it is. Frozen rules may read it next, and some are older than the limits that this checks. */
export function readOrigin(reader: ByteReader): { gameId: string; fingerprint: string | undefined } {
  const { gameId, fingerprint, ...shape } = readHeader(reader);
  try {
    void [new InputCodec(shape.input), new CommandCodec(shape.commands), new Layout(shape)];
  } catch (error) {
    throw new FileError(`The file declares an impossible game. ${(error as Error).message}`);
  }
  return { gameId, fingerprint };
}

function readHeader(reader: ByteReader): v.InferOutput<typeof matchSchema> {
  const json = reader.json();
  if (declarationBytesOf(json) > MAX_DECLARATION_BYTES)
    throw new FileError(
      `The file declares its game in over ${MAX_DECLARATION_BYTES / 1e6} MB, which is the limit.`,
    );
  const parsed = v.safeParse(matchSchema, json, { abortEarly: true });
  if (!parsed.success) throw new DecodeError('it does not describe a match');
  return parsed.output;
}

function declarationBytesOf(header: unknown): number {
  try {
    return JSON.stringify({ ...(typeof header === 'object' && header), settings: undefined }).length;
  } catch {
    throw new DecodeError('its description of the match is nested too deeply');
  }
}

/** A file's match, and the way to read its frames and states in the terms of today's declaration. */
export class StoredMatch implements FrameFormat {
  readonly match: Match;
  readonly seats: number;
  readonly inputCodec: InputCodec;
  readonly commandCodec: CommandCodec;
  /** Undefined if the game has lost a field or changed its seats or rates, so that checksums say nothing. */
  readonly projection: Projection | undefined;
  /** A sentence for each attachment that has another version today. */
  readonly otherVersions: string[] = [];
  /** The file's own. */
  readonly layout: Layout;
  private readonly hasSameFrames: boolean;

  constructor(reader: ByteReader, games: readonly Game[]) {
    const { gameId, framesPerSecond, ticksPerFrame, seed, settings, commands, ...shape } = readHeader(reader);
    const game = games.find(({ id }) => id === gameId);
    if (!game) {
      const known = games.map(({ id }) => id).join(', ');
      throw new FileError(`The file is from the game '${gameId}', and this project has only ${known}.`);
    }
    try {
      if (shape.seats > game.seats)
        throw new Error(`It has ${shape.seats} seats, and the game has ${game.seats}.`);
      resolveSettings(game.settings, settings, game.framesPerSecond * game.ticksPerFrame);
      this.inputCodec = new InputCodec(shape.input);
      this.commandCodec = new CommandCodec(commands);
      this.layout = new Layout(shape);
    } catch (error) {
      throw new FileError(`The file does not fit this version of '${gameId}'. ${(error as Error).message}`);
    }
    const lateTables = lateTablesOf(game.layout, shape);
    const layout = lateTables.length > 0 ? new Layout(game.layout.shape, lateTables) : game.layout;
    const hasSameRates = framesPerSecond === game.framesPerSecond && ticksPerFrame === game.ticksPerFrame;
    this.match = { game: layout === game.layout ? game : { ...game, layout }, seed, settings };
    this.seats = shape.seats;
    this.projection = hasSameRates ? Projection.between(this.layout, layout) : undefined;
    this.hasSameFrames =
      JSON.stringify([shape.input, commands]) === JSON.stringify([game.input, game.commands]);
    for (const [name, { version }] of Object.entries(this.layout.attachments)) {
      const today = layout.attachments[name]?.version ?? version;
      if (today !== version)
        this.otherVersions.push(`The file was made with ${version}, and this project has ${today}.`);
    }
  }

  readFrame(reader: ByteReader, number: number): Frame {
    const frame = readFrameBody(reader, this, number);
    return this.hasSameFrames ? frame : migrateFrame(frame, this, this.match.game);
  }

  /** Undefined if no match could have had that state. Throws a RulesError if today's `setup` throws. */
  migrateState(snapshot: Snapshot): Snapshot | undefined {
    const { layout } = this.match.game;
    const fresh = new Simulation(this.match, 'lenient');
    try {
      checkSnapshot(this.layout, snapshot);
      const array = migrateSnapshot(snapshot, this.layout, fresh.store.snapshot(), layout);
      const attached = [...attachedIn(this.layout, snapshot)].filter(
        ([name]) => this.layout.attachments[name].version === layout.attachments[name]?.version,
      );
      const migrated = withAttached(layout, array, new Map(attached));
      // Only an attachment can tell whether its bytes make sense.
      fresh.load(migrated);
      return migrated;
    } catch (error) {
      if (error instanceof SnapshotError || error instanceof RangeError) return undefined;
      throw error;
    } finally {
      fresh.dispose();
    }
  }
}
