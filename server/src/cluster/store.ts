import { randomBytes } from 'node:crypto';
import type { SavedRoom, StoredRoom } from '../../../shared/src/relay/saved-room.ts';
import type { SavedSeat } from '../../../shared/src/relay/seat.ts';
import type { Redis } from 'ioredis';
import pTimeout from 'p-timeout';
import type { Result } from '../backend/webhook.ts';
import type { Listing, Rules } from './listing.ts';
import { type RedisAddress, redisConnection } from './redis-connection.ts';
import { LEASE_MS, SCRIPTS } from './scripts.ts';

/** Of rooms, listings and tunnels. Raise it when any of those changes: formats never meet. */
const FORMAT_VERSION = 3;
/** Of results, and of the leases that say whose they are. It outlasts the other, so that an update loses none. */
const RESULTS_VERSION = 2;
const CONNECT_TIMEOUT_MS = 5000;
const QUIT_TIMEOUT_MS = 500;

type Argument = string | number | Buffer;
type ScriptCalls = Record<`${keyof typeof SCRIPTS}Buffer`, (...args: Argument[]) => Promise<unknown>>;
type ClaimReply = [
  owner: Buffer,
  header?: Buffer,
  seats?: Buffer,
  newest?: Buffer,
  state?: Buffer,
  stateFrame?: Buffer,
  frames?: Buffer[],
  door?: Buffer,
];

export interface Claim {
  readonly ownerId: string;
  /** There if the caller has just taken a match over. It throws if what is stored is damaged. */
  readonly readStored?: () => StoredRoom;
}

/** A relay's two connections to Redis, under one id. They are never reopened: a new Store has a new id. */
export class Store {
  readonly nodeId = randomBytes(8).toString('hex');
  onMessage: (message: Buffer) => void = () => {};
  onWake: () => void = () => {};
  onFailure: (cause: unknown) => void = () => {};
  private readonly commands: Redis & ScriptCalls;
  private readonly inbox: Redis;
  /** States and doors. They may be large, so each is sent only once. */
  private readonly storedParts = new WeakSet<object>();
  private prefix = '';
  private resultsPrefix = '';

  constructor(address: RedisAddress) {
    this.commands = redisConnection(address) as Redis & ScriptCalls;
    this.inbox = redisConnection(address);
    for (const [name, lua] of Object.entries(SCRIPTS))
      this.commands.defineCommand(name, { lua, numberOfKeys: 0 });
    for (const redis of [this.commands, this.inbox]) {
      redis.on('error', (error) => this.onFailure(error));
      redis.on('close', () => this.onFailure(new Error('Redis closed the connection.')));
    }
    this.inbox.on('messageBuffer', (channel: Buffer, message: Buffer) =>
      String(channel) === `${this.prefix}wake` ? this.onWake() : this.onMessage(message),
    );
  }

  /** Connects, and takes out the lease. */
  open(listing: Listing): Promise<void> {
    const registered = new Promise<void>((resolve, reject) => {
      this.onFailure = reject;
      this.register(listing).then(resolve, reject);
    });
    return pTimeout(registered, { milliseconds: CONNECT_TIMEOUT_MS, message: 'Redis does not answer.' });
  }

  /** Gives up the lease, if Redis can still be told. What `lastWords` sends arrives after that. */
  async close(lastWords?: () => void): Promise<void> {
    const released = this.commands.del(`${this.resultsPrefix}node:${this.nodeId}`);
    lastWords?.();
    const goodbye = Promise.allSettled([released, this.commands.quit()]);
    await pTimeout(goodbye, { milliseconds: QUIT_TIMEOUT_MS, message: false });
    this.commands.disconnect();
    this.inbox.disconnect();
  }

  /** Only for a relay that owns nothing: one whose lease lapsed unawares may have lost its rooms. */
  async takeLease(listing: Listing): Promise<void> {
    await this.commands.set(
      `${this.resultsPrefix}node:${this.nodeId}`,
      JSON.stringify(listing),
      'PX',
      LEASE_MS,
    );
  }

  /** Returns how many relays heard it, this one included. */
  wakeAll(): Promise<number> {
    return this.commands.publish(`${this.prefix}wake`, '');
  }

  async seatsOf(code: string): Promise<readonly SavedSeat[]> {
    return JSON.parse((await this.commands.hget(`${this.prefix}room:${code}`, 'seats')) ?? '[]');
  }

  /** Returns the listing of every live relay. */
  async renew(listing: Listing): Promise<Listing[]> {
    const [listings] = await Promise.all([this.run('renew', '', JSON.stringify(listing)), this.inbox.ping()]);
    return (listings as Buffer[]).map((text) => JSON.parse(String(text)));
  }

  send(nodeId: string, message: Uint8Array): void {
    this.commands.publish(`${this.prefix}inbox:${nodeId}`, Buffer.from(message)).catch(this.onFailure);
  }

  /** Undefined unless a match is stored under the code. */
  async rulesOf(code: string): Promise<Rules | undefined> {
    const [gameId, version] = await this.commands.hmget(`${this.prefix}room:${code}`, 'game', 'version');
    return gameId && version ? { gameId, version } : undefined;
  }

  /** `heirId` is the relay that should have the room if nobody does. */
  async claim(code: string, { gameId, version }: Rules, heirId: string): Promise<Claim> {
    const reply = (await this.run('claim', code, gameId, version, heirId)) as ClaimReply;
    const [owner, header, seats, newest, state, stateFrame, frames, door] = reply;
    const readStored =
      frames &&
      ((): StoredRoom => ({
        header: JSON.parse(String(header)),
        seats: JSON.parse(String(seats)),
        baseFrame: Number(String(newest)) - frames.length,
        frames,
        door: door ? JSON.parse(String(door)) : undefined,
        state: state ? { frame: Number(String(stateFrame)), bytes: state } : undefined,
      }));
    return { ownerId: String(owner), readStored };
  }

  /** False if another relay has the room's code. A room that `reports` is carried on even if nobody comes back. */
  async create(saved: SavedRoom, { gameId, version }: Rules, reports: boolean): Promise<boolean> {
    const { header, baseFrame, seats, door, state } = saved;
    const args: Argument[] = [
      gameId,
      version,
      JSON.stringify(header),
      Number(reports),
      baseFrame,
      JSON.stringify(seats),
    ];
    // A room from a save has a past.
    if (state) args.push(JSON.stringify(door), Buffer.from(state.bytes));
    return (await this.run('create', header.code, ...args)) === 1;
  }

  /** Stores a frame and, if it is given, the room as it was saved then. False if the room is no longer this relay's. */
  async append(code: string, number: number, bytes: Uint8Array, saved?: SavedRoom): Promise<boolean> {
    const args: Argument[] = [number, Buffer.from(bytes)];
    if (saved) {
      const [door, state] = [this.ifNew(saved.door), this.ifNew(saved.state)];
      args.push(JSON.stringify(saved.seats), saved.baseFrame + 1, door ? JSON.stringify(door) : '');
      if (state) args.push(Buffer.from(state.bytes), state.frame);
    }
    return (await this.run('append', code, ...args)) === 1;
  }

  /** Stores a paused room's seats and door, and keeps it from expiring. False if it is no longer this relay's. */
  async keep({ header, seats, door }: SavedRoom): Promise<boolean> {
    const doorText = this.ifNew(door) ? JSON.stringify(door) : '';
    return (await this.run('keep', header.code, JSON.stringify(seats), doorText)) === 1;
  }

  hasStored(part: object): boolean {
    return this.storedParts.has(part);
  }

  async remove(code: string): Promise<void> {
    await this.run('remove', code);
  }

  /** Some rooms that report, and whose relay is dead. */
  async findOrphans(): Promise<{ code: string; rules: Rules }[]> {
    const rows = ((await this.run('findOrphans', '')) as Buffer[][]).map((row) => row.map(String));
    return rows.map(([code, gameId, version]) => ({ code, rules: { gameId, version } }));
  }

  async keepResult({ id, body }: Result): Promise<void> {
    await this.run('keepResult', '', id, body);
  }

  async forgetResult(id: string): Promise<void> {
    await this.run('forgetResult', '', id);
  }

  /** Makes some results whose relay is dead this one's. */
  async adoptResults(): Promise<Result[]> {
    const pairs = (await this.run('adoptResults', '')) as Buffer[][];
    return pairs.map(([id, body]) => ({ id: String(id), body: String(body) }));
  }

  private ifNew<Part extends object>(part: Part | undefined): Part | undefined {
    if (!part || this.hasStored(part)) return undefined;
    this.storedParts.add(part);
    return part;
  }

  private async register(listing: Listing): Promise<void> {
    await Promise.all([this.commands.connect(), this.inbox.connect()]);
    // A Redis that restarted or was replaced may have lost frames that players saw, and carrying on from
    // what it has would fork the match. With its run id in every key, nothing older is ever read.
    const runId = /^run_id:(\w{12})/m.exec(await this.commands.info('server'))?.[1];
    if (!runId) throw new Error('INFO gives no run_id.');
    this.prefix = `lockstep:v${FORMAT_VERSION}:${runId}:`;
    this.resultsPrefix = `lockstep:v${RESULTS_VERSION}:${runId}:`;
    await this.inbox.subscribe(`${this.prefix}inbox:${this.nodeId}`, `${this.prefix}wake`);
    await this.takeLease(listing);
    await this.renew(listing);
  }

  private run(script: keyof typeof SCRIPTS, code: string, ...args: Argument[]): Promise<unknown> {
    return this.commands[`${script}Buffer`](this.prefix, this.resultsPrefix, this.nodeId, code, ...args);
  }
}
