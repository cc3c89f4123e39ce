import { startIssuer, startReceiver } from '../../server/src/testing/backend-doubles.ts';
import type { Greeting, SocketPlayer } from '../../server/src/testing/socket-player.ts';
import { TestServer } from '../../server/src/testing/test-server.ts';
import { expect } from 'vitest';
import { until } from '../support/programs.ts';
import { it, RelayProgram } from './cluster-relays.ts';

/** Two relays with sign-in and a webhook. The first can be killed. */
async function startRelays(cluster, onTestFinished) {
  const [issuer, receiver] = await Promise.all([startIssuer(), startReceiver()]);
  for (const { close } of [issuer, receiver]) onTestFinished(close);
  const settings = { ...issuer.settings, ...receiver.settings };
  const [owner, other] = await cluster.start([new RelayProgram(), new TestServer()], settings);
  const enter = async (relay: TestServer, id: string, greeting: Greeting = {}) =>
    relay.join({ gameId: 'club', name: id, ticket: await issuer.ticketFor(id), ...greeting });
  return { issuer, receiver, admin: cluster.redis, owner, other, enter };
}

function win({ client }: SocketPlayer): Promise<void> {
  client.sendCommand('win', { inTicks: 0 });
  return new Promise((resolve) => (client.onEvent = ({ type }) => type === 'won' && resolve()));
}

it.concurrent.for(['nobody comes back', 'everyone has left'])(
  'loses no result when the relay is killed as a round ends, and %s',
  async (ending, { cluster, onTestFinished }) => {
    const { receiver, admin, owner, other, enter } = await startRelays(cluster, onTestFinished);
    const ada = await enter(owner, 'ada');
    const bob = await enter(owner, 'bob');
    // So that the dead relay cannot have delivered it.
    receiver.answer = () => 503;
    await win(bob);
    if (ending === 'everyone has left') {
      for (const player of [ada, bob]) player.close();
      await until(async () => (await owner.metric('lockstep_players')) === 0, 'both to leave');
    }
    await owner.kill();
    for (const player of [ada, bob]) player.close();
    receiver.answer = () => 200;
    await until(() => receiver.results.length > 0, 'the result');
    expect(receiver.results[0]).toMatchObject({
      players: [{ id: 'ada' }, { id: 'bob' }],
      event: { winnerSeats: 2 },
    });
    expect(new Set(receiver.posts.map(({ id }) => id)).size).toBe(1);
    await until(async () => (await admin.keys('*:result*')).length === 0, 'Redis to forget it');
    expect(await other.metric('lockstep_results_total{outcome="delivered"}')).toBeGreaterThan(0);
  },
);

it.concurrent(
  'hands on a result that is under way to a receiver that hangs, after its room has closed',
  async ({ cluster, onTestFinished }) => {
    const { receiver, admin, owner, enter } = await startRelays(cluster, onTestFinished);
    const ada = await enter(owner, 'ada');
    receiver.answer = () => 'hang';
    await win(ada);
    ada.close();
    await until(
      async () => receiver.posts.length > 0 && (await admin.keys('*:TEST')).length === 0,
      'the room to close',
    );
    for (const key of await admin.keys('*')) expect(await admin.pttl(key), key).not.toBe(-1);
    await owner.kill();
    receiver.answer = () => 200;
    await until(() => receiver.results.length > 0, 'the result');
    expect(receiver.posts.at(-1)).toEqual(receiver.posts[0]);
  },
);

it.concurrent(
  'keeps a lock, a removal and the pass for an expired ticket over a takeover, and no ticket in Redis',
  async ({ cluster, onTestFinished }) => {
    const { issuer, admin, owner, other, enter } = await startRelays(cluster, onTestFinished);
    const commands: string[] = [];
    const watcher = await admin.monitor();
    onTestFinished(() => watcher.disconnect());
    watcher.on('monitor', (_, args: string[]) => commands.push(args.join(' ')));
    const host = await enter(owner, 'host');
    const ticket = await issuer.ticketFor('ada');
    const ada = await enter(other, 'ada', { ticket });
    const eve = await enter(other, 'eve');
    const heard = new Promise((resolve) => eve.client.events.on('chat', resolve));
    ada.client.sendChat('not for the log', 'everyone');
    expect(await heard).toMatchObject({ name: 'ada', text: 'not for the log' });
    host.client.sendCommand('lock', { isLocked: true });
    host.client.sendCommand('remove', { target: 2 });
    await until(() => eve.client.problem?.code === 'REMOVED', 'the removal');
    await until(() => ada.client.playback?.presenceOf(2) === 'empty', 'the seat to be freed');

    await owner.kill();
    await until(() => ada.dialCount > 1 && ada.client.status === 'playing', 'the takeover');
    expect(ada.client.welcome).toMatchObject({ seat: 1, hasLostSeat: false });
    expect((await enter(other, 'eve')).client.problem?.code).toBe('REMOVED');
    expect((await enter(other, 'new')).client.problem?.code).toBe('ROOM_LOCKED');
    expect((await enter(other, 'host')).client.seat).toBe(0);
    const expired = { ticket: await issuer.ticketFor('ada', { exp: 1 }) };
    expect((await enter(other, 'ada', expired)).client.problem?.code).toBe('TICKET_EXPIRED');
    expect((await enter(other, 'ada', { ...expired, token: ada.token })).client.seat).toBe(1);
    expect(commands.filter((command) => command.includes('"hello"')).length).toBeGreaterThan(0);
    expect(commands.filter((command) => command.includes(ticket.slice(0, 20)))).toEqual([]);
  },
);
