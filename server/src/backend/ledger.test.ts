import { hasFreeSeat } from '../../../shared/src/lockstep/room-facts.ts';
import { fetchPublicRooms } from '../../../client/src/net/public-rooms.ts';
import { describe, expect } from 'vitest';
import { expectUnbroken, it, until } from '../testing/test-server.ts';

const QUICK_PLAY = { gameId: 'club', roomCode: undefined };

describe.concurrent('what the rules say of a room', () => {
  it('keeps newcomers out of a locked one, and off the list, but lets those inside return', async ({
    server,
  }) => {
    await server.start({ REFEREE: 'on' });
    const ada = await server.join(QUICK_PLAY);
    const { roomCode } = ada.client.welcome!;
    const bob = await server.join({ roomCode });
    const watcher = await server.join({ roomCode, spectate: true });
    expect(hasFreeSeat(watcher.client)).toBe(true);
    ada.client.sendCommand('lock', { isLocked: true });
    await until(async () => (await fetchPublicRooms(server.url)).length === 0);
    await until(() => !hasFreeSeat(watcher.client));
    for (const spectate of [false, true])
      expect((await server.join({ roomCode, spectate })).client.problem?.code).toBe('ROOM_LOCKED');
    expect((await server.join(QUICK_PLAY)).client.welcome?.isNewMatch).toBe(true);
    expect((await server.join({ roomCode, token: bob.token })).client.seat).toBe(1);
    expect((await server.join({ roomCode, token: watcher.token, spectate: true })).client.status).toBe(
      'playing',
    );
    ada.client.sendCommand('lock', { isLocked: false });
    await until(async () => (await server.join({ roomCode })).client.status === 'playing');
  });

  it('tells whoever comes back to a locked one that their seat was given up, and lets them watch', async ({
    server,
  }) => {
    await server.start({ REFEREE: 'on' });
    const ada = await server.join(QUICK_PLAY);
    const { roomCode, stayId } = ada.client.welcome!;
    const bob = await server.join({ roomCode });
    ada.client.sendCommand('lock', { isLocked: true });
    await until(async () => (await fetchPublicRooms(server.url)).length === 0);
    ada.close();
    await until(() => bob.client.playback?.presenceOf(0) === 'empty');
    const tab = { roomCode, stayId, token: ada.token };
    expect((await server.join(tab)).client.problem?.message).toMatch(/seat was given up.*locked/);
    expect((await server.join({ ...tab, spectate: true })).client.status).toBe('playing');
  });

  it('expels a removed player, and keeps out their tab and their id', async ({ server }) => {
    server.hooks.admit = ({ ticket }) => ({ id: ticket });
    await server.start({ REFEREE: 'on' });
    const ada = await server.join({ gameId: 'club' });
    const eve = await server.join({ ticket: 'eve' });
    ada.client.sendCommand('remove', { target: 1 });
    await until(() => eve.client.problem?.code === 'REMOVED');
    for (const greeting of [{ token: eve.token }, { ticket: 'eve' }, { token: eve.token, spectate: true }])
      expect((await server.join(greeting)).client.problem?.code).toBe('REMOVED');
    await until(() => ada.client.playback?.presenceOf(1) === 'empty');
    await expectUnbroken(await server.join({ ticket: 'bob' }));
  });

  it('lists public rooms with the mode of the moment, for a page on any host', async ({ server }) => {
    await server.start({ REFEREE: 'on' });
    await server.join({ roomCode: 'SECRET' });
    const ada = await server.join(QUICK_PLAY);
    const room = { code: ada.client.welcome?.roomCode, gameId: 'club', players: 1, seats: 4 };
    expect(await fetchPublicRooms(server.url)).toEqual([{ ...room, mode: 'calm' }]);
    ada.client.sendCommand('roughen', {});
    await until(async () => (await fetchPublicRooms(server.url))[0].mode === 'rough');
    expect((await fetch(`${server.url}rooms`)).headers.get('access-control-allow-origin')).toBe('*');
  });
});
