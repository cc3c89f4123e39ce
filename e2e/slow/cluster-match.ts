import type { SocketPlayer } from '../../server/src/testing/socket-player.ts';
import { decodeServerMessage } from '../../shared/src/protocol/messages.ts';
import type { Frame } from '../../shared/src/rules/frame.ts';
import { expect } from 'vitest';
import { until } from '../support/programs.ts';
import { type ClusterRig, RULES } from './cluster-rig.ts';

export const [game] = RULES.games;

const countStates = ({ packets }: SocketPlayer): number =>
  packets.filter((packet) => decodeServerMessage(packet).type === 'state').length;

/** A match under way, with clients on both relays, and what must still be true of it after a fault. */
export class ClusterMatch {
  /** Which of the rig's relays. */
  ownerIndex = 0;
  readonly clients: SocketPlayer[] = [];
  private readonly rig: ClusterRig;
  private before: { seat: number | undefined; stateCount: number; arrivalCount: number }[] = [];

  constructor(rig: ClusterRig) {
    this.rig = rig;
  }

  get newestFrame(): number {
    return Math.max(...this.clients.map(({ frame }) => frame));
  }

  /** Call before each fault. */
  async play(): Promise<void> {
    const { rig, clients } = this;
    while (clients.length < Math.min(4, game.seats - 1)) clients.push(await rig.join());
    while ((await rig.metrics('lockstep_connections')).includes(0))
      clients.push(await rig.join({ spectate: true }));
    await this.resumed();
    const roomCounts = await rig.metrics('lockstep_rooms');
    expect(roomCounts.toSorted()).toEqual([0, 1]);
    this.ownerIndex = roomCounts.indexOf(1);
    this.before = clients.map((player) => ({
      seat: player.client.seat,
      stateCount: countStates(player),
      arrivalCount: player.arrivals.length,
    }));
  }

  /** Waits until the referee has agreed with every client on a frame that is yet to come. */
  async resumed(): Promise<void> {
    const frame = this.newestFrame + game.framesPerSecond;
    const isSettled = ({ client }: SocketPlayer): unknown =>
      client.problem ?? client.reporter.verifiedFrame > frame;
    await until(() => this.clients.every(isSettled), 'play to resume');
    expect(this.clients.flatMap(({ client }) => client.problem ?? [])).toEqual([]);
  }

  /** Every frame that anyone saw, once it is sure that nobody saw it otherwise. */
  history(): Map<number, Frame> {
    const history = new Map<number, Frame>();
    for (const { frame } of this.clients.flatMap(({ arrivals }) => arrivals)) {
      expect(frame).toEqual(history.get(frame.number) ?? frame);
      history.set(frame.number, frame);
    }
    return history;
  }

  /** Returns the longest that any client went without a frame. */
  async expectCarriedOn(): Promise<number> {
    await this.resumed();
    const history = this.history();
    const commonFrame = Math.min(...this.clients.map(({ frame }) => frame));
    expect(new Set(this.clients.map(({ client }) => client.playback?.checksumAt(commonFrame))).size).toBe(1);
    const pausesMs = this.clients.flatMap((player, index) => {
      const { seat, stateCount, arrivalCount } = this.before[index];
      const arrivals = player.arrivals.slice(arrivalCount - 1);
      const frames = arrivals.map(({ frame }) => frame);
      expect(frames.map(({ number }) => number)).toEqual(frames.map((_, step) => frames[0].number + step));
      expect([player.client.seat, countStates(player), player.client.desyncs]).toEqual([
        seat,
        stateCount,
        [],
      ]);
      expect(
        frames.flatMap(({ changes }) => changes).filter(({ kind }) => kind === 'join' || kind === 'leave'),
      ).toEqual([]);
      const lastSecond = [...history.values()].filter(
        ({ number }) => number > commonFrame - game.framesPerSecond,
      );
      if (seat !== undefined)
        expect(lastSecond.flatMap(({ inputs }) => inputs.map((input) => input.seat))).toContain(seat);
      return arrivals.slice(1).map(({ atMs }, step) => atMs - arrivals[step].atMs);
    });
    const joiner = await this.rig.join({ spectate: true });
    await until(() => joiner.client.reporter.verifiedFrame > 0, 'the joiner to be checked');
    expect(joiner.client.desyncs).toEqual([]);
    joiner.close();
    return Math.round(Math.max(...pausesMs));
  }

  async expectEnded(code: string): Promise<void> {
    await until(() => this.clients.every(({ client }) => client.problem), 'the match to end');
    expect(new Set(this.clients.map(({ client }) => client.problem?.code))).toEqual(new Set([code]));
    this.history();
  }
}
