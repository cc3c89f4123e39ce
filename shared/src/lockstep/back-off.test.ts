import { describe, expect, it } from 'vitest';
import { decodeServerMessage, encodeMessage, type Hello } from '../protocol/messages.ts';
import { decodeClientMessage } from '../protocol/read-client.ts';
import { type ProblemCode, Refusal } from '../protocol/problems.ts';
import { FakeNetwork } from '../testing/fake-network.ts';
import { testGame } from '../testing/test-game.ts';

function setUp() {
  const limit: { code?: ProblemCode } = {};
  const network = new FakeNetwork(testGame, {
    maxSpectators: 1,
    checkEntry() {
      if (limit.code) throw new Refusal(limit.code);
    },
  });
  return { network, clock: network.clock, limit };
}

describe('a client that is turned away', () => {
  it.each(['TOO_MANY_CONNECTIONS', 'TOO_MANY_JOINS', 'RELAY_FULL', 'SIGN_IN_UNAVAILABLE'] as const)(
    'with %s says why, dials less and less often, and gets in when that has passed',
    (code) => {
      const { network, clock, limit } = setUp();
      const player = network.join({ drawsPerSecond: 5 });
      const stayId = player.client.welcome?.stayId;
      limit.code = code;
      player.wire.cut(0);
      const newcomer = network.openTab({ drawsPerSecond: 5 });
      clock.pass(40_000);
      expect(player.client).toMatchObject({ status: 'reconnecting', problem: { code } });
      expect(newcomer.client).toMatchObject({ status: 'connecting', problem: { code } });
      expect(player.wire.dialCount).toBeLessThan(20);
      expect(newcomer.wire.dialCount).toBeLessThan(9);
      limit.code = undefined;
      clock.pass(22_000);
      for (const { client } of [player, newcomer])
        expect(client).toMatchObject({ status: 'playing', problem: undefined });
      expect(player.client.welcome?.stayId).toBe(stayId);
    },
  );

  it('stops saying why once the relay no longer answers', () => {
    const { network, clock, limit } = setUp();
    limit.code = 'RELAY_FULL';
    const { client, wire } = network.openTab();
    clock.passUntil(() => client.problem !== undefined, 1000);
    wire.cut(10_000);
    clock.pass(5000);
    expect(client).toMatchObject({ status: 'connecting', problem: undefined });
  });

  it('for good does not dial again', () => {
    const { network, clock, limit } = setUp();
    limit.code = 'NOT_ADMITTED';
    const { client, wire } = network.openTab();
    clock.pass(10_000);
    expect([client.status, wire.dialCount]).toEqual(['stopped', 1]);
  });

  it('from watching waits for the place that it had', () => {
    const { network, clock } = setUp();
    network.join();
    const { client, wire } = network.join({ spectate: true });
    wire.cut(1000);
    const other = network.join({ spectate: true });
    clock.pass(3000);
    expect(client).toMatchObject({ status: 'reconnecting', problem: { code: 'TOO_MANY_SPECTATORS' } });
    other.client.close();
    clock.pass(6000);
    expect(client.status).toBe('playing');
  });
});

it("a spectator's dead connection does not hold the last place against it", () => {
  const { network, clock } = setUp();
  network.join();
  const { client, wire } = network.join({ spectate: true });
  const hello = decodeClientMessage(wire.sent[0]) as Hello;
  const resume = { matchId: client.welcome!.matchId, frame: client.newestFrame };
  const packets: Uint8Array[] = [];
  network.relay
    .connect({ send: (packet) => packets.push(packet), close() {} })
    .receive(encodeMessage({ ...hello, resume }), clock.nowMs);
  expect(decodeServerMessage(packets[0]).type).toBe('welcome');
  expect(network.relay.rooms.get('TEST')?.spectatorCount).toBe(1);
});
