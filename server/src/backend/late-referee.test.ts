import { FakeNetwork } from '../../../shared/src/testing/fake-network.ts';
import { pino } from 'pino';
import { describe, expect, it } from 'vitest';
import { Monitor } from '../monitoring/monitor.ts';
import { readSettings } from '../config/settings.ts';
import { clubGame } from '../testing/club-game.ts';
import { Backend } from './backend.ts';
import type { Report } from './hook-types.ts';
import type { Note } from './notes.ts';

const monitor = new Monitor(pino({ level: 'silent' }), { rooms: () => [], connectionCount: () => 0 });

/** The referee never answers, so a test can say late what it would have said. */
function setUp() {
  const backend = new Backend(readSettings({}), { onEvent() {} }, monitor);
  const network = new FakeNetwork(clubGame, {
    observe: (event) => backend.observe(event),
    findBarrier: (...entry) => backend.findBarrier(...entry),
    keepsOpen: (room) => backend.awaits(room),
    holdFrame(room, { frame }, publish) {
      backend.ledgerOf(room)?.noteFrame(frame);
      publish();
    },
  });
  network.refereeDelayMs = Infinity;
  return { backend, network, clock: network.clock };
}

describe('a referee that is behind', () => {
  it('removes and reports whoever sat there then, once, and spares who sits there now', () => {
    const { backend, network, clock } = setUp();
    network.join({ name: 'Ada' });
    const eve = network.join({ name: 'Eve' });
    const room = network.relay.rooms.get('TEST')!;
    const frame = room.log.newestFrame;
    eve.client.close();
    clock.pass(200);
    const bob = network.join({ name: 'Bob' });
    const eveAgain = network.join({ name: 'Eve', token: eve.token });
    expect([bob.client.seat, eveAgain.client.seat]).toEqual([1, 2]);

    const reports: Report[] = [];
    const notes: Note[] = [
      { type: 'removal', frame, seat: 1 },
      { type: 'result', frame, index: 0, settings: {}, event: { type: 'won', tick: frame } },
    ];
    // The second time is a referee that has started again.
    for (const lastFrame of [frame, frame + 1])
      backend.ledgerOf(room)?.hear(
        notes,
        lastFrame,
        (report) => reports.push(report),
        () => {},
      );
    clock.pass(200);
    expect(reports.map(({ players }) => players.map(({ name }) => name))).toEqual([['Ada', 'Eve']]);
    expect(bob.client.status).toBe('playing');
    expect(eveAgain.client.problem?.code).toBe('REMOVED');
    expect(room.seats.names).toEqual(['Ada', 'Bob', '', '']);
  });
});
