// Coming back after a relay has stalled, died or rested.
import { RawClient } from '../../server/src/testing/raw-client.ts';
import { makeHello, SocketPlayer } from '../../server/src/testing/socket-player.ts';
import { expect, onTestFinished, test } from 'vitest';
import { startGameServer } from '../support/game-server.ts';
import { until } from '../support/programs.ts';
import { ClusterRig, kill, RULES } from './cluster-rig.ts';

test('a school of 200 behind one address all get their seats back after a stall', async () => {
  const relay = await startGameServer();
  const players = [];
  onTestFinished(() => (players.forEach((player) => player.close()), kill(relay)));
  for (let index = 0; index < 200; index++)
    players.push(new SocketPlayer(relay.url, RULES, { roomCode: `ROOM${index % 25}`, gameId: 'sumo' }));
  const allPlay = (ask) => players.every(ask) || players.some(({ client }) => client.status === 'stopped');
  await until(() => allPlay(({ client }) => client.status === 'playing'), 'all to play');
  const before = players.map(({ client, dialCount }) => ({ seat: client.seat, dialCount }));

  relay.child.kill('SIGSTOP');
  await until(
    () => allPlay(({ dialCount }, index) => dialCount > before[index].dialCount + 4),
    'five dials each',
  );
  const frames = players.map(({ frame }) => frame);
  relay.child.kill('SIGCONT');
  await until(() => allPlay(({ frame }, index) => frame > frames[index] + 30), 'all to play on');
  expect(players.flatMap(({ client }) => client.problem ?? [])).toEqual([]);
  expect(players.map(({ client }) => client.seat)).toEqual(before.map(({ seat }) => seat));
  expect(await (await fetch(`${relay.url}metrics`)).text()).not.toContain('TOO_MANY');
});

test('idle relays leave Redis alone, and wake as one; a seat gets its holder into a full one', async () => {
  const rig = new ClusterRig({ MAX_CONNECTIONS: '1' });
  onTestFinished(() => rig.close());
  await rig.start();
  const idleSeconds = async () =>
    Array.from(
      (await rig.askRedis((redis) => redis.client('LIST'))).matchAll(/idle=(\d+)/g),
      ([, text]) => +text,
    );
  await until(async () => (await idleSeconds()).filter((seconds) => seconds >= 3).length === 4, 'silence');

  const players = await Promise.all(rig.relays.map(({ url }) => rig.join({ roomCode: undefined }, url)));
  const [{ roomCode }, other] = players.map(({ client }) => client.welcome);
  expect(other.roomCode).toBe(roomCode);

  await until(() => players.every(({ frame }) => frame > 5), 'the seats to be stored');
  const owner = (await rig.metrics('lockstep_rooms')).indexOf(1);
  await kill(rig.relays[owner]);
  async function answerTo(greeting) {
    const client = new RawClient(rig.relays[1 - owner].url);
    onTestFinished(() => void client.socket.close());
    await client.connected;
    client.send(makeHello(RULES, { roomCode, ...greeting }));
    await until(() => client.messages.length > 0 || client.socket.disconnected, 'an answer');
    return client.messages[0];
  }
  const { token } = players[owner];
  await until(
    async () => (await answerTo({ token }))?.stayId === players[owner].client.welcome?.stayId,
    'the seat',
  );
  expect(await answerTo({})).toMatchObject({ code: 'RELAY_FULL' });
});

test('a pause and its people outlast their relay, and the room is kept in Redis without a frame', async () => {
  const rig = new ClusterRig();
  onTestFinished(() => rig.close());
  await rig.start();
  const [ada, secret] = [await rig.join(), 'b'.repeat(32)];
  const bob = await rig.join({ name: 'Bob', secret });
  bob.close();
  await until(() => ada.client.playback.presenceOf(1) === 'empty', 'Bob to leave');
  ada.client.askPace(1, true);
  const [key] = await rig.askRedis((redis) => redis.keys('*:room:TEST'));
  const ask = (command, ...args) => rig.askRedis((redis) => redis[command](key, ...args));
  await until(async () => (await ask('hget', 'door')).includes('pausedBy'), 'the pause to be stored');
  await ask('pexpire', 30_000);
  await until(async () => (await ask('pttl')) > 30_000, 'the room to be kept');

  const { frame, dialCount } = ada;
  await kill(rig.relays[(await rig.metrics('lockstep_rooms')).indexOf(1)]);
  await until(() => ada.dialCount > dialCount && ada.client.status === 'playing', 'the takeover');
  const [cy] = [await rig.join({ name: 'Cy' }), await rig.join({ name: 'Bob', secret })];
  expect([cy.frame, cy.client.pace.pausedBy]).toEqual([frame, 'Ada']);
  ada.client.askPace(1, false);
  await until(() => cy.frame > frame + 15, 'the match to go on');
  expect([0, 1, 2].map((seat) => cy.client.playback.currentStore.personOf(seat))).toEqual([1, 3, 2]);
});
