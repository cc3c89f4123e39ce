import { fetchRoomList } from '../../client/src/net/public-rooms.ts';
import { expect } from 'vitest';
import { it, until } from './testing/test-server.ts';

it('lists public rooms that are not locked, with the mode of the moment, for a page on any host', async ({
  server,
}) => {
  await server.start({ REFEREE: 'on' });
  await server.join({ roomCode: 'SECRET' });
  const ada = await server.join({ gameId: 'club', roomCode: undefined });
  const room = { code: ada.client.welcome?.roomCode, gameId: 'club', players: 1, seats: 4 };
  expect((await fetchRoomList(server.url)).rooms).toEqual([{ ...room, mode: 'calm' }]);
  ada.client.sendCommand('roughen', {});
  await until(async () => (await fetchRoomList(server.url)).rooms[0].mode === 'rough');
  ada.client.sendCommand('lock', { isLocked: true });
  await until(async () => (await fetchRoomList(server.url)).rooms.length === 0);
  expect((await fetch(`${server.url}rooms`)).headers.get('access-control-allow-origin')).toBe('*');
});
