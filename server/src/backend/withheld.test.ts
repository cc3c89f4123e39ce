import { defineGame, int, seatBits, table } from '@lockstep-arena/shared';
import { decodeFrames } from '../../../shared/src/protocol/frame-codec.ts';
import { Simulation } from '../../../shared/src/rules/simulation.ts';
import { FakeNetwork } from '../../../shared/src/testing/fake-network.ts';
import { pino } from 'pino';
import { expect, it } from 'vitest';
import { Monitor } from '../monitoring/monitor.ts';
import { readSettings } from '../config/settings.ts';
import { startReceiver } from '../testing/backend-doubles.ts';
import { until } from '../testing/test-server.ts';
import { Backend } from './backend.ts';
import type { Report } from './hook-types.ts';
import { stepAndNote } from '../../../shared/src/relay/notes.ts';

const game = defineGame({
  id: 'careless',
  seats: 12,
  input: {},
  state: { rows: table(1, { winnerSeats: int(0, 255) }) },
  commands: { end: {} },
  events: { won: { winnerSeats: int(0, 255) } },
  backend: { results: ['won'] },
  step({ rows }, tick) {
    if (tick.commands.length === 0) return;
    const removed = rows.add({ winnerSeats: 1 })!;
    rows.remove(removed);
    for (const wrong of [{ winnerSeats: seatBits([{ seat: 9 }]) }, {}, { winnerSeats: 1.5 }, removed])
      tick.emit('won', wrong as never);
    tick.emit('won', { winnerSeats: seatBits([{ seat: 0 }, { seat: -1 }, { seat: 33 }]) });
  },
});

it('withholds a report whose value a build would alter, logs the field once, and sends the next', async ({
  onTestFinished,
}) => {
  const receiver = await startReceiver();
  const logged: { msg: string; reason: string }[] = [];
  const heard: Report[] = [];
  const log = pino({}, { write: (line) => logged.push(JSON.parse(line)) });
  const monitor = new Monitor(log, { rooms: () => [], connectionCount: () => 0 });
  const backend = new Backend(
    readSettings(receiver.settings),
    { onEvent: (report) => void heard.push(report) },
    monitor,
  );
  onTestFinished(() => backend.close(false).then(receiver.close));
  const network = new FakeNetwork(game, backend.policy);
  // From source, the referee and the client would throw. The test runs the frames as a build does.
  network.refereeDelayMs = Infinity;
  const tab = network.join();
  tab.client.sendCommand('end', {});
  tab.kill();
  network.clock.pass(300);
  const { options, door, log: frames } = network.relay.rooms.get('TEST')!;
  const simulation = new Simulation(options.match, 'lenient');
  const notes = decodeFrames(game, frames.after(0, frames.newestFrame)).flatMap((frame) =>
    stepAndNote(simulation, frame),
  );
  // The second time is a referee that has started again.
  for (const _ of [1, 2]) door.hear(notes, frames.newestFrame);

  await until(() => receiver.results.length > 0);
  for (const reports of [receiver.results, heard])
    expect(reports.map(({ event }) => event.winnerSeats)).toEqual([1]);
  const reasons = logged.filter(({ msg }) => msg === 'report withheld').map(({ reason }) => reason);
  expect(reasons).toEqual(new Array(4).fill(expect.stringContaining('winnerSeats')));
});
