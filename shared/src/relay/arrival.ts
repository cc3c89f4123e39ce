import { DecodeError } from '../protocol/bytes.ts';
import type { ClientMessage, Hello } from '../protocol/messages.ts';
import { Refusal } from '../protocol/problems.ts';
import { decodeClientMessage } from '../protocol/read-client.ts';
import { SettingError } from '../rules/settings.ts';
import { admit } from './entry.ts';
import { enterRoom } from './matchmaking.ts';
import { type OpeningRelay, prepareRoom } from './opening.ts';
import { type Peer, refuse, tell } from './peer.ts';
import type { Room } from './room.ts';
import type { RoomHeader, StoredRoom } from './saved-room.ts';
import { SaveUpload } from './save-upload.ts';

/** A client that hears nothing for long dials again. */
const WAIT_INTERVAL_MS = 1000;
const UPLOAD_MS = { stalled: 15_000, whole: 180_000 };

export interface Refused {
  readonly type: 'refused';
  readonly refusal: Refusal;
  readonly address: string | undefined;
}

/** As much of a relay as a connection uses. */
type Relay = OpeningRelay & {
  readonly options: { observe?(event: Refused): void };
  readonly openings: Map<string, Promise<void>>;
  readonly waiting: Set<Arrival>;
  readonly nowMs: number;
  openRoom(header: RoomHeader, nowMs: number, stored?: StoredRoom): Room;
};

/** One connection to a relay. Its first message is its hello, which finds it a room. All the rest go to that room. */
export class Arrival {
  private readonly relay: Relay;
  private readonly peer: Peer;
  private phase: 'new' | 'greeted' | 'closed' = 'new';
  private room: Room | undefined;
  private upload: SaveUpload | undefined;
  private greetedMs = 0;
  private heardMs = 0;
  private toldMs = 0;

  constructor(relay: Relay, peer: Peer) {
    this.relay = relay;
    this.peer = peer;
  }

  receive(packet: Uint8Array, nowMs: number): void {
    if (this.phase === 'closed') return;
    try {
      const message = decodeClientMessage(packet);
      if (this.room) this.room.receive(this.peer, message);
      else this.receiveOutside(message, nowMs);
    } catch (error) {
      this.turnAway(asRefusal(error));
    }
  }

  disconnect(): void {
    this.phase = 'closed';
    this.upload?.abandon(new Refusal('NOT_CONNECTED'));
    this.room?.disconnect(this.peer);
  }

  /** Call often while it waits for its room. */
  keepWaiting(nowMs: number): void {
    if (this.phase === 'closed' || nowMs - this.toldMs < WAIT_INTERVAL_MS) return;
    this.toldMs = nowMs;
    const isLate = nowMs - this.heardMs > UPLOAD_MS.stalled || nowMs - this.greetedMs > UPLOAD_MS.whole;
    if (this.upload?.isComplete === false && isLate)
      this.turnAway(new Refusal('SAVE_REFUSED', 'It took too long to arrive.'));
    else tell(this.peer, { type: 'wait' });
  }

  private receiveOutside(message: ClientMessage, nowMs: number): void {
    this.heardMs = nowMs;
    if (message.type === 'piece' && this.upload) return this.upload.add(message.bytes);
    if (message.type !== 'hello' || this.phase !== 'new') throw new DecodeError('it came before the welcome');
    const { relay } = this;
    const { roomCode, save } = message;
    if (save && roomCode === undefined) throw new DecodeError('a save needs a code for its room');
    this.phase = 'greeted';
    this.greetedMs = this.toldMs = nowMs;
    if (roomCode === undefined || relay.rooms.has(roomCode) || !(save || relay.options.worlds)) {
      this.room = enterRoom(relay, this.peer, message, nowMs);
      return;
    }
    relay.waiting.add(this);
    // In turn, so that two who follow one link at once get one room.
    const turn = (relay.openings.get(roomCode) ?? Promise.resolve())
      .then(() => this.openAndEnter(message, roomCode))
      .catch((error: unknown) => this.fail(error))
      .finally(() => {
        relay.waiting.delete(this);
        if (relay.openings.get(roomCode) === turn) relay.openings.delete(roomCode);
      });
    relay.openings.set(roomCode, turn);
  }

  private async openAndEnter(hello: Hello, code: string): Promise<void> {
    const { relay, peer } = this;
    const receiveSave = (byteCount: number): Promise<Uint8Array> => {
      if (this.isClosed) throw new Refusal('NOT_CONNECTED');
      this.heardMs = relay.nowMs;
      return (this.upload = new SaveUpload(peer, byteCount)).file;
    };
    const isNeeded = !this.isClosed && !relay.rooms.has(code);
    const opened =
      isNeeded && (await prepareRoom(relay, { peer, hello, nowMs: relay.nowMs, receiveSave }, code));
    // Other rooms may have opened meanwhile.
    const refusal = opened && relay.options.findRoomRefusal?.(opened.header);
    if (refusal) throw refusal;
    // Even if the client has gone, as a world that was woken must be put to sleep again.
    const room =
      opened && !relay.rooms.has(code) && relay.openRoom(opened.header, relay.nowMs, opened.stored);
    this.upload = undefined;
    if (this.isClosed) return;
    if (opened && room) admit(room, peer, hello, opened.isNewMatch);
    this.room = room || enterRoom(relay, peer, hello, relay.nowMs);
  }

  private get isClosed(): boolean {
    return this.phase === 'closed';
  }

  /** Nothing else would hear of a fault in a promise. */
  private fail(error: unknown): void {
    if (this.isClosed) return;
    try {
      this.turnAway(asRefusal(error));
    } catch (cause) {
      this.turnAway(new Refusal('RELAY_FAULT', undefined, { cause }));
    }
  }

  private turnAway(refusal: Refusal): void {
    this.disconnect();
    this.relay.options.observe?.({ type: 'refused', refusal, address: this.peer.address });
    refuse(this.peer, refusal);
  }
}

/** What a client is told of an error. Any that is not its doing is thrown again. */
export function asRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof SettingError) return new Refusal('BAD_SETTING', error.message);
  if (error instanceof DecodeError)
    return new Refusal('BAD_MESSAGE', `(The message was refused because ${error.message}.)`);
  throw error;
}
