// One copy of a world: a save, and what only its relay may know.
// It is a signature, a byte for the format and the SHA-256 of the rest: a length and that much JSON, then the save.
import { createHash } from 'node:crypto';
import * as v from 'valibot';
import { ByteReader, ByteWriter } from '../../../shared/src/protocol/bytes.ts';
import { count, speed } from '../../../shared/src/protocol/json-messages.ts';
import type { Room } from '../../../shared/src/relay/room.ts';

const SIGNATURE = Buffer.from('LOCKWRLD');
const VERSION = 1;
const HASH_BYTES = 32;

const identity = { token: v.string(), mark: v.optional(v.string()), playerId: v.optional(v.string()) };
const person = { ...identity, person: count };

const factsSchema = v.object({
  /** Of the match that wrote it. Only that match may add the next copy. */
  matchId: v.string(),
  frame: count,
  gameId: v.string(),
  salt: v.string(),
  choices: v.record(v.string(), v.string()),
  isFromSave: v.boolean(),
  heritage: v.object({
    known: v.array(v.object(person)),
    lastPerson: count,
    removed: v.array(v.object(identity)),
    names: v.array(v.string()),
    leavers: v.array(
      v.object({
        ...person,
        seat: count,
        name: v.string(),
        fromFrame: count,
        toFrame: v.optional(count),
        isRemembered: v.optional(v.boolean()),
      }),
    ),
    pace: v.object({ speed, pausedBy: v.optional(v.string()) }),
  }),
});

export interface World extends v.InferOutput<typeof factsSchema> {
  /** Empty in a new world's first copy, which only claims its code. */
  readonly save: Uint8Array;
}

export class WorldError extends Error {}

export function encodeWorld({ save, ...facts }: World): Uint8Array {
  const contents = new ByteWriter().json(facts).bytes(save).finish();
  return Buffer.concat([SIGNATURE, Uint8Array.of(VERSION), hashOf(contents), contents]);
}

/** Throws a WorldError. */
export function decodeWorld(file: Uint8Array): World {
  const hashStart = SIGNATURE.length + 1;
  const [version, contents] = [file[SIGNATURE.length], file.subarray(hashStart + HASH_BYTES)];
  const isSigned = SIGNATURE.equals(file.subarray(0, SIGNATURE.length));
  if (isSigned && version > VERSION)
    throw new WorldError(`It is from a newer version (format ${version}; this reads ${VERSION}).`);
  if (!isSigned || !hashOf(contents).equals(file.subarray(hashStart, hashStart + HASH_BYTES)))
    throw new WorldError('Its copy is damaged.');
  const reader = new ByteReader(contents);
  return { ...v.parse(factsSchema, reader.json()), save: reader.bytes(reader.remaining) };
}

/** `save` is of `frame`, which the referee has just run. */
export function worldOf({ options, door, seats }: Room, frame: number, save: Uint8Array): World {
  const { matchId, gameId, salt, choices, isFromSave } = options.header;
  const { people, removed, stays, pace } = door.save();
  const inFrame = stays.filter(({ fromFrame, toFrame = Infinity }) => fromFrame <= frame && frame < toFrame);
  const heritage = {
    known: [...people.known],
    lastPerson: people.lastPerson,
    removed: [...removed],
    names: seats.all.map(({ index }) => inFrame.find(({ seat }) => seat === index)?.name ?? ''),
    leavers: stays.filter(({ toFrame = Infinity }) => toFrame <= frame),
    pace,
  };
  return { matchId, frame, gameId, salt, choices, isFromSave, heritage, save };
}

function hashOf(contents: Uint8Array): Buffer {
  return createHash('sha256').update(contents).digest();
}
