import { createNanoEvents, type Emitter } from 'nanoevents';
import { DecodeError } from '../protocol/bytes.ts';
import { decodeFrames } from '../protocol/frame-codec.ts';
import {
  type ClientMessage,
  decodeServerMessage,
  encodeMessage,
  type Hello,
  type ServerMessage,
  type Welcome,
} from '../protocol/messages.ts';
import { type Problem, type ProblemCode, problemOf, willPass } from '../protocol/problems.ts';
import type { Command } from '../rules/commands.ts';
import type { Game } from '../rules/game.ts';
import { NEUTRAL, type PackedInput } from '../rules/input.ts';
import { type Client, type ClientEvents, MAX_BACK_OFF_MS } from './client.ts';
import { CommandSender } from './command-sender.ts';
import { Conversation } from './conversation.ts';
import { InputSender } from './input-sender.ts';
import { RelayConnection } from './relay-connection.ts';
import { REPORT_INTERVAL_MS } from './reporter.ts';

/** A relay that keeps missing the seat of a page that is playing takes this guest for someone else's. */
const MAX_MISSES = 3;
/** These befall the whole page. Its client stops or gets over them, and the guest waits to see which. */
const PAGES_PROBLEMS: readonly string[] = [
  'MATCH_GONE',
  'NO_SUCH_ROOM',
  'NOT_CONNECTED',
  'RELAY_CLOSING',
  'ROOM_TOO_COSTLY',
  'RULES_CHANGED',
  'RULES_THREW',
  'SEAT_TAKEN',
  'WORLD_REOPENED',
] satisfies ProblemCode[];

export type GuestNumber = NonNullable<Hello['guest']>;

/** One more player at a client's screen. It has a connection and a seat of its own, and runs no frames. */
export class Guest {
  readonly events: Emitter<Pick<ClientEvents, 'chat' | 'declined' | 'commandLost'>> = createNanoEvents();
  readonly number: GuestNumber;
  welcome: Welcome | undefined;
  /** There while the relay has let it in. */
  inputs: InputSender | undefined;
  /** Why it stopped or, while it is still dialling, why the relay last turned it away. */
  problem: Problem | undefined;
  isStopped = false;
  /** While this is set it has no connection, so the relay holds its seat as it does anyone's. */
  isAway = false;
  private readonly client: Client;
  private readonly game: Game;
  private readonly firstName: string;
  private readonly commands = new CommandSender(
    (message) => this.send(message),
    (command) => this.events.emit('commandLost', command),
  );
  private readonly conversation = new Conversation(
    (message) => this.inputs && this.send(message),
    this.events,
  );
  private connection: RelayConnection | undefined;
  private held: PackedInput = NEUTRAL;
  private signOfLifeMs = -Infinity;
  private missCount = 0;
  private isLeaving = false;

  constructor(client: Client, number: GuestNumber, name: string) {
    if (!client.playback) throw new Error('A guest can join only a client that has been let in.');
    this.client = client;
    this.game = client.playback.match.game;
    this.number = number;
    this.firstName = name;
  }

  get seat(): number | undefined {
    return this.welcome?.seat;
  }

  /** The one that it came with, or the last that the relay took. */
  get name(): string {
    return this.conversation.name ?? this.firstName;
  }

  get pendingCommands(): readonly Command[] {
    this.forgetRunCommands();
    return this.commands.pending;
  }

  /** Call several times a second. It dials once the client has its own seat. */
  poll(nowMs: number): void {
    if ((this.isAway && !this.isLeaving) || this.isStopped || this.client.status === 'stopped')
      return this.hangUp();
    if (!this.inputs && !this.client.inputs) return;
    this.connection ??= new RelayConnection(this.client.options.dial, {
      onOpen: () => this.sayHello(),
      onPacket: (packet, atMs) => this.hear(packet, atMs),
      onClose: () => this.loseConnection(),
    });
    this.connection.poll(nowMs);
  }

  setInput(packed: PackedInput, nowMs: number): void {
    this.held = this.game.inputCodec.held(packed);
    if (!this.client.isPaused) this.inputs?.set(packed, this.client.matchClock.at(nowMs));
  }

  sendCommand(type: string, values: object): void {
    const packed = this.game.commandCodec.pack(type, values);
    const command = this.game.commandCodec.unpack(packed);
    if (this.isStopped) this.events.emit('commandLost', command);
    else this.commands.add(command, packed);
  }

  rename(name: string): void {
    this.conversation.rename(name);
  }

  /** Gives up its seat. If it has no connection, that is done as soon as polling has got it one. */
  leave(): void {
    this.isLeaving = true;
    if (this.inputs) this.close();
  }

  /** Leaves for good. Without a connection it cannot say so, and its seat lapses. */
  close(problem?: Problem): void {
    if (this.inputs) this.send({ type: 'leave' });
    this.isStopped = true;
    this.problem = problem;
    this.hangUp();
    this.commands.stop(this.client.newestFrame);
  }

  private sayHello(): void {
    const { hello, ticket } = this.client.options;
    const { welcome } = this;
    this.send({
      ...hello,
      type: 'hello',
      guest: this.number,
      name: this.name,
      ticket: ticket?.() ?? hello.ticket,
      roomCode: this.client.welcome?.roomCode,
      mustExist: true,
      save: undefined,
      stayId: welcome?.stayId,
      resume: welcome && { matchId: welcome.matchId, frame: 0 },
    });
  }

  private hear(packet: Uint8Array, nowMs: number): void {
    try {
      this.receive(decodeServerMessage(packet), nowMs);
    } catch (error) {
      if (!(error instanceof DecodeError)) throw error;
      this.close(problemOf('BAD_RELAY', `(${error.message})`));
    }
  }

  /** All else is for the page, which hears it on its own connection. */
  private receive(message: ServerMessage, nowMs: number): void {
    switch (message.type) {
      case 'welcome':
        return this.enter(message);
      case 'frames':
        return this.takeFrames(message.bytes, nowMs);
      case 'paced':
        return this.giveSignOfLife(nowMs);
      case 'tally':
        return this.commands.onTally(message, this.seat, this.client.newestFrame);
      case 'renamed':
      case 'declined':
        return this.conversation.receive(message);
      case 'problem':
        return this.takeProblem(problemOf(message.code, message.detail), nowMs);
    }
  }

  private enter(welcome: Welcome): void {
    const { seat, newestFrame } = welcome;
    if (seat === undefined) throw new DecodeError('it has no seat for a guest');
    this.welcome = welcome;
    this.problem = undefined;
    this.inputs = new InputSender(this.game, seat, newestFrame, (input) => this.send(input));
    this.conversation.onWelcome(welcome);
    this.missCount = 0;
    if (this.isLeaving) this.close();
  }

  private takeFrames(bytes: Uint8Array, nowMs: number): void {
    const { inputs } = this;
    if (!inputs) throw new DecodeError('it came before the welcome');
    // It may have changed during a pause, or before the welcome.
    inputs.held = this.held;
    inputs.onFrames(decodeFrames(this.game, bytes), this.client.matchClock.at(nowMs));
    this.forgetRunCommands();
    this.giveSignOfLife(nowMs);
  }

  /** What arrives prompts it, and no timer, so a hidden tab keeps its guests. */
  private giveSignOfLife(nowMs: number): void {
    if (nowMs - this.signOfLifeMs < REPORT_INTERVAL_MS) return;
    this.signOfLifeMs = nowMs;
    const roundTripMs = Math.round(this.client.reporter.roundTripMs);
    this.send({ type: 'checksums', roundTripMs, firstFrame: 1, checksums: [] });
  }

  private takeProblem(problem: Problem, nowMs: number): void {
    if (problem.code === 'NOT_CONNECTED' && this.client.inputs) this.missCount += 1;
    const isPages = PAGES_PROBLEMS.includes(problem.code) && this.missCount < MAX_MISSES;
    if (!isPages && !willPass(problem, true)) return this.close(problem);
    this.connection?.backOff(nowMs, MAX_BACK_OFF_MS.inMatch);
    this.problem = isPages ? undefined : problem;
  }

  private forgetRunCommands(): void {
    this.commands.onRun(this.client.playback?.frame ?? 0);
  }

  private hangUp(): void {
    this.connection?.close();
    this.connection = undefined;
    this.loseConnection();
  }

  private loseConnection(): void {
    this.inputs = undefined;
    this.commands.onDisconnect();
  }

  private send(message: ClientMessage): void {
    this.connection?.send(encodeMessage(message));
  }
}
