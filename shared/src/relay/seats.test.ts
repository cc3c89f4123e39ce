import { describe, expect, it, vi } from 'vitest';
import { decodeServerMessage } from '../protocol/messages.ts';
import { FakeNetwork } from '../testing/fake-network.ts';
import { makeTestGame } from '../testing/test-game.ts';

const game = makeTestGame({ seats: 2 });

describe('a player who was cut off', () => {
  it.each([
    [30_000, 0],
    [65_000, 1],
  ])('for %i ms hears %i times that the seat was given up', (cutMs, count) => {
    const network = new FakeNetwork(game);
    const { client, wire } = network.join();
    network.join({ drawsPerSecond: 5 });
    const onSeatGivenUp = vi.fn();
    client.events.on('welcome', ({ hasLostSeat }) => hasLostSeat && onSeatGivenUp());
    wire.cut(cutMs);
    network.clock.pass(cutMs + 3000);
    expect(client.status).toBe('playing');
    expect(onSeatGivenUp).toHaveBeenCalledTimes(count);
  });

  it('hears it though the first welcome is lost', () => {
    const network = new FakeNetwork(game);
    const { client, wire } = network.join();
    network.join({ drawsPerSecond: 5 });
    const onSeatGivenUp = vi.fn();
    client.events.on('welcome', ({ hasLostSeat }) => hasLostSeat && onSeatGivenUp());
    wire.cut(76_000);
    let lostCount = 0;
    wire.tamper = (packet) => {
      if (decodeServerMessage(packet).type !== 'welcome' || lostCount++ > 0) return packet;
      wire.cut(500);
      return undefined;
    };
    network.clock.pass(82_000);
    expect([client.status, lostCount]).toEqual(['playing', 2]);
    expect(onSeatGivenUp).toHaveBeenCalledTimes(1);
  });

  it('hears it after a reload, but not of a seat that was kept or was in another match', () => {
    const network = new FakeNetwork(game);
    const first = network.join();
    network.join({ drawsPerSecond: 5 });
    const tab = { token: first.token, stayId: first.client.welcome?.stayId };
    const reload = (more = {}) => {
      const reloaded = network.join({ ...tab, ...more });
      reloaded.kill();
      return reloaded.client.welcome?.hasLostSeat;
    };
    expect([reload(), reload({ roomCode: 'OTHER' })]).toEqual([false, false]);
    network.clock.pass(76_000);
    // The second stands for a page that never had the first one's welcome.
    expect([reload(), reload(), reload({ spectate: true })]).toEqual([true, true, false]);
  });

  it('is told so by name if the room has filled', () => {
    const network = new FakeNetwork(game);
    const { client, wire } = network.join();
    network.join({ drawsPerSecond: 5 });
    wire.cut(65_000);
    network.clock.pass(62_000);
    network.join();
    network.clock.pass(6000);
    expect(client.problem?.code).toBe('SEAT_GIVEN_UP');
  });

  it.each([
    ['in use', 0],
    ['cut off for longer', 9000],
  ])('leaves the seat to a newer tab that is %s', (_, cutMs) => {
    const network = new FakeNetwork(game);
    const old = network.join();
    old.wire.cut(5000);
    const duplicate = network.join({ token: old.token });
    if (cutMs > 0) duplicate.wire.cut(cutMs);
    network.clock.pass(12_000);
    expect(old.client.problem?.code).toBe('SEAT_TAKEN');
    expect(duplicate.client.status).toBe('playing');
  });

  it('gets the seat back if the newer tab has been closed', () => {
    const network = new FakeNetwork(game);
    const old = network.join();
    old.wire.cut(5000);
    network.join({ token: old.token }).kill();
    network.clock.pass(8000);
    expect(old.client.status).toBe('playing');
  });
});
