import { pino } from 'pino';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { Monitor } from '../monitoring/monitor.ts';
import { resultOf, Webhook } from './webhook.ts';

const MINUTE_MS = 60_000;
const post = vi.fn<() => Promise<Response>>();
let webhook: Webhook;
let logLines;

const answer =
  (status, headers = {}) =>
  async () =>
    new Response(null, { status, headers });
const add = (...ids) => ids.forEach((id) => webhook.add(resultOf({ id } as never)));
const logged = (message) => logLines.filter(({ msg }) => msg === message).map(({ result }) => result.data.id);

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal('fetch', post.mockReset().mockImplementation(answer(200)));
  logLines = [];
  const log = pino({ level: 'error' }, { write: (line) => logLines.push(JSON.parse(line)) });
  const monitor = new Monitor(log, { rooms: () => [], connectionCount: () => 0 });
  webhook = new Webhook({ url: 'http://receiver.invalid/', key: Buffer.alloc(32), onSettled() {} }, monitor);
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

it('logs a result before it posts it, even when only errors are logged', () => {
  add('first');
  expect(logged('result to deliver')).toEqual(['first']);
});

it('posts no more after a 410, and logs what waited and what comes later', async () => {
  post.mockImplementationOnce(answer(500)).mockImplementationOnce(answer(410));
  add('waiting', 'refused');
  await vi.advanceTimersByTimeAsync(MINUTE_MS);
  add('later');
  await vi.advanceTimersByTimeAsync(60 * MINUTE_MS);
  expect(post).toHaveBeenCalledTimes(2);
  expect(logged('result not delivered')).toEqual(['waiting', 'refused', 'later']);
});

it.each([
  [429, () => '120'],
  [503, () => new Date(Date.now() + 2 * MINUTE_MS).toUTCString()],
])('posts nothing at all for as long as a %i says in Retry-After', async (status, retryAfter) => {
  post.mockImplementationOnce(answer(status, { 'Retry-After': retryAfter() }));
  add('first');
  await vi.advanceTimersByTimeAsync(MINUTE_MS);
  add('second');
  webhook.hurry();
  await vi.advanceTimersByTimeAsync(MINUTE_MS - 2000);
  expect(post).toHaveBeenCalledTimes(1);
  await vi.advanceTimersByTimeAsync(3000);
  expect(post).toHaveBeenCalledTimes(3);
  expect(webhook.waiting.size).toBe(0);
});

it.each([429, 502, 504])('posts one at a time after a %i, until one succeeds', async (status) => {
  post.mockImplementation(answer(status, { 'Retry-After': 'soon' }));
  add(...'abcdefghij');
  await vi.advanceTimersByTimeAsync(12_000);
  expect(post).toHaveBeenCalledTimes(10 + 2);
  post.mockImplementation(answer(200));
  await vi.advanceTimersByTimeAsync(MINUTE_MS);
  expect(webhook.waiting.size).toBe(0);
});

it('outlasts a receiver that is down for a weekend', async () => {
  post.mockImplementation(answer(500));
  add('first');
  await vi.advanceTimersByTimeAsync(60 * 60 * MINUTE_MS);
  post.mockImplementation(answer(200));
  await vi.advanceTimersByTimeAsync(60 * MINUTE_MS);
  expect([webhook.waiting.size, logged('result not delivered')]).toEqual([0, []]);
});
