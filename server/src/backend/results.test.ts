import { pino } from 'pino';
import { describe, expect } from 'vitest';
import { Monitor } from '../monitoring/monitor.ts';
import { readSettings } from '../config/settings.ts';
import { type Receiver, startReceiver } from '../testing/backend-doubles.ts';
import { it as base, until } from '../testing/test-server.ts';
import { resultOf, Webhook } from './webhook.ts';

const it = base.extend<{ receiver: Receiver }>({
  receiver: async ({ onTestFinished }, use) => {
    const receiver = await startReceiver();
    onTestFinished(receiver.close);
    await use(receiver);
  },
});

function quickWebhook({ settings }: Receiver, limits: object) {
  const logLines: string[] = [];
  const monitor = new Monitor(pino({}, { write: (line) => logLines.push(line) }), {
    rooms: () => [],
    connectionCount: () => 0,
  });
  const { RESULT_WEBHOOK_URL: url, RESULT_WEBHOOK_SECRET: key } = readSettings(settings);
  const webhook = new Webhook({ url: url!, key: key!, onSettled() {}, firstRetryMs: 10, ...limits }, monitor);
  return { webhook, logLines };
}

describe.concurrent('a result', () => {
  it('names the match, its settings and whoever sat in that frame', async ({ server, receiver }) => {
    server.hooks.admit = ({ ticket }) => ({ id: ticket });
    await server.start({ ...receiver.settings, REFEREE: 'on' });
    const ada = await server.join({ gameId: 'club', ticket: 'id-ada' });
    const zoe = await server.join({ name: 'Zoë 🐉' });
    ada.client.sendCommand('roughen', {});
    ada.client.sendCommand('win', { inTicks: 3 });
    await new Promise<void>((resolve) => (zoe.client.onEvent = ({ type }) => type === 'won' && resolve()));
    zoe.close();
    await server.join({ ticket: 'id-late' });
    await until(() => receiver.results.length > 0);
    const { matchId } = ada.client.welcome!;
    expect(receiver.results).toEqual([
      {
        id: receiver.posts[0].id,
        matchId,
        gameId: 'club',
        frame: expect.any(Number),
        isPublic: false,
        isFromSave: false,
        settings: { mode: 'rough' },
        players: [
          { seat: 0, id: 'id-ada', name: 'Ada' },
          { seat: 1, id: null, name: 'Zoë 🐉' },
        ],
        event: { type: 'won', tick: receiver.results[0].frame, winnerSeats: 1 },
      },
    ]);
  });

  it("has a round's record, which names its leavers and not those who took their seats", async ({
    server,
    receiver,
  }) => {
    const heard = [];
    server.hooks.admit = ({ ticket }) => ({ id: ticket });
    server.hooks.onEvent = (report) => void heard.push(report);
    await server.start({ ...receiver.settings, REFEREE: 'on' });
    const join = (name) => server.join({ gameId: 'race', roomCode: undefined, ticket: `id-${name}`, name });
    const ada = await join('Ada');
    const state = () => ada.client.playback.simulation.state;
    for (const name of ['Bob', 'Cy']) {
      const leaver = await join(name);
      leaver.client.sendCommand('score', { points: name.length });
      leaver.close();
      await until(() => state().lobbyPlayers.find(({ points, isIn }) => points === name.length && !isIn));
    }
    const { frame } = ada.client.playback;
    await join('Di');
    await until(() => ada.client.playback.frame > frame + 45);
    ada.client.sendCommand('whistle', {});
    await until(() => receiver.results.length > 0 && heard.length > 0);

    const [{ isPublic, players, result }] = receiver.results;
    expect([isPublic, players.map(({ name }) => name)]).toEqual([true, ['Ada', 'Di']]);
    expect(result.participants.filter(({ isBot }) => !isBot)).toMatchObject([
      { id: 'id-Ada', name: 'Ada', seat: 0, outcome: 'lost', leaving: 'stayed' },
      { id: 'id-Bob', name: 'Bob', seat: 1, outcome: 'won', leaving: 'quit', figures: { points: 3 } },
      { id: 'id-Cy', name: 'Cy', seat: 1, leaving: 'quit', figures: { points: 2 } },
      { id: 'id-Di', name: 'Di', seat: 1, leaving: 'stayed' },
    ]);
    expect(heard).toEqual(receiver.results);
    expect(
      ada.client.playback.pastNames.find(1, result.participants.find(({ name }) => name === 'Bob').toTick),
    ).toBe('Bob');
  });

  it('is sent if everyone has left, and that room then closes, or if nobody is connected', async ({
    server,
    receiver,
  }) => {
    await server.start({ ...receiver.settings, REFEREE: 'on' });
    const ada = await server.join({ gameId: 'club' });
    const bob = await server.join({ gameId: 'club', roomCode: 'OTHER', name: 'Bob' });
    ada.client.sendCommand('win', { inTicks: 0 });
    ada.close();
    bob.client.sendCommand('win', { inTicks: 30 });
    await until(() => bob.client.pendingCommands.length === 0);
    bob.client.connection.close();
    await until(() => receiver.results.length === 2);
    expect(receiver.results.map(({ players }) => players.map(({ name }) => name)).sort()).toEqual([
      ['Ada'],
      ['Bob'],
    ]);
    await until(async () => (await server.metric('lockstep_rooms')) === 1);
  });

  it('is retried under one id while the receiver refuses, redirects and hangs', async ({ receiver }) => {
    receiver.answer = (count) => ([500, 307, 'hang'] as const)[count - 1] ?? 200;
    const { webhook } = quickWebhook(receiver, { timeoutMs: 1000 });
    const result = resultOf({ id: 'match_1_0' } as never);
    webhook.add(result);
    webhook.add(result);
    await until(() => webhook.waiting.size === 0);
    expect(receiver.posts.slice(0, 4)).toEqual([result, result, result, result]);
    expect(receiver.results[0]).toEqual({ id: 'match_1_0' });
  });

  it('goes whole to the log once it is too old, or too many wait', async ({ receiver }) => {
    receiver.answer = () => 503;
    const { webhook, logLines } = quickWebhook(receiver, { giveUpMs: 200, maxWaiting: 1 });
    for (const id of ['old', 'extra']) webhook.add(resultOf({ id } as never));
    await until(() => webhook.waiting.size === 0);
    const lost = logLines.map((line) => JSON.parse(line)).filter(({ msg }) => msg === 'result not delivered');
    expect(lost.map(({ result }) => result.data.id)).toEqual(['extra', 'old']);
  });
});
