import type { Random } from '../math/random.ts';
import { DecodeError } from '../protocol/bytes.ts';
import { decodeClientMessage, type Hello } from '../protocol/messages.ts';
import { newRoomCode } from '../protocol/names.ts';
import { Refusal } from '../protocol/problems.ts';
import type { Game } from '../rules/game.ts';
import { chooseSettings, SettingError } from '../rules/settings.ts';
import type { Match } from '../rules/simulation.ts';
import { type Peer, refuse } from './peer.ts';
import type { AskReferee } from './referee-link.ts';
import type { Verdict } from './referee.ts';
import { Room } from './room.ts';

const DEFAULT_MAX_LOG_BYTES = 4_000_000;
/** No game's frame is shorter, so a room that opens during a wait is not late for its first. */
const MAX_WAIT_MS = 1000 / 30;

export type RelayEvent =
  | { readonly type: 'opened' | 'closed'; readonly room: Room }
  | {
      readonly type: 'desync';
      readonly room: Room;
      readonly frame: number;
      readonly seat: number | undefined;
    }
  | { readonly type: 'threw'; readonly room: Room; readonly message: string; readonly stack?: string }
  | { readonly type: 'refused'; readonly refusal: Refusal };

export interface RelayOptions {
  readonly games: readonly Game[];
  /** Clients must show the same one. */
  readonly fingerprint: string;
  /** For room codes, match ids and seeds. */
  readonly random: Random;
  /** Left out for a pure relay. Hand the answers to `takeVerdict`, though never from inside this call. */
  readonly askReferee?: AskReferee;
  readonly maxLogBytes?: number;
  observe?(event: RelayEvent): void;
}

/** The near end of a connection. The transport calls these. */
export interface Connection {
  receive(packet: Uint8Array, nowMs: number): void;
  disconnect(): void;
}

/** Every room, and the way into them. It has no I/O and no clock, so it also runs in a page and in tests. */
export class Relay {
  /** By code. */
  readonly rooms = new Map<string, Room>();
  private readonly roomsByMatch = new Map<string, Room>();
  private readonly options: RelayOptions;

  constructor(options: RelayOptions) {
    this.options = options;
  }

  connect(peer: Peer): Connection {
    let room: Room | undefined;
    let isOpen = true;
    const disconnect = (): void => {
      isOpen = false;
      room?.disconnect(peer);
    };
    const receive = (packet: Uint8Array, nowMs: number): void => {
      if (!isOpen) return;
      try {
        const message = decodeClientMessage(packet);
        if (room) room.receive(peer, message);
        else if (message.type === 'hello') room = this.admit(peer, message, nowMs);
        else throw new DecodeError('it came before the hello');
      } catch (error) {
        const refusal = asRefusal(error);
        disconnect();
        this.options.observe?.({ type: 'refused', refusal });
        refuse(peer, refusal);
      }
    };
    return { receive, disconnect };
  }

  /** Closes every frame that is due, and returns when to call again. */
  advance(nowMs: number): number {
    let nextMs = nowMs + MAX_WAIT_MS;
    for (const room of this.rooms.values()) {
      if (room.clock.nextDueMs <= nowMs) {
        room.advance(nowMs);
        if (room.isEmpty) this.closeRoom(room);
      }
      nextMs = Math.min(nextMs, room.clock.nextDueMs);
    }
    return nextMs;
  }

  takeVerdict(verdict: Verdict): void {
    const room = this.roomsByMatch.get(verdict.matchId);
    if (!room) return;
    if (verdict.type === 'ran') return room.takeVerdict(verdict.checksums, verdict.snapshot);
    this.options.observe?.({ type: 'threw', room, message: verdict.message, stack: verdict.stack });
    this.closeRoom(room, new Refusal('RULES_THREW', verdict.message));
  }

  /** Call once a crashed referee has been replaced. */
  reopenReferee(): void {
    for (const room of this.rooms.values()) room.referee?.open();
  }

  private admit(peer: Peer, hello: Hello, nowMs: number): Room {
    if (hello.fingerprint !== this.options.fingerprint) throw new Refusal('RULES_CHANGED');
    const found = hello.roomCode === undefined ? this.findPublicRoom(hello) : this.rooms.get(hello.roomCode);
    if (!found && hello.resume) throw new Refusal('MATCH_GONE');
    if (!found && hello.mustExist) throw new Refusal('NO_SUCH_ROOM');
    const room = found ?? this.openRoom(hello, nowMs);
    room.admit(peer, hello);
    return room;
  }

  /** The room where this player already sits, or else the fullest that plays what they asked for. */
  private findPublicRoom(hello: Hello): Room | undefined {
    const { game, settings } = this.matchAskedFor(hello);
    const choices = Object.keys(game.settings).filter((name) => game.settings[name].isChoosable);
    const fitting = [...this.rooms.values()].filter(
      ({ options: { isPublic, match }, isJoinable, seats }) =>
        isPublic &&
        isJoinable &&
        match.game === game &&
        choices.every((name) => match.settings[name] === settings[name]) &&
        (hello.spectate || seats.seatFor(hello.token) !== undefined),
    );
    fitting.sort((a, b) => b.seats.occupiedCount - a.seats.occupiedCount);
    return fitting.find(({ seats }) => seats.isHeldBy(hello.token)) ?? fitting[0];
  }

  private matchAskedFor({ gameId, choices }: Hello): Omit<Match, 'seed'> {
    const { games } = this.options;
    const game = games.find(({ id }) => id === gameId);
    if (!game) throw new Refusal('UNKNOWN_GAME', `The games are: ${games.map(({ id }) => id).join(', ')}.`);
    const offered = Object.keys(game.settings).filter((name) => game.settings[name].isChoosable);
    const unknown = Object.keys(choices).find((name) => !offered.includes(name));
    if (unknown !== undefined) {
      throw new SettingError(
        `A link cannot set '${unknown}'. It can set: ${offered.join(', ') || 'nothing'}.`,
      );
    }
    return { game, settings: chooseSettings(game.settings, choices) };
  }

  private openRoom(hello: Hello, nowMs: number): Room {
    const { random, askReferee, maxLogBytes = DEFAULT_MAX_LOG_BYTES, observe } = this.options;
    const match = { ...this.matchAskedFor(hello), seed: random.bits() };
    const matchId = [random.bits(), random.bits()].map((bits) => bits.toString(36)).join('-');
    let code = hello.roomCode;
    while (code === undefined || this.rooms.has(code)) code = newRoomCode(random);
    const onDesync = (frame: number, seat: number | undefined): void =>
      observe?.({ type: 'desync', room, frame, seat });
    const isPublic = hello.roomCode === undefined;
    const room: Room = new Room({ code, matchId, match, isPublic, maxLogBytes, askReferee, onDesync }, nowMs);
    this.rooms.set(code, room);
    this.roomsByMatch.set(matchId, room);
    observe?.({ type: 'opened', room });
    return room;
  }

  private closeRoom(room: Room, problem?: Refusal): void {
    this.rooms.delete(room.options.code);
    this.roomsByMatch.delete(room.options.matchId);
    room.close(problem);
    this.options.observe?.({ type: 'closed', room });
  }
}

function asRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof SettingError) return new Refusal('BAD_SETTING', error.message);
  if (error instanceof DecodeError)
    return new Refusal('BAD_MESSAGE', `(The message was refused because ${error.message}.)`);
  throw error;
}
