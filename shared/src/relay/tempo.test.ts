import { describe, expect, it } from 'vitest';
import { defineGame, flag, int } from '../index.ts';
import { FakeNetwork } from '../testing/fake-network.ts';
import { DESERTED_SECONDS } from './tempo.ts';

const game = defineGame({
  id: 'clock',
  seats: 3,
  framesPerSecond: 10,
  ticksPerFrame: 2,
  input: { isHeld: flag },
  state: { tickNumber: int(0), isHeld: flag, host: int(0, 2), waves: int(0) },
  commands: { crown: { target: int(0, 2) }, wave: {} },
  room: ({ host }) => ({ host }),
  step(state, tick) {
    state.tickNumber = tick.number;
    state.isHeld = tick.inputs[0].isHeld;
    for (const command of tick.commands) {
      if (command.type === 'crown') state.host = command.target;
      else state.waves++;
    }
  },
});

function setUp(options = {}, tab = {}) {
  const network = new FakeNetwork(game, options);
  const { clock, relay } = network;
  const join = (name, more = {}) => network.join({ name, drawsPerSecond: 20, ...tab, ...more });
  return {
    network,
    clock,
    join,
    ada: join('Ada'),
    bob: join('Bob'),
    ask({ client }, speed, isPaused) {
      client.askPace(speed, isPaused);
      clock.pass(500);
    },
    ticksIn(ms, { client }) {
      const before = client.playback.current.tickNumber;
      clock.pass(ms);
      return client.playback.current.tickNumber - before;
    },
    takeOver() {
      const [room] = relay.rooms.values();
      const frames = Array.from({ length: room.log.newestFrame }, (_, frame) =>
        room.log.after(frame, frame + 1),
      );
      const stored = { ...JSON.parse(JSON.stringify(room.save())), state: undefined, frames };
      relay.closeRoom(room);
      relay.restoreRoom(stored, clock.nowMs);
      clock.pass(1000);
    },
  };
}

describe.each([true, false])('with a referee: %s, a pause', (hasReferee) => {
  it('runs no tick for minutes, on one connection, while chat goes on at its usual rate', () => {
    const { clock, ada, bob, ask, ticksIn } = setUp({ hasReferee });
    const [heard, welcome] = [[], bob.client.welcome];
    bob.client.events.on('chat', ({ text }) => heard.push(text));
    ask(ada, 1, true);
    for (let line = 0; line < 12; line++) {
      ada.client.sendChat(`Line ${line}`, 'everyone');
      expect(ticksIn(10_000, bob)).toBe(0);
    }
    expect(heard).toHaveLength(12);
    expect(bob.client.pace).toEqual({ speed: 1, pausedBy: 'Ada', maySet: false });
    expect(bob.client.playback.frame).toBe(ada.client.playback.frame);
    expect(bob.client.reporter.verifiedFrame).toBe(bob.client.playback.frame);

    ada.client.askPace(1, false);
    for (let count = 0; count < 20; count++) {
      clock.pass(100);
      expect([bob.client.playback.presenceOf(0), bob.client.queue.pacer.speed < 1.3]).toEqual([
        'present',
        true,
      ]);
    }
    expect(ticksIn(5000, bob)).toBeCloseTo(100, -1);
    expect(bob.client.welcome).toBe(welcome);
  });

  it('outlasts a reload, a late join and a takeover', () => {
    const { clock, join, ada, bob, ask, ticksIn, takeOver } = setUp({ hasReferee });
    clock.pass(3000);
    ask(ada, 2, true);
    const { frame } = bob.client.playback;
    ada.kill();
    const [adaAgain, cy] = [join('Ada', { token: ada.token }), join('Cy')];
    takeOver();
    for (const { client } of [adaAgain, bob, cy])
      expect([client.status, client.playback.frame, client.pace.pausedBy]).toEqual(['playing', frame, 'Ada']);

    ask(adaAgain, adaAgain.client.pace.speed, false);
    expect(ticksIn(5000, cy)).toBeCloseTo(200, -1);
    expect([cy.client.playback.presenceOf(2), cy.client.desyncs]).toEqual(['present', []]);
  });
});

it('a joiner in a pause gets all the frames, though they take several bursts', () => {
  const { clock, join, ada, ask } = setUp({ hasReferee: false, maxBurstBytes: 200 });
  clock.pass(30_000);
  ask(ada, 1, true);
  expect(join('Cy').client.playback.frame).toBe(ada.client.playback.frame);
});

it('what is said in a pause lands after it, with what is then held', () => {
  const { ada, ask } = setUp();
  ask(ada, 1, true);
  ada.input({ isHeld: true });
  ada.client.sendCommand('wave', {});
  ask(ada, 1, true);
  expect(ada.client.playback.current).toMatchObject({ isHeld: false, waves: 0 });
  ask(ada, 1, false);
  expect(ada.client.playback.current).toMatchObject({ isHeld: true, waves: 1 });
});

it.each([0.5, 2])('at speed %d, ticks follow it, and a seat is held for a real minute', (speed) => {
  const { clock, ada, bob, ask, ticksIn } = setUp();
  ask(ada, speed, false);
  const presences = new Set();
  ada.onDraw = () => presences.add(ada.client.playback.presenceOf(1));
  expect(ticksIn(10_000, bob)).toBeCloseTo(200 * speed, -1);
  expect([...presences]).toEqual(['present']);
  bob.kill();
  clock.pass(58_000);
  expect(ada.client.playback.presenceOf(1)).toBe('away');
  clock.pass(4000);
  expect(ada.client.playback.presenceOf(1)).toBe('empty');
});

describe('the pace is set', () => {
  it('by the host whom the rules name, and by no other player or spectator', () => {
    const { clock, join, ada, bob, ask } = setUp();
    for (const tab of [bob, join('Cy', { spectate: true })]) ask(tab, 2, true);
    expect(ada.client.pace).toEqual({ speed: 1, maySet: true });
    ada.client.sendCommand('crown', { target: 1 });
    clock.pass(2500);
    expect([ada.client.pace.maySet, bob.client.pace.maySet]).toEqual([false, true]);
    ask(bob, 1, true);
    expect(ada.client.pace.pausedBy).toBe('Bob');
  });

  it('by any player, while the host is gone from a pause', () => {
    const { ada, bob, ask } = setUp();
    ask(ada, 1, true);
    ada.kill();
    ask(bob, 1, true);
    expect(bob.client.pace).toEqual({ speed: 1, pausedBy: 'Ada', maySet: true });
    ask(bob, 1, false);
    expect(bob.client.pace).toEqual({ speed: 1, maySet: false });
  });

  it.each([false, true])('in a room of quick play only if it is offline: %s', (isOffline) => {
    const { ada, ask } = setUp({ isOffline }, { roomCode: undefined });
    ask(ada, 1, true);
    expect(ada.client.isPaused).toBe(isOffline);
  });
});

it('a paused room that nobody is in waits for ten minutes, and then closes', () => {
  const { network, clock, ada, bob, ask } = setUp();
  ask(ada, 1, true);
  for (const tab of [ada, bob]) tab.kill();
  clock.pass(DESERTED_SECONDS * 1000 - 5000);
  expect(network.relay.rooms.get('TEST').seats.occupiedCount).toBe(2);
  clock.pass(10_000);
  expect(network.relay.rooms.size).toBe(0);
});

it('a pause ends when the last player leaves, so that a spectator is not left in it', () => {
  const { clock, join, ada, bob, ask } = setUp();
  const { client } = join('Cy', { spectate: true });
  ask(ada, 1, true);
  for (const tab of [ada, bob]) tab.client.close();
  clock.pass(1000);
  expect([client.isPaused, client.playback.presenceOf(0)]).toEqual([false, 'empty']);
});
