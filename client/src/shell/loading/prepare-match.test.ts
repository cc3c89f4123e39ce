import { expect, test, vi } from 'vitest';
import { problemNotice } from '../notices/problems.ts';
import { prepareMatch } from './prepare-match.ts';

const { ticket } = vi.hoisted(() => {
  vi.stubGlobal('BUILT_RELAY_URL', '');
  vi.stubGlobal('window', { name: '' });
  vi.stubGlobal('location', { href: 'https://game.example/' });
  vi.stubGlobal('requestAnimationFrame', () => 0);
  vi.stubGlobal('cancelAnimationFrame', () => {});
  return { ticket: vi.fn() };
});
vi.mock('../../hooks.ts', () => ({ hooks: { ticket } }));
vi.mock('../notices/stack.ts', () => ({ stackOf: ({ message }) => message }));

function joinRoom() {
  const request = { roomCode: 'ABCD', relayUrl: location.href, gameId: 'theirs' };
  const library = { find: () => undefined };
  return prepareMatch({ request, library, exits: {} }, new AbortController().signal);
}

test.each([
  [
    'throws',
    () => {
      throw new Error('accounts are down');
    },
  ],
  ['rejects', () => Promise.reject(new Error('accounts are down'))],
])('a ticket hook that %s is named with its error, and asked anew on the next try', async (_, fault) => {
  ticket.mockImplementationOnce(fault).mockReturnValueOnce('fresh');
  const notice = problemNotice(await joinRoom().catch((problem) => problem), { canPractise: () => false });
  expect(notice).toMatchObject({ problemCode: 'SIGN_IN_UNAVAILABLE', detail: 'accounts are down' });
  expect(Object.keys(notice.actions)).toEqual(['Try again', 'Main menu']);
  expect((await joinRoom()).ticket).toBe('fresh');
});
