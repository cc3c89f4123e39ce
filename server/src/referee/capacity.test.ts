import { FakeNetwork } from '../../../shared/src/testing/fake-network.ts';
import { testGame } from '../../../shared/src/testing/test-game.ts';
import { describe, expect, test } from 'vitest';
import { Capacity, CHECK_INTERVAL_MS } from './capacity.ts';

const FRAME_MS = 1000 / testGame.framesPerSecond;
const LIMIT = { cores: 1, bytes: 150e6 };

/** The real relay and referee on a fake clock, where each room costs what the test says. */
class Scene {
  readonly ended = [];
  readonly holder = { roomIds: new Set(), busyMs: 0 };
  hasSpareReferee = false;
  private readonly bytes = new Map();
  private roomCount = 0;
  private peer = {};

  constructor({ isAwaited = () => false, maxRoomsPerPayer = 100 } = {}) {
    const { holder, ended } = this;
    const capacity = new Capacity({
      maxRoomsPerPayer,
      isAwaited,
      move: (roomId) => this.hasSpareReferee && holder.roomIds.delete(roomId),
      end({ room, payers }, lacking) {
        ended.push(`${payers.at(-1)}: ${lacking}`);
        relay.closeRoom(room, { code: 'ROOM_TOO_COSTLY', message: '' });
      },
    });
    const network = new FakeNetwork(testGame, {
      keepsOpen: isAwaited,
      findRoomRefusal: (header) => capacity.findRefusal(header, LIMIT),
      observe(event) {
        capacity.observe(event);
        if (event.type === 'opened') holder.roomIds.add(event.room.options.id);
      },
    });
    const { relay, clock } = network;
    const [connect, takeVerdict] = [relay.connect.bind(relay), relay.takeVerdict.bind(relay)];
    relay.connect = (peer) => connect(Object.assign(peer, this.peer));
    relay.takeVerdict = (verdict) => {
      const { roomId, checksums } = verdict;
      const code = [...relay.rooms.values()].find(({ options }) => options.id === roomId)?.options.header
        .code;
      const cpuMs = checksums.length * (network.frameCostsMs.get(code) ?? 0);
      holder.busyMs += cpuMs;
      takeVerdict(verdict);
      capacity.charge(
        [{ roomId, cpuMs, matchMs: checksums.length * FRAME_MS, bytes: this.bytes.get(code) }],
        holder,
        LIMIT,
      );
    };
    clock.every(CHECK_INTERVAL_MS, () => void capacity.check(holder, LIMIT));
    Object.assign(this, { capacity, network, clock });
  }

  /** All in the same moment. */
  open(count, address, { cores = 0.004, bytes = 5e5, id = undefined, choices = {} } = {}) {
    this.peer = { address, playerId: id };
    const tabs = Array.from({ length: count }, () => {
      const roomCode = `ROOM${++this.roomCount}`;
      const tab = Object.assign(this.network.openTab({ roomCode, choices, drawsPerSecond: 2 }), { roomCode });
      this.setCost([tab], { cores, bytes });
      return tab;
    });
    this.clock.passUntil(() => tabs.every(({ client }) => client.welcome || client.problem), 2000);
    for (const tab of tabs) if (tab.client.problem) tab.kill();
    return tabs;
  }

  setCost(tabs, { cores, bytes }) {
    for (const { roomCode } of tabs) {
      if (cores) this.network.frameCostsMs.set(roomCode, cores * FRAME_MS);
      if (bytes) this.bytes.set(roomCode, bytes);
    }
  }
}

const problemsOf = (tabs) => [...new Set(tabs.flatMap(({ client }) => client.problem?.code ?? []))];

describe('a new room', () => {
  test('is refused to an address that has its count of rooms, connected or not, until they close', () => {
    const scene = new Scene({ maxRoomsPerPayer: 5 });
    for (const tab of scene.open(5, 'hopper')) tab.kill();
    scene.clock.pass(20_000);
    expect(problemsOf(scene.open(1, 'hopper'))).toEqual(['SHARE_USED']);
    expect(problemsOf(scene.open(1, 'other'))).toEqual([]);
    scene.clock.pass(60_000);
    expect(problemsOf(scene.open(1, 'hopper'))).toEqual([]);
  });

  test.each([
    { payer: 'an address', addressAt: () => 'hopper', id: undefined },
    { payer: 'an account', addressAt: (index) => `place ${index}`, id: 'eve' },
  ])('is refused to $payer that hops among dear rooms, and to nobody else', ({ addressAt, id }) => {
    const scene = new Scene();
    const codes = Array.from({ length: 8 }, (_, index) => {
      const [tab] = scene.open(1, addressAt(index), { cores: 0.2, id });
      scene.clock.pass(5000);
      tab.kill();
      return tab.client.problem?.code;
    });
    expect(codes).toEqual([...Array(4).fill(undefined), ...Array(4).fill('SHARE_USED')]);
    expect(problemsOf(scene.open(10, 'other'))).toEqual([]);
  });

  test('counts at what its kind has cost, so a crowd of dear ones is refused and not ended', () => {
    const scene = new Scene();
    const dear = { cores: 0.2, choices: { throwAtTick: '999999' } };
    scene.open(1, 'first', dear);
    scene.clock.pass(12_000);
    const tabs = Array.from({ length: 10 }, (_, index) => scene.open(1, `place ${index}`, dear)[0]);
    expect(tabs.map(({ client }) => client.problem?.code)).toEqual([
      undefined,
      undefined,
      ...Array(8).fill('RELAY_BUSY'),
    ]);
    expect(problemsOf(scene.open(25, 'school'))).toEqual([]);
    scene.clock.pass(20_000);
    expect(scene.ended).toEqual([]);
  });

  test('is not made to look dear by others of its kind that turned dear', () => {
    const scene = new Scene();
    const [tab] = scene.open(1, 'first');
    scene.clock.pass(12_000);
    scene.setCost([tab], { cores: 0.3, bytes: 30e6 });
    scene.clock.pass(20_000);
    expect(problemsOf(scene.open(25, 'school'))).toEqual([]);
  });
});

describe('a referee that runs short', () => {
  test.each([
    { lacking: 'cores', cost: { cores: 0.1 } },
    { lacking: 'bytes', cost: { bytes: 15e6 } },
  ])('of $lacking ends rooms of whoever is over their share, and no others', ({ lacking, cost }) => {
    const scene = new Scene();
    const school = scene.open(25, 'school');
    // The dearest of all, but within its share.
    const modest = scene.open(1, 'modest', { cores: 0.15, bytes: 20e6 });
    const hog = scene.open(20, 'hog');
    scene.clock.pass(3000);
    scene.setCost(hog, cost);
    const lags = [];
    scene.clock.every(500, () => void lags.push(scene.network.relay.rooms.get('ROOM1').refereeLagSeconds));
    scene.clock.pass(45_000);
    expect(new Set(scene.ended)).toEqual(new Set([`hog: ${lacking}`]));
    expect(scene.ended.length).toBeLessThan(18);
    expect(problemsOf(hog)).toEqual(['ROOM_TOO_COSTLY']);
    expect(problemsOf([...school, ...modest, ...scene.open(1, 'stranger')])).toEqual([]);
    expect(Math.max(...lags)).toBeLessThan(2);
    expect(scene.capacity.lagSeconds).toBeLessThan(2);
  });

  test('moves rooms rather than end them, if another has space', () => {
    const scene = new Scene();
    scene.hasSpareReferee = true;
    scene.open(10, 'hog', { bytes: 20e6 });
    scene.clock.pass(3000);
    expect([scene.holder.roomIds.size, scene.ended]).toEqual([5, []]);
  });

  test('ends nothing while it catches up after a pause, however full it is', () => {
    const scene = new Scene();
    for (const address of ['one', 'two']) scene.open(4, address, { cores: 0.11 });
    scene.clock.pass(6000);
    scene.network.refereeDelayMs = 20_000;
    scene.clock.pass(1000);
    scene.network.refereeDelayMs = 5;
    scene.clock.pass(19_000);
    expect(scene.capacity.lagSeconds).toBeGreaterThan(19);
    scene.clock.pass(60_000);
    expect(scene.ended).toEqual([]);
  });
});

test('deserted rooms that report are refereed on time beside a busy one, at one a second', () => {
  const scene = new Scene({ isAwaited: (room) => room.seats.occupiedCount > 0 });
  scene.open(1, 'busy', { cores: 0.66 });
  const lags = [];
  for (let count = 0; count < 100; count++) {
    const [tab] = scene.open(1, `place ${count}`, { cores: 0.002 });
    expect(tab.client.problem).toBeUndefined();
    tab.kill();
    scene.clock.pass(750);
    lags.push(scene.capacity.lagSeconds);
  }
  expect(Math.max(...lags)).toBeLessThan(2);
  expect(scene.network.relay.rooms.size).toBeLessThan(85);

  // The figure shows their backlog too.
  scene.network.relay.closeRoom(scene.network.relay.rooms.get('ROOM1'));
  scene.network.refereeDelayMs = Infinity;
  scene.clock.pass(10_000);
  expect(scene.capacity.lagSeconds).toBeGreaterThan(9);
});
