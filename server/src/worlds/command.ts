// `npm run worlds`: what an operator does with stored worlds. It is safe while relays run.
import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { parseRoomCode } from '../../../shared/src/protocol/room-code.ts';
import { marksOf } from '../../../shared/src/relay/people.ts';
import { withCompany } from '../../../shared/src/saves/save-file.ts';
import { type Environment, readSettings } from '../config/settings.ts';
import { causeOf } from '../monitoring/store-cause.ts';
import { openStore } from './open-store.ts';
import type { Copy, WorldStore } from './store.ts';
import { decodeWorld, encodeWorld, type World, WorldError } from './world-file.ts';

const HELP = `Usage: worlds list [CODE]                   every world, or the copies of one
       worlds export CODE FILE [--copy N]   as a save, which the page can continue
       worlds restore CODE --copy N         make an earlier copy the newest
       worlds delete CODE                   with all its copies

CODE may be the room's link. The store is WORLD_STORE, from the environment or .env.`;

export interface Outcome {
  readonly text: string;
  readonly exitCode: number;
}

type Job = (store: WorldStore) => Promise<string>;

export async function runWorldsCommand(args: string[], environment: Environment): Promise<Outcome> {
  if (args.includes('--help')) return { text: HELP, exitCode: 0 };
  try {
    const job = readJob(args);
    if (!job) return { text: HELP, exitCode: 2 };
    const store = await openStore(readSettings(environment).WORLD_STORE);
    return { text: await job(store).finally(() => store.close()), exitCode: 0 };
  } catch (error) {
    return { text: (error as Error).message || causeOf(error), exitCode: 1 };
  }
}

function readJob(args: string[]): Job | undefined {
  const { values, positionals } = parseArgs({
    args,
    options: { copy: { type: 'string' } },
    allowPositionals: true,
  });
  const [verb, typed, file] = positionals;
  const { copy } = values;
  if (typed === undefined) return verb === 'list' ? listWorlds : undefined;
  const code = parseRoomCode(typed);
  if (!code) throw new WorldError(`'${typed}' is not a room's code or link.`);
  if (verb === 'export' && positionals.length === 3) return (store) => exportCopy(store, code, copy, file);
  if (positionals.length > 2) return undefined;
  if (copy !== undefined) return verb === 'restore' ? (store) => restore(store, code, copy) : undefined;
  if (verb === 'list') return (store) => listCopies(store, code);
  return verb === 'delete' ? (store) => remove(store, code) : undefined;
}

async function listWorlds(store: WorldStore): Promise<string> {
  const lines: string[] = [];
  for (const code of (await store.codes()).sort()) {
    const newest = (await store.copies(code)).at(-1);
    const state = (await store.isHeld(code)) ? 'awake' : 'asleep';
    if (newest) lines.push(`${code}  ${state}  ${await describe(store, code, newest)}`);
  }
  const { worldCount, byteCount } = await store.usage();
  return [...lines, `Worlds: ${worldCount}, in ${(byteCount / 1e6).toFixed(1)} MB.`].join('\n');
}

async function listCopies(store: WorldStore, code: string): Promise<string> {
  const copies = await copiesOf(store, code);
  return (await Promise.all(copies.map((copy) => describe(store, code, copy)))).join('\n');
}

async function describe(
  store: WorldStore,
  code: string,
  { number, storedAt, byteCount }: Copy,
): Promise<string> {
  const about = await read(store, code, number).then(
    ({ gameId, heritage }) => `${gameId}  people: ${heritage.lastPerson}`,
    (error: Error) => error.message,
  );
  return `copy ${number}  ${storedAt.toISOString().slice(0, 19)}Z  ${Math.ceil(byteCount / 1000)} kB  ${about}`;
}

async function exportCopy(
  store: WorldStore,
  code: string,
  copy: string | undefined,
  path: string,
): Promise<string> {
  const number = choose(await copiesOf(store, code), copy);
  const { save, salt, heritage } = await read(store, code, number);
  // Without the tokens and signed-in ids, so that a player may have it.
  const company = { names: heritage.names, salt, marks: marksOf(heritage.known) };
  await writeFile(path, withCompany(save, company), { flag: 'wx' });
  return `Wrote copy ${number} of ${code} to ${path}.`;
}

async function restore(store: WorldStore, code: string, copy: string): Promise<string> {
  const copies = await copiesOf(store, code);
  const world = await read(store, code, choose(copies, copy));
  const number = choose(copies, undefined) + 1;
  // No match has this id, so one that is awake can write no more.
  if (!(await store.add(code, number, encodeWorld({ ...world, matchId: randomUUID() }))))
    throw new WorldError('The world was stored just now. Try again.');
  return `Copy ${copy} of ${code} is now also its newest, ${number}. Whoever is playing is moved to it within 30 s.`;
}

async function remove(store: WorldStore, code: string): Promise<string> {
  const { length } = await copiesOf(store, code);
  await store.remove(code);
  return `Deleted ${code}, with its copies: ${length}.`;
}

async function copiesOf(store: WorldStore, code: string): Promise<Copy[]> {
  const copies = await store.copies(code);
  if (copies.length === 0) throw new WorldError(`No world has the code ${code}.`);
  return copies;
}

function choose(copies: readonly Copy[], typed: string | undefined): number {
  const numbers = copies.map(({ number }) => number);
  const number = typed === undefined ? numbers[numbers.length - 1] : Number(typed);
  if (!numbers.includes(number))
    throw new WorldError(`There is no copy ${typed}. There are: ${numbers.join(', ')}.`);
  return number;
}

async function read(store: WorldStore, code: string, number: number): Promise<World> {
  const world = decodeWorld(await store.read(code, number));
  if (world.save.length === 0) throw new WorldError('It is from before the first frame, and holds nothing.');
  return world;
}
