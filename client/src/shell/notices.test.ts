import { expect, test } from 'vitest';
import { LiveNotices } from './notices.ts';

test.each(['connecting', 'repairing', 'catching-up'])(
  'a state on its way shows its progress while %s, however long it takes',
  (status) => {
    const client = { status, download: { receivedBytes: 15_000, totalBytes: 60_000 } };
    expect(new LiveNotices(client, {}).current(performance.now() + 60_000)).toEqual({
      text: 'Loading the match… 15 of 60 kB',
      progress: 0.25,
    });
  },
);
