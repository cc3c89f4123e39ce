import { DecodeError } from '../protocol/bytes.ts';
import type { ChatLine } from '../protocol/chat.ts';
import { decodeFrames } from '../protocol/frame-codec.ts';
import {
  type ClientMessage,
  decodeServerMessage,
  type DesyncNotice,
  encodeMessage,
  type Hello,
  RECENT_STATE_SECONDS,
  type ServerMessage,
  type Welcome,
} from '../protocol/messages.ts';
import { type Problem, problemOf, Refusal, willPass } from '../protocol/problems.ts';
import type { Command } from '../rules/commands.ts';
import type { Game } from '../rules/game.ts';
import { NEUTRAL, type PackedInput } from '../rules/input.ts';
import { RulesError } from '../rules/simulation.ts';
import { SnapshotError } from '../state/snapshot.ts';
import { ClientFacts } from './client-facts.ts';
import type { Admitted } from './client-phase.ts';
import { CommandSender } from './command-sender.ts';
import { type Audience, Conversation, type Declined } from './conversation.ts';
import { type Desync, MAX_DESYNCS, withDesync } from './desyncs.ts';
import { FrameQueue } from './frame-queue.ts';
import { InputSender } from './input-sender.ts';
import type { EventListener } from './playback.ts';
import { type Dial, RelayConnection } from './relay-connection.ts';
import { Reporter } from './reporter.ts';
import type { Session } from './session.ts';
import { StateDownload } from './state-download.ts';

const RESEND_RETRY_MS = 1000;
/** A seat is held for only a minute, so its holder asks more often. */
const MAX_BACK_OFF_MS = { inMatch: 5000, newcomer: 20_000 };
const TOO_SLOW_LIMIT_SECONDS = 60;

export interface ClientOptions {
  readonly games: readonly Game[];
  readonly dial: Dial;
  readonly hello: Omit<Hello, 'type' | 'resume'>;
  /** For a relay with sign-in. It is asked on each connection, so it can give a newer one. */
  readonly ticket?: () => string | undefined;
}

export type { Desync };

/** A player or a spectator in a live match. It has no I/O and no clock: both are handed to it. */
export class Client extends ClientFacts implements Session {
  onEvent: EventListener = () => {};
  /** Called each time that the relay lets this client in, reconnections included. */
  onWelcome: ((welcome: Welcome) => void) | undefined;
  /** Called before it stops because the room plays a game that it was not given. The seat stays held. */
  onOtherGame: ((welcome: Welcome) => void) | undefined;
  /** Called after frames arrive. While nothing is drawn, call `drain` from it. */
  onFrames: (() => void) | undefined;
  /** Called for a command that this client gives up on. It is never sent again. */
  onCommandLost: (command: Command) => void = () => {};
  /** This player's own lines come back here too. */
  onChat: (line: ChatLine) => void = () => {};
  /** A line of chat, a name or a command's text was not passed on. The match goes on. */
  onDeclined: (declined: Declined) => void = () => {};
  /** Called when it comes back too late to keep its seat, and is let in as a new player. */
  onSeatGivenUp: (() => void) | undefined;
  /** The newest few. */
  desyncs: Desync[] = [];
  readonly connection: RelayConnection;
  readonly reporter = new Reporter();
  private readonly options: ClientOptions;
  private readonly commands = new CommandSender(
    (message) => this.send(message),
    (command) => this.onCommandLost(command),
  );
  private readonly conversation = new Conversation({
    send: (message) => this.inputs && this.send(message),
    onChat: (line) => this.onChat(line),
    onDeclined: (declined) => this.onDeclined(declined),
  });
  private held: PackedInput = NEUTRAL;
  private resendAskedMs = -Infinity;

  constructor(options: ClientOptions) {
    super();
    this.options = options;
    this.connection = new RelayConnection(options.dial, {
      onOpen: () => this.sayHello(),
      onPacket: (packet, nowMs) => this.guarded(() => this.handle(decodeServerMessage(packet), nowMs)),
      onClose: () => {
        this.passingProblem = undefined;
        this.commands.onDisconnect();
        if (!('inputs' in this.phase)) return;
        const { name: resumeAs, welcome, queue } = this.phase;
        this.phase = { name: 'reconnecting', resumeAs, welcome, queue };
      },
    });
  }

  /** Sent, but not yet in a frame that has been run. Oldest first. */
  get pendingCommands(): readonly Command[] {
    return this.commands.pending;
  }

  /** The one that it came with, or the last that the relay took. */
  get name(): string {
    return this.conversation.name ?? this.options.hello.name;
  }

  /** Whether there was a desync that no repair has yet put right. */
  get isDiverged(): boolean {
    return this.desyncs.some(({ frame, canRepair }) => !canRepair || frame > this.reporter.verifiedFrame);
  }

  /** Call several times a second. It dials, and notices a dead connection. */
  poll(nowMs: number): void {
    this.connection.poll(nowMs);
    this.reporter.poll(nowMs);
  }

  /** Call whenever the controls change. */
  setInput(packed: PackedInput, nowMs: number): void {
    this.held = this.playback?.match.game.inputCodec.held(packed) ?? NEUTRAL;
    this.inputs?.set(packed, nowMs);
  }

  /** Throws at once on a value that the game's declaration does not allow. Without a seat, the command is lost. */
  sendCommand(type: string, values: object): void {
    const codec = this.playback?.match.game.commandCodec;
    if (!codec) return this.onCommandLost({ ...values, type });
    const packed = codec.pack(type, values);
    if (this.seat === undefined || this.phase.name === 'stopped') this.onCommandLost(codec.unpack(packed));
    else this.commands.add(codec.unpack(packed), packed);
  }

  /** Returns why, if the text was not sent. Otherwise it comes back once, to `onChat` or to `onDeclined`. */
  sendChat(text: string, audience: Audience): Problem | undefined {
    if (!('inputs' in this.phase)) return problemOf('NOT_CONNECTED');
    if (this.seat === undefined) return problemOf('CHAT_NO_SEAT');
    if (audience === 'everyone') return this.conversation.say(text, undefined);
    const { teammates: seats } = this;
    if (!seats) return problemOf('CHAT_NO_TEAM');
    return this.conversation.say(text, { seats, frame: this.phase.queue.playback.frame });
  }

  /** The name shows once a frame brings it, with a number after it if someone else has it. */
  rename(name: string): void {
    this.conversation.rename(name);
  }

  draw(nowMs: number, hasTime: () => boolean): void {
    this.simulate((queue) => queue.draw(nowMs, hasTime));
  }

  /** Simulates every frame in hand without showing it, so that a hidden tab returns with no backlog. */
  drain(hasTime: () => boolean): void {
    this.simulate((queue) => queue.drain(hasTime));
  }

  /** Leaves for good, giving up the seat. */
  close(): void {
    this.leave(undefined);
  }

  private simulate(run: (queue: FrameQueue) => void): void {
    const { phase } = this;
    if (phase.name !== 'playing' && (phase.name !== 'reconnecting' || phase.resumeAs !== 'playing')) return;
    this.guarded(() => {
      run(phase.queue);
      this.commands.onRun(phase.queue.playback.frame);
      if (phase.queue.lostGroundSeconds > TOO_SLOW_LIMIT_SECONDS) throw new Refusal('DEVICE_TOO_SLOW');
    });
  }

  private sayHello(): void {
    const { welcome, conversation } = this;
    const resume = welcome && { matchId: welcome.matchId, frame: this.newestFrame, chat: conversation.heard };
    const { hello } = this.options;
    const ticket = this.options.ticket?.() ?? hello.ticket;
    this.send({
      ...hello,
      type: 'hello',
      name: this.name,
      ticket,
      roomCode: welcome?.roomCode ?? hello.roomCode,
      stayId: welcome ? welcome.stayId : hello.stayId,
      resume,
    });
  }

  private handle(message: ServerMessage, nowMs: number): void {
    if (message.type === 'problem') return this.takeProblem(message, nowMs);
    if (message.type === 'welcome') return this.enter(message, nowMs);
    if (message.type === 'wait') return;
    if (message.type === 'chat' || message.type === 'renamed' || message.type === 'declined')
      return this.conversation.receive(message);
    const { phase } = this;
    if (!('inputs' in phase)) throw new DecodeError('it came before the welcome');
    if (message.type === 'frames') return this.takeFrames(phase, message.bytes, nowMs);
    if (message.type === 'status') return this.reporter.onStatus(message, nowMs);
    if (message.type === 'tally') return this.commands.onTally(message, this.seat, this.newestFrame);
    if (message.type === 'desync') return this.takeDesync(phase, message);
    if (message.type === 'piece') return this.takePiece(phase, message.bytes, nowMs);
    this.phase = { ...phase, download: new StateDownload(phase.queue.playback.match.game, message) };
  }

  private takeProblem(problem: Problem, nowMs: number): void {
    const isInMatch = this.welcome !== undefined;
    if (willPass(problem, isInMatch)) {
      this.connection.backOff(nowMs, isInMatch ? MAX_BACK_OFF_MS.inMatch : MAX_BACK_OFF_MS.newcomer);
      this.passingProblem = problem;
      return;
    }
    // The referee got to the throw first. Running into it here too gives the page a stack to show.
    if (problem.code === 'RULES_THREW') this.drain(() => true);
    this.stop(problem);
  }

  private takePiece(phase: Admitted, piece: Uint8Array, nowMs: number): void {
    const { queue, download } = phase;
    if (!download) throw new DecodeError('a piece came before its state was announced');
    download.add(piece);
    this.send(download.receiptIfDue(nowMs));
    if (!download.isComplete) return;
    queue.load(download.unpack(), download.notice.names);
    queue.receive(download.frames, nowMs);
    this.reporter.trust(queue.playback.frame);
    this.commands.onRun(queue.playback.frame);
    this.phase = { ...phase, name: 'playing', download: undefined };
  }

  private enter(welcome: Welcome, nowMs: number): void {
    const { gameId, settings, seed, seat, newestFrame } = welcome;
    const game = this.options.games.find(({ id }) => id === gameId);
    if (!game) {
      this.onOtherGame?.(welcome);
      throw new Refusal('UNKNOWN_GAME', `This room plays '${gameId}'.`);
    }
    const queue =
      this.queue ??
      new FrameQueue({ game, settings, seed }, (event, isMuted) => this.onEvent(event, isMuted));
    const inputs =
      seat === undefined ? undefined : new InputSender(game, seat, newestFrame, (input) => this.send(input));
    const name = this.phase.name === 'reconnecting' ? this.phase.resumeAs : 'playing';
    this.passingProblem = undefined;
    this.phase = { name, welcome, queue, inputs };
    this.connection.onAdmitted();
    this.reporter.restart();
    inputs?.set(this.held, nowMs);
    if (name === 'repairing') this.askForRepair(queue);
    this.conversation.onWelcome(welcome);
    this.onWelcome?.(welcome);
    if (welcome.hasLostSeat) this.onSeatGivenUp?.();
  }

  private takeFrames({ name, welcome, queue, download }: Admitted, bytes: Uint8Array, nowMs: number): void {
    const { game } = queue.playback.match;
    const frames = decodeFrames(game, bytes);
    for (const frame of frames) download?.frames.push(frame);
    this.send(download?.receiptIfDue(nowMs));
    const isUnbroken = queue.receive(frames, nowMs);
    const isJoining = queue.newestFrame < welcome.newestFrame;
    const lastWaitFrame = welcome.newestFrame + RECENT_STATE_SECONDS * game.framesPerSecond;
    // A state will close the gap, if it is on its way or may yet be announced.
    const hasGap = !isUnbroken && !download && !(isJoining && frames[0].number <= lastWaitFrame);
    this.connection.isExpectingDownload = name === 'repairing' || isJoining;
    if (hasGap && nowMs - this.resendAskedMs >= RESEND_RETRY_MS) {
      this.resendAskedMs = nowMs;
      this.send({ type: 'resend', afterFrame: queue.newestFrame });
    }
    this.onFrames?.();
    this.inputs?.onFrames(frames, nowMs);
    const report = this.reporter.reportIfDue(queue.playback, nowMs);
    // The checksums of a state under repair would only raise the alarm again.
    if (report) this.send(name === 'repairing' ? { ...report, checksums: [] } : report);
  }

  private takeDesync(phase: Admitted, notice: DesyncNotice): void {
    if (phase.name === 'repairing') return;
    const { queue } = phase;
    this.desyncs = withDesync(this.desyncs, notice, queue);
    if (!notice.canRepair) return;
    if (this.desyncs.length === MAX_DESYNCS) throw new Refusal('REPEATED_DESYNC');
    this.phase = { ...phase, name: 'repairing' };
    this.askForRepair(queue);
  }

  /** The simulation stands still until the state comes, so the repair can only move it forward. */
  private askForRepair(queue: FrameQueue): void {
    this.send({ type: 'repair', atLeastFrame: queue.playback.frame });
  }

  private send(message: ClientMessage | undefined): void {
    if (message) this.connection.send(encodeMessage(message));
  }

  /** Turns what can go wrong in a match into a problem to show. Anything else is a bug, and is thrown on. */
  private guarded(action: () => void): void {
    try {
      action();
    } catch (error) {
      if (error instanceof Refusal) this.leave(error);
      else if (error instanceof RulesError)
        this.leave(new Refusal('RULES_THREW', error.message, { cause: error.cause }));
      else if (error instanceof DecodeError || error instanceof SnapshotError)
        this.leave(new Refusal('BAD_RELAY', `(${error.message})`));
      else throw error;
    }
  }

  private leave(problem: Problem | undefined): void {
    if ('inputs' in this.phase) this.send({ type: 'leave' });
    this.stop(problem);
  }

  /** The first reason to stop is the one that stays. */
  private stop(problem: Problem | undefined): void {
    if (this.phase.name === 'stopped') return;
    this.phase = { name: 'stopped', problem, welcome: this.welcome, queue: this.queue };
    this.connection.close();
    this.playback?.simulation.dispose();
    this.commands.stop(this.newestFrame);
    if (problem) this.conversation.stop();
  }
}
