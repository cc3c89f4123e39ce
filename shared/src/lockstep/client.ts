import { createNanoEvents, type Emitter } from 'nanoevents';
import { DecodeError } from '../protocol/bytes.ts';
import { decodeFrames } from '../protocol/frame-codec.ts';
import {
  type ClientMessage,
  decodeServerMessage,
  type DesyncNotice,
  encodeMessage,
  type Hello,
  type Pace,
  RECENT_STATE_SECONDS,
  type ServerMessage,
  type ToldPace,
  type Welcome,
} from '../protocol/messages.ts';
import { type Problem, problemOf, Refusal, willPass } from '../protocol/problems.ts';
import type { Command } from '../rules/commands.ts';
import type { Game } from '../rules/game.ts';
import { NEUTRAL, type PackedInput } from '../rules/input.ts';
import { RulesError } from '../rules/simulation.ts';
import { SnapshotError } from '../state/snapshot.ts';
import { CommandSender } from './command-sender.ts';
import { type Audience, Conversation, type ConversationEvents } from './conversation.ts';
import { type Desync, FrameQueue } from './frame-queue.ts';
import { InputSender } from './input-sender.ts';
import { MatchClock } from './match-clock.ts';
import type { EventListener, Playback } from './playback.ts';
import type { Recording } from './recorder.ts';
import { type Dial, RelayConnection } from './relay-connection.ts';
import { Reporter } from './reporter.ts';
import { teammatesOf } from './room-facts.ts';
import type { Session, SessionStatus } from './session.ts';
import { StateDownload } from './state-download.ts';

const RESEND_RETRY_MS = 1000;
/** A seat is held for only a minute, so its holder asks more often. */
export const MAX_BACK_OFF_MS = { inMatch: 5000, newcomer: 20_000 };
const TOO_SLOW_LIMIT_SECONDS = 60;
/** This many desyncs within this time end the match for this client: repairs are not helping. */
const DESYNC_LIMIT = { count: 3, seconds: 120 };

export interface ClientOptions {
  readonly games: readonly Game[];
  readonly dial: Dial;
  readonly hello: Omit<Hello, 'type' | 'resume'>;
  /** For a relay with sign-in. It is asked on each connection, so it can give a newer one. */
  readonly ticket?: () => string | undefined;
}

export interface ClientEvents extends ConversationEvents {
  /** The relay has let this client in, for the first time or again. */
  welcome(welcome: Welcome): void;
  /** It is about to stop, because the room plays a game that it was not given. The seat stays held. */
  otherGame(welcome: Welcome): void;
  /** Something in `pace` has changed. */
  pace(before: ToldPace): void;
  /** Frames have arrived. While nothing is drawn, call `drain` on this. */
  frames(): void;
  /** It has given up on a command, which is never sent again. */
  commandLost(command: Command): void;
}

/** A player or a spectator in a live match. It has no I/O and no clock: both are handed to it. */
export class Client implements Session {
  readonly events: Emitter<ClientEvents> = createNanoEvents();
  onEvent: EventListener = () => {};
  /** Why it stopped or, while it is still dialling, why the relay last turned it away. */
  problem: Problem | undefined;
  /** These two are there from the first welcome on. */
  welcome: Welcome | undefined;
  queue: FrameQueue | undefined;
  /** These two belong to one connection. A spectator has no inputs. */
  inputs: InputSender | undefined;
  download: StateDownload | undefined;
  /** The recent ones. */
  desyncs: Desync[] = [];
  pace: ToldPace = { speed: 1, maySet: false };
  /** Frames and inputs are timed by this, and the connection by real time. */
  readonly matchClock = new MatchClock();
  readonly connection: RelayConnection;
  readonly reporter = new Reporter();
  readonly options: ClientOptions;
  private readonly commands = new CommandSender(
    (message) => this.send(message),
    (command) => this.events.emit('commandLost', command),
  );
  private readonly conversation = new Conversation(
    (message) => this.inputs && this.send(message),
    this.events,
  );
  private phase: 'dialling' | 'admitted' | 'stopped' = 'dialling';
  /** A repair outlasts a lost connection. */
  private isRepairing = false;
  private held: PackedInput = NEUTRAL;
  private resendAskedMs = -Infinity;

  constructor(options: ClientOptions) {
    this.options = options;
    this.connection = new RelayConnection(options.dial, {
      onOpen: () => this.sayHello(),
      onPacket: (packet, nowMs) => this.guarded(() => this.receive(decodeServerMessage(packet), nowMs)),
      onClose: () => this.loseConnection(),
    });
  }

  get status(): SessionStatus {
    const { phase, welcome, queue } = this;
    if (phase === 'stopped') return 'stopped';
    if (!welcome || !queue || queue.playback.frame === 0) return 'connecting';
    if (phase === 'dialling') return 'reconnecting';
    if (this.isRepairing) return 'repairing';
    // Until the frame that follows the welcome, the state may not yet have this player in it. A pause brings none.
    const firstFrame = welcome.newestFrame + (this.isPaused ? 0 : 1);
    return queue.isCatchingUp || queue.playback.frame < firstFrame ? 'catching-up' : 'playing';
  }

  get isPaused(): boolean {
    return this.pace.pausedBy !== undefined;
  }

  get playback(): Playback | undefined {
    return this.queue?.playback;
  }

  get seat(): number | undefined {
    return this.welcome?.seat;
  }

  get progress(): number {
    return this.queue?.progress ?? 0;
  }

  get newestFrame(): number {
    return this.queue?.newestFrame ?? 0;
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

  /** What it has played, for a replay. */
  recording(): Recording | undefined {
    return this.queue && { ...this.queue.recording(), savedBy: this.seat };
  }

  // What the page does

  /** Call several times a second. It dials, and notices a dead connection. */
  poll(nowMs: number): void {
    this.connection.poll(nowMs);
    this.reporter.poll(nowMs);
  }

  /** Call whenever the controls change. */
  setInput(packed: PackedInput, nowMs: number): void {
    this.held = this.playback?.match.game.inputCodec.held(packed) ?? NEUTRAL;
    if (!this.isPaused) this.inputs?.set(packed, this.matchClock.at(nowMs));
  }

  /** Asks the relay, which obeys only if `pace.maySet`. */
  askPace(speed: Pace['speed'], isPaused: boolean): void {
    if (this.phase === 'admitted') this.send({ type: 'pace', speed, isPaused });
  }

  /** Throws at once on a value that the game's declaration does not allow. Without a seat, the command is lost. */
  sendCommand(type: string, values: object): void {
    const codec = this.playback?.match.game.commandCodec;
    if (!codec) return this.events.emit('commandLost', { ...values, type });
    const packed = codec.pack(type, values);
    const command = codec.unpack(packed);
    if (this.seat === undefined || this.phase === 'stopped') this.events.emit('commandLost', command);
    else this.commands.add(command, packed);
  }

  /** Returns why, if the text was not sent. Otherwise it comes back once, as `chat` or as `declined`. */
  sendChat(text: string, audience: Audience, phrase?: number): Problem | undefined {
    const { playback, seat } = this;
    if (this.phase !== 'admitted' || !playback) return problemOf('NOT_CONNECTED');
    if (seat === undefined) return problemOf('CHAT_NO_SEAT');
    if (audience === 'everyone') return this.conversation.say(text, undefined, phrase);
    const seats = teammatesOf(this);
    if (!seats) return problemOf('CHAT_NO_TEAM');
    return this.conversation.say(text, { seats, frame: playback.frame }, phrase);
  }

  /** The name shows once a frame brings it, with a number after it if someone else has it. */
  rename(name: string): void {
    this.conversation.rename(name);
  }

  draw(nowMs: number, hasTime: () => boolean): void {
    // In a pause, everyone is to see the same frame: the last.
    if (this.isPaused) this.drain(hasTime);
    else this.simulate((queue) => queue.draw(this.matchClock.at(nowMs), hasTime));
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
    const { queue } = this;
    if (!queue || this.isRepairing || this.phase === 'stopped') return;
    this.guarded(() => {
      run(queue);
      this.commands.onRun(queue.playback.frame);
      if (queue.lostGroundSeconds > TOO_SLOW_LIMIT_SECONDS) throw new Refusal('DEVICE_TOO_SLOW');
    });
  }

  // What the relay says

  private receive(message: ServerMessage, nowMs: number): void {
    switch (message.type) {
      case 'wait':
        return;
      case 'welcome':
        return this.enter(message, nowMs);
      case 'problem':
        return this.takeProblem(problemOf(message.code, message.detail), nowMs);
      case 'chat':
      case 'renamed':
      case 'declined':
        return this.conversation.receive(message);
    }
    const { welcome, queue } = this;
    if (this.phase !== 'admitted' || !welcome || !queue) throw new DecodeError('it came before the welcome');
    switch (message.type) {
      case 'frames':
        return this.takeFrames(welcome, queue, message.bytes, nowMs);
      case 'paced':
        this.takePace(message.pace, nowMs);
        if (this.isPaused) this.standStill(queue, message.frame, nowMs);
        return;
      case 'mark':
        return void welcome.marks.push(message.mark);
      case 'status':
        return this.reporter.onStatus(message, nowMs);
      case 'tally':
        return this.commands.onTally(message, welcome.seat, queue.newestFrame);
      case 'desync':
        return this.takeDesync(queue, message);
      case 'state':
        this.download = new StateDownload(queue.playback.match.game, message);
        return;
      case 'piece':
        return this.takePiece(queue, message.bytes, nowMs);
    }
  }

  private takeFrames(welcome: Welcome, queue: FrameQueue, bytes: Uint8Array, nowMs: number): void {
    const { download, isRepairing } = this;
    const { game } = queue.playback.match;
    const frames = decodeFrames(game, bytes);
    const matchMs = this.matchClock.at(nowMs);
    const isUnbroken = queue.receive(frames, matchMs);
    for (const frame of frames) download?.frames.push(frame);
    this.send(download?.receiptIfDue(nowMs));

    const isJoining = queue.newestFrame < welcome.newestFrame;
    const lastWaitFrame = welcome.newestFrame + RECENT_STATE_SECONDS * game.framesPerSecond;
    const mayGetState = download !== undefined || (isJoining && frames[0].number <= lastWaitFrame);
    this.connection.isExpectingDownload = isRepairing || isJoining;
    if (!isUnbroken && !mayGetState) this.askForMissedFrames(queue, nowMs);

    this.events.emit('frames');
    this.inputs?.onFrames(frames, matchMs);
    this.report(queue, nowMs);
  }

  private takePace(pace: ToldPace, nowMs: number): void {
    const before = this.pace;
    if (JSON.stringify(pace) === JSON.stringify(before)) return;
    this.pace = pace;
    this.matchClock.setRate(this.isPaused ? 0 : pace.speed, nowMs);
    // What is held may have changed during a pause.
    this.setInput(this.held, nowMs);
    this.events.emit('pace', before);
  }

  /** In a pause, the relay's word of it prompts all that a frame would. */
  private standStill(queue: FrameQueue, newestFrame: number, nowMs: number): void {
    this.send(this.download?.receiptIfDue(nowMs));
    if (!this.download && queue.newestFrame < newestFrame) this.askForMissedFrames(queue, nowMs);
    this.connection.isExpectingDownload = this.status !== 'playing';
    this.events.emit('frames');
    this.report(queue, nowMs);
  }

  private report(queue: FrameQueue, nowMs: number): void {
    const report = this.reporter.reportIfDue(queue.playback, nowMs);
    // The checksums of a state under repair would only raise the alarm again.
    if (report) this.send(this.isRepairing ? { ...report, checksums: [] } : report);
  }

  private askForMissedFrames(queue: FrameQueue, nowMs: number): void {
    if (nowMs - this.resendAskedMs < RESEND_RETRY_MS) return;
    this.resendAskedMs = nowMs;
    this.send({ type: 'resend', afterFrame: queue.newestFrame });
  }

  private takePiece(queue: FrameQueue, piece: Uint8Array, nowMs: number): void {
    const { download } = this;
    if (!download) throw new DecodeError('a piece came before its state was announced');
    download.add(piece);
    this.send(download.receiptIfDue(nowMs));
    if (!download.isComplete) return;
    queue.load(download.unpack(), download.notice.names);
    queue.receive(download.frames, this.matchClock.at(nowMs));
    this.reporter.trust(queue.playback.frame);
    this.commands.onRun(queue.playback.frame);
    this.download = undefined;
    this.isRepairing = false;
  }

  private takeDesync(queue: FrameQueue, notice: DesyncNotice): void {
    if (this.isRepairing) return;
    const oldestFrame = notice.frame - DESYNC_LIMIT.seconds * queue.playback.match.game.framesPerSecond;
    const recent = this.desyncs.filter(({ frame }) => frame > oldestFrame);
    this.desyncs = [...recent, queue.noteDesync(notice)].slice(-DESYNC_LIMIT.count);
    if (!notice.canRepair) return;
    if (this.desyncs.length === DESYNC_LIMIT.count) throw new Refusal('REPEATED_DESYNC');
    this.isRepairing = true;
    this.askForRepair(queue);
  }

  /** The simulation stands still until the state comes, so the repair can only move it forward. */
  private askForRepair(queue: FrameQueue): void {
    this.send({ type: 'repair', atLeastFrame: queue.playback.frame });
  }

  // Coming and going

  private sayHello(): void {
    const { welcome, conversation } = this;
    const { hello, ticket } = this.options;
    this.send({
      ...hello,
      type: 'hello',
      name: this.name,
      ticket: ticket?.() ?? hello.ticket,
      roomCode: welcome?.roomCode ?? hello.roomCode,
      stayId: welcome ? welcome.stayId : hello.stayId,
      resume: welcome && { matchId: welcome.matchId, frame: this.newestFrame, chat: conversation.heard },
    });
  }

  private enter(welcome: Welcome, nowMs: number): void {
    const { gameId, settings, seed, seat, newestFrame } = welcome;
    const game = this.options.games.find(({ id }) => id === gameId);
    if (!game) {
      this.events.emit('otherGame', welcome);
      throw new Refusal('UNKNOWN_GAME', `This room plays '${gameId}'.`);
    }
    this.queue ??= new FrameQueue({ game, settings, seed }, (event, isMuted) => this.onEvent(event, isMuted));
    this.phase = 'admitted';
    this.welcome = welcome;
    this.problem = undefined;
    this.connection.onAdmitted();
    this.reporter.restart();
    this.takePace(welcome.pace, nowMs);
    if (seat !== undefined)
      this.inputs = new InputSender(game, seat, newestFrame, (input) => this.send(input));
    this.setInput(this.held, nowMs);
    if (this.isRepairing) this.askForRepair(this.queue);
    this.conversation.onWelcome(welcome);
    this.events.emit('welcome', welcome);
  }

  private loseConnection(): void {
    if (this.phase === 'stopped') return;
    this.phase = 'dialling';
    this.problem = this.inputs = this.download = undefined;
    this.commands.onDisconnect();
  }

  private takeProblem(problem: Problem, nowMs: number): void {
    const isInMatch = this.welcome !== undefined;
    if (willPass(problem, isInMatch)) {
      this.connection.backOff(nowMs, isInMatch ? MAX_BACK_OFF_MS.inMatch : MAX_BACK_OFF_MS.newcomer);
      this.problem = problem;
      return;
    }
    // The referee got to the throw first. Running into it here too gives the page a stack to show.
    if (problem.code === 'RULES_THREW') this.drain(() => true);
    this.stop(problem);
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
    if (this.phase === 'admitted') this.send({ type: 'leave' });
    this.stop(problem);
  }

  /** The first reason to stop is the one that stays. */
  private stop(problem: Problem | undefined): void {
    if (this.phase === 'stopped') return;
    this.phase = 'stopped';
    this.problem = problem;
    this.inputs = this.download = undefined;
    this.connection.close();
    this.playback?.simulation.dispose();
    this.commands.stop(this.newestFrame);
    if (problem) this.conversation.stop();
  }

  private send(message: ClientMessage | undefined): void {
    if (message) this.connection.send(encodeMessage(message));
  }
}
