import { beforeEach, expect, test, vi } from 'vitest';

const PAGE = 'https://game.example/';
const OTHER = 'https://other.example/';

/** A page on `href`, with storage blocked. */
async function open(href, hooks = {}) {
  vi.stubGlobal('BUILT_RELAY_URL', '');
  vi.stubGlobal('window', { name: '' });
  vi.stubGlobal('location', { href });
  vi.stubGlobal('history', { replaceState: (_state, _title, url) => (location.href = url.href) });
  vi.doMock('../../hooks.ts', () => ({ hooks }));
  const { takeTicket, ticketFor } = await import('./sign-in.ts');
  takeTicket();
  return ticketFor;
}

beforeEach(() => vi.resetModules());

test.each([
  ['', PAGE, OTHER],
  [`?relay=${OTHER}`, OTHER, PAGE],
])("the ticket of the link '%s' leaves the address, and is for %s alone", async (search, meant, other) => {
  const ticketFor = await open(`${PAGE}${search}#ticket=abc`);
  expect(location.href).toBe(PAGE + search);
  expect([await ticketFor(meant), await ticketFor(other)]).toEqual(['abc', undefined]);
});

test("the hook's ticket comes first, and never goes to a relay that a link names", async () => {
  const ticket = vi.fn().mockResolvedValueOnce('fresh');
  const ticketFor = await open(`${PAGE}#ticket=abc`, { ticket });
  expect(await ticketFor(OTHER)).toBeUndefined();
  expect([await ticketFor(PAGE), await ticketFor(PAGE)]).toEqual(['fresh', 'abc']);
});

test.each(['works', 'is blocked'])(
  'where storage %s, each relay gets secrets of its own',
  async (storage) => {
    await open(PAGE);
    if (storage === 'works') Object.assign(window, { localStorage: area(), sessionStorage: area() });
    const { secretsFor } = await import('./sign-in.ts');
    const [own, other] = [secretsFor(PAGE), secretsFor(OTHER)];
    expect(new Set([own.token, own.secret, other.token, other.secret]).size).toBe(4);
    expect([secretsFor(PAGE), secretsFor(OTHER)]).toEqual([own, other]);
  },
);

function area() {
  const items = new Map();
  return { getItem: (key) => items.get(key), setItem: (key, text) => items.set(key, text) };
}
