import { DecodeError } from '../protocol/bytes.ts';
import { decodeFrames } from '../protocol/frame-codec.ts';
import {
  type ClientMessage,
  decodeServerMessage,
  type DesyncNotice,
  encodeMessage,
  type Hello,
  type ServerMessage,
  type Welcome,
} from '../protocol/messages.ts';
import { type Problem, Refusal } from '../protocol/problems.ts';
import type { Game } from '../rules/game.ts';
import { NEUTRAL, type PackedInput } from '../rules/input.ts';
import { RulesError } from '../rules/simulation.ts';
import { FRAME_WORD } from '../state/layout.ts';
import type { DesyncEvidence } from './history.ts';
import { InputSender } from './input-sender.ts';
import { type Dial, Link } from './link.ts';
import { LivePlayback } from './live-playback.ts';
import type { EventListener, Playback } from './playback.ts';
import { Reporter } from './reporter.ts';
import type { Session, SessionStatus } from './session.ts';

const RESEND_RETRY_MS = 1000;
/** The third desync within this time ends the match for this client: repairs are not helping. */
const DESYNC_WINDOW_SECONDS = 120;
const MAX_DESYNCS = 3;
const TOO_SLOW_WARNING_SECONDS = 3;
const TOO_SLOW_LIMIT_SECONDS = 60;

export interface ClientOptions {
  readonly games: readonly Game[];
  readonly dial: Dial;
  readonly hello: Omit<Hello, 'type' | 'resume'>;
}

export interface Desync {
  readonly frame: number;
  /** False without a referee. */
  readonly canRepair: boolean;
  /** Undefined if the frame had already left this client's history. */
  readonly evidence: DesyncEvidence | undefined;
}

/** A player or a spectator in a live match. It has no I/O and no clock: both are handed to it. */
export class Client implements Session {
  onEvent: EventListener = () => {};
  /** Called each time that the relay lets this client in, reconnections included. */
  onWelcome: ((welcome: Welcome) => void) | undefined;
  /** Called after frames arrive. While nothing is drawn, call `drain` from it. */
  onFrames: (() => void) | undefined;
  problem: Problem | undefined;
  welcome: Welcome | undefined;
  live: LivePlayback | undefined;
  /** Undefined for a spectator, and between connections, when a press has nowhere to go. */
  inputs: InputSender | undefined;
  /** The newest few. */
  desyncs: Desync[] = [];
  readonly link: Link;
  readonly reporter = new Reporter();
  private readonly options: ClientOptions;
  private held: PackedInput = NEUTRAL;
  private isAdmitted = false;
  private isRepairing = false;
  private isStopped = false;
  private resendAskedMs = -Infinity;

  constructor(options: ClientOptions) {
    this.options = options;
    this.link = new Link(options.dial, {
      onOpen: () => this.sayHello(),
      onPacket: (packet, nowMs) => this.guarded(() => this.handle(decodeServerMessage(packet), nowMs)),
      onClose: () => {
        this.isAdmitted = false;
        this.inputs = undefined;
      },
    });
  }

  get status(): SessionStatus {
    if (this.isStopped) return 'stopped';
    if (!this.welcome || !this.live || this.live.playback.frame === 0) return 'connecting';
    if (!this.isAdmitted) return 'reconnecting';
    if (this.isRepairing) return 'repairing';
    // Until the frame that follows the welcome, the state may not yet have this player in it.
    const isBehind = this.live.isCatchingUp || this.live.playback.frame <= this.welcome.newestFrame;
    return isBehind ? 'catching-up' : 'playing';
  }

  get playback(): Playback | undefined {
    return this.live?.playback;
  }

  get seat(): number | undefined {
    return this.welcome?.seat;
  }

  get progress(): number {
    return this.live?.progress ?? 0;
  }

  get isTooSlow(): boolean {
    return (this.live?.lostGroundSeconds ?? 0) > TOO_SLOW_WARNING_SECONDS;
  }

  /** Whether there was a desync that no repair has yet put right. */
  get isDiverged(): boolean {
    return this.desyncs.some(({ frame, canRepair }) => !canRepair || frame > this.reporter.verifiedFrame);
  }

  /** Call several times a second. It dials, and notices a dead link. */
  poll(nowMs: number): void {
    this.link.poll(nowMs);
  }

  /** Call whenever the controls change. */
  setInput(packed: PackedInput, nowMs: number): void {
    this.held = this.playback?.match.game.inputCodec.held(packed) ?? NEUTRAL;
    this.inputs?.set(packed, nowMs);
  }

  draw(nowMs: number, hasTime: () => boolean): void {
    this.simulate((live) => live.draw(nowMs, hasTime));
  }

  /** Simulates every frame in hand without showing it, so that a hidden tab returns with no backlog. */
  drain(hasTime: () => boolean): void {
    this.simulate((live) => live.drain(hasTime));
  }

  /** Leaves for good, giving up the seat. */
  close(): void {
    if (this.isAdmitted) this.send({ type: 'leave' });
    this.stop(this.problem);
  }

  private simulate(run: (live: LivePlayback) => void): void {
    const { live } = this;
    if (!live || this.isRepairing || this.isStopped) return;
    this.guarded(() => {
      run(live);
      if (live.lostGroundSeconds > TOO_SLOW_LIMIT_SECONDS) throw new Refusal('DEVICE_TOO_SLOW');
    });
  }

  private sayHello(): void {
    const { welcome, live } = this;
    const resume = welcome && live && { matchId: welcome.matchId, frame: live.newestFrame };
    const { hello } = this.options;
    this.send({ ...hello, type: 'hello', roomCode: welcome?.roomCode ?? hello.roomCode, resume });
  }

  private handle(message: ServerMessage, nowMs: number): void {
    if (message.type === 'problem') {
      // The referee got to the throw first. Running into it here too gives the page a stack to show.
      if (message.code === 'RULES_THREW') this.drain(() => true);
      return this.stop(this.problem ?? message);
    }
    if (message.type === 'welcome') return this.enter(message, nowMs);
    const { live } = this;
    if (!live) throw new DecodeError('it came before the welcome');
    if (message.type === 'frames') return this.takeFrames(live, message.bytes, nowMs);
    if (message.type === 'status') return this.reporter.onStatus(message, nowMs);
    if (message.type === 'desync') return this.takeDesync(live, message);
    // A repair that crosses a long absence brings two states, and the second may be behind by now.
    if (message.snapshot[FRAME_WORD] < live.playback.frame) return;
    live.load(message.snapshot, message.names);
    this.reporter.trust(live.playback.frame);
    this.isRepairing = false;
  }

  private enter(welcome: Welcome, nowMs: number): void {
    const { gameId, settings, seed, seat, newestFrame } = welcome;
    const game = this.options.games.find(({ id }) => id === gameId);
    if (!game) throw new Refusal('UNKNOWN_GAME', `This room plays '${gameId}'.`);
    this.welcome = welcome;
    this.isAdmitted = this.link.isExpectingDownload = true;
    this.live ??= new LivePlayback({ game, settings, seed }, (event, isMuted) =>
      this.onEvent(event, isMuted),
    );
    this.reporter.restart();
    if (seat !== undefined)
      this.inputs = new InputSender(game, seat, newestFrame, (input) => this.send(input));
    this.inputs?.set(this.held, nowMs);
    if (this.isRepairing) this.askForRepair(this.live);
    this.onWelcome?.(welcome);
  }

  private takeFrames(live: LivePlayback, bytes: Uint8Array, nowMs: number): void {
    const frames = decodeFrames(live.playback.match.game, bytes);
    const hasGap = !live.receive(frames, nowMs);
    this.link.isExpectingDownload = this.isRepairing || live.newestFrame < (this.welcome?.newestFrame ?? 0);
    if (hasGap && nowMs - this.resendAskedMs >= RESEND_RETRY_MS) {
      this.resendAskedMs = nowMs;
      this.send({ type: 'resend', afterFrame: live.newestFrame });
    }
    this.onFrames?.();
    this.inputs?.onFrames(frames, nowMs);
    const report = this.reporter.reportIfDue(live.playback, frames.at(-1)?.number ?? 0, nowMs);
    // The checksums of a state under repair would only raise the alarm again.
    if (report) this.send(this.isRepairing ? { ...report, checksums: [] } : report);
  }

  private takeDesync(
    live: LivePlayback,
    { frame, frameBytes, expectedChecksum, canRepair }: DesyncNotice,
  ): void {
    if (this.isRepairing) return;
    const { game } = live.playback.match;
    const [frameSent] = decodeFrames(game, Uint8Array.from(frameBytes));
    const recent = this.desyncs.filter(
      (desync) => frame - desync.frame < DESYNC_WINDOW_SECONDS * game.framesPerSecond,
    );
    const desync = { frame, canRepair, evidence: live.history.evidence(frameSent, expectedChecksum) };
    this.desyncs = [...recent.slice(1 - MAX_DESYNCS), desync];
    if (!canRepair) return;
    if (this.desyncs.length === MAX_DESYNCS) throw new Refusal('REPEATED_DESYNC');
    this.isRepairing = true;
    this.askForRepair(live);
  }

  /** The simulation stands still until the state comes, so the repair can only move it forward. */
  private askForRepair(live: LivePlayback): void {
    this.send({ type: 'repair', atLeastFrame: live.playback.frame });
  }

  private send(message: ClientMessage): void {
    this.link.send(encodeMessage(message));
  }

  /** Turns what can go wrong in a match into a problem to show. Anything else is a bug, and is thrown on. */
  private guarded(action: () => void): void {
    try {
      action();
    } catch (error) {
      if (error instanceof Refusal) this.problem = error;
      else if (error instanceof RulesError)
        this.problem = new Refusal('RULES_THREW', error.message, { cause: error.cause });
      else if (error instanceof DecodeError) this.problem = new Refusal('BAD_RELAY', `(${error.message})`);
      else throw error;
      this.close();
    }
  }

  private stop(problem: Problem | undefined): void {
    this.problem = problem;
    this.isStopped = true;
    this.isAdmitted = false;
    this.inputs = undefined;
    this.link.close();
  }
}
