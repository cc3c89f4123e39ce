import { randomBytes } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { projectFingerprints } from '../../../server/src/fingerprint.ts';
import { games } from '@lockstep-arena/shared/games/index.ts';
import { WebSocket } from 'ws';
import { until } from '../../support/programs.ts';

export const [game] = games;
export const RULES = { games: [game], fingerprints: projectFingerprints() };

/** Steps of this share of a frame never fall on one another. */
const GOLDEN_SHARE = 0.382;

/** A full room of clients, each of which sends a new input for every frame that it gets. */
export interface LoadRoom {
  /** For all its clients together. */
  readonly inputCount: number;
  /** Whether every seat is taken and getting frames. */
  readonly isFull: boolean;
  /** The first thing that went wrong. */
  readonly fault?: string;
  close(): void;
}

export const newCode = (): string => randomBytes(6).toString('hex').toUpperCase();

export class Load<Room extends LoadRoom = LoadRoom> {
  readonly rooms: Room[] = [];
  private readonly openRoom: () => Room;

  constructor(openRoom: () => Room) {
    this.openRoom = openRoom;
  }

  get playerCount(): number {
    return this.rooms.length * game.seats;
  }

  get inputCount(): number {
    return this.rooms.reduce((sum, room) => sum + room.inputCount, 0);
  }

  get fault(): string | undefined {
    return this.rooms.find((room) => room.fault)?.fault;
  }

  /** Opens rooms one by one, so that their frames fall at all times, as real rooms' do. */
  async growTo(roomCount: number): Promise<void> {
    while (this.rooms.length < roomCount) {
      this.rooms.push(this.openRoom());
      await delay(GOLDEN_SHARE * (1000 / game.framesPerSecond));
    }
    await until(() => this.fault ?? this.rooms.every(({ isFull }) => isFull), 'the rooms to fill');
  }

  close(): void {
    for (const room of this.rooms) room.close();
  }
}

/** For the baseline: plain WebSockets, with messages as long as an input and its sequence number. */
export class BareRoom implements LoadRoom {
  inputCount = 0;
  fault: string | undefined;
  private readonly sockets: WebSocket[];

  constructor(url: string) {
    const roomUrl = url + newCode();
    this.sockets = Array.from({ length: game.seats }, () => {
      const socket = new WebSocket(roomUrl).on('error', ({ message }) => (this.fault ??= message));
      return socket.on('message', () =>
        socket.send(Buffer.allocUnsafe(game.inputCodec.byteLength + 1).fill(++this.inputCount)),
      );
    });
  }

  get isFull(): boolean {
    return this.sockets.every(({ readyState }) => readyState === WebSocket.OPEN);
  }

  close(): void {
    for (const socket of this.sockets) socket.close();
  }
}
