import { expect, test } from 'vitest';
import { redisCause } from './redis-causes.ts';
import { RedisRetry } from './redis-retry.ts';

const refused = Object.assign(new Error(''), { code: 'ECONNREFUSED' });
const wrongPassword = new Error('WRONGPASS invalid username-password pair or user is disabled.');

function watchedRetry() {
  const lines = [];
  return { lines, retry: new RedisRetry({ error: ({ reason }, text) => lines.push(`${text}: ${reason}`) }) };
}

test('the waits double up to a limit, and each cause is logged once', () => {
  const { lines, retry } = watchedRetry();
  retry.connected(0);
  const errors = [refused, refused, refused, ...Array(4).fill(wrongPassword)];
  expect(errors.map((error) => retry.failed(error, 60_000))).toEqual([0, 250, 500, 1000, 2000, 4000, 4000]);
  expect(lines).toEqual([
    expect.stringMatching(/^left the cluster: ECONNREFUSED/),
    expect.stringMatching(/^cannot rejoin the cluster: WRONGPASS/),
  ]);
});

test('only a connection that lasted starts the waits again', () => {
  const { retry } = watchedRetry();
  const waitsMs = [100, 100, 100, 10_000].map((lastedMs) => {
    retry.connected(0);
    return retry.failed(refused, lastedMs);
  });
  expect(waitsMs).toEqual([0, 250, 500, 0]);
});

test("a cause leaves out the command's arguments, which may be a password", () => {
  const error = new Error("ERR unknown command 'auth', with args beginning with: 'secret'");
  expect(redisCause(error)).toBe("ERR unknown command 'auth'");
});
