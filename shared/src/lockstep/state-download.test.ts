import { deflateSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { ByteWriter } from '../protocol/bytes.ts';
import { decodeServerMessage, encodeMessage } from '../protocol/messages.ts';
import { decodeClientMessage } from '../protocol/read-client.ts';
import { FakeNetwork } from '../testing/fake-network.ts';
import { Bottleneck } from '../testing/fake-wire.ts';
import { makeHeavyGame } from '../testing/heavy-game.ts';
import { NETWORK_PROFILES } from './network-profiles.ts';

/** 3,000 rows pack to a little more than a full horde does. */
function runningMatch(rowCount = 3000, options = {}) {
  const network = new FakeNetwork(makeHeavyGame(rowCount, { framesPerSecond: 10 }), options);
  const first = network.join({ drawsPerSecond: 2 });
  network.clock.pass(3000);
  return { network, clock: network.clock, first };
}

/** Keeps every message that reaches a tab. */
function listen({ wire }) {
  const messages = [];
  wire.tamper = (packet) => (messages.push(decodeServerMessage(packet)), packet);
  return messages;
}

function expectVerified(clock, { client, wire }) {
  const { frame } = client.playback;
  clock.passUntil(() => client.reporter.verifiedFrame > frame, 5000);
  expect(client.desyncs).toEqual([]);
  expect(client.playback.loadCount).toBe(1);
  expect(wire.dialCount).toBe(1);
}

describe('a state', () => {
  test.each([100_000, 6000])('arrives on one connection at %i bit/s, with progress', (bitsPerSecond) => {
    const { network, clock } = runningMatch();
    const tab = network.openTab({ drawsPerSecond: 5 });
    const shares = [];
    tab.wire.bottleneck.bitsPerSecond = bitsPerSecond;
    tab.onDraw = () => {
      const { download } = tab.client;
      if (download) shares.push(download.receivedBytes / download.totalBytes);
    };
    clock.passUntil(() => tab.client.status === 'playing', (70_000 * 8000) / bitsPerSecond);
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
    expect(new Set(shares).size).toBeGreaterThan(15);
    expect(tab.client.download).toBeUndefined();
    expectVerified(clock, tab);
  });

  test('is made once for 20 joiners on one 2 Mbit/s network, who all play within 10 s', () => {
    const { network, clock } = runningMatch();
    const bottleneck = new Bottleneck(2_000_000);
    const tabs = Array.from({ length: 20 }, () =>
      network.openTab({ spectate: true, drawsPerSecond: 5, profile: NETWORK_PROFILES.broadband }),
    );
    for (const { wire } of tabs) wire.bottleneck = bottleneck;
    const heard = tabs.map(listen);
    clock.passUntil(() => tabs.every(({ client }) => client.status === 'playing'), 10_000);
    const notices = heard.flat().filter(({ type }) => type === 'state');
    expect(new Set(notices.map(({ frame }) => frame)).size).toBe(1);
    expect(tabs.map(({ wire }) => wire.dialCount)).toEqual(Array(20).fill(1));
  });

  test('of 2 MB arrives within 5 s on broadband, for few receipts', () => {
    const { network, clock } = runningMatch(100_000);
    const tab = network.openTab({ drawsPerSecond: 5, profile: NETWORK_PROFILES.broadband });
    clock.passUntil(() => tab.client.status === 'playing', 5000);
    expect(tab.client.connection.receivedBytes).toBeGreaterThan(1_600_000);
    expect(
      tab.wire.sent.map(decodeClientMessage).filter(({ type }) => type === 'receipt').length,
    ).toBeLessThan(100);
    expectVerified(clock, tab);
  });

  test('is made only for a joiner, a repair or a checkpoint', () => {
    const { network, clock } = runningMatch(1);
    const states = new Set();
    clock.every(100, () => void states.add(network.relay.rooms.get('TEST').referee.state));
    clock.pass(30_000);
    expect(states.size).toBeLessThanOrEqual(4);
  });

  test('stops flowing to a client that confirms none of it', () => {
    const { network, clock, first } = runningMatch(3000, { maxBurstBytes: 5000 });
    let pieceBytes = 0;
    const send = (packet) => {
      const message = decodeServerMessage(packet);
      if (message.type === 'piece') pieceBytes += message.bytes.length;
    };
    const hello = { ...decodeClientMessage(first.wire.sent[0]), spectate: true };
    network.relay.connect({ send, close: () => {} }).receive(encodeMessage(hello), clock.nowMs);
    clock.pass(5000);
    expect(pieceBytes).toBe(3 * 2048);
  });

  test('that is slow to make costs the joiner no tap, and no frames are asked for meanwhile', () => {
    const { network, clock, first } = runningMatch(1);
    network.refereeDelayMs = 5000;
    const tab = network.openTab({ profile: NETWORK_PROFILES.far });
    clock.passUntil(() => tab.client.welcome, 2000);
    clock.pass(900);
    tab.input({ tap: true });
    clock.pass(3000);
    expect(first.events).toMatchObject([{ type: 'tapped', seat: 1 }]);
    expect(tab.wire.sent.map((packet) => decodeClientMessage(packet).type)).not.toContain('resend');
    expect(tab.client.status).toBe('playing');
  });

  test('is asked for anew after a cut in the middle', () => {
    const { network, clock } = runningMatch();
    clock.pass(45_000);
    const { client, wire } = network.openTab();
    wire.bottleneck.bitsPerSecond = 200_000;
    clock.passUntil(() => client.download?.receivedBytes > 10_000, 5000);
    wire.cut(500);
    clock.passUntil(() => client.status === 'playing', 10_000);
    expect(client.playback.loadCount).toBe(1);
  });

  test.each([
    ['is not compressed', Uint8Array.of(255, 255, 255), /damaged/],
    [
      'unpacks to far more than its game holds',
      deflateSync(new Uint8Array(3_000_000)),
      /larger than its game/,
    ],
    ['does not fit its game', deflateSync(new ByteWriter().words([1, 2, 3]).finish()), /cut short/],
  ])('that %s stops the joiner by name', (_, bytes, message) => {
    const { network, clock } = runningMatch();
    const { referee } = network.relay.rooms.get('TEST');
    referee.state = { frame: referee.frame, bytes };
    const { client } = network.openTab();
    clock.passUntil(() => client.status === 'stopped', 2000);
    expect(client.problem).toMatchObject({ code: 'BAD_RELAY', message: expect.stringMatching(message) });
  });
});
