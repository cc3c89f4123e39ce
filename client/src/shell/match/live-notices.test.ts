import { Refusal } from '../../../../shared/src/protocol/problems.ts';
import { expect, test } from 'vitest';
import { problemNotice } from '../notices/problems.ts';
import { LiveNotices } from './live-notices.ts';

const exits = { canPractise: () => true };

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

test('a lost connection offers a way out after 5 s, counted from each loss', () => {
  const client = { status: 'playing', desyncs: [] };
  const notices = new LiveNotices(client, exits);
  const labelsAt = (nowMs, status) => {
    client.status = status;
    return Object.keys(notices.current(nowMs)?.actions ?? {});
  };
  expect(labelsAt(60_000, 'playing')).toEqual([]);
  expect(labelsAt(64_900, 'reconnecting')).toEqual([]);
  expect(labelsAt(65_000, 'reconnecting')).toEqual(['Offline practice', 'Main menu']);
});

test.each([
  ['ROOM_LOCKED', ['Main menu']],
  ['REMOVED', ['Main menu']],
  ['SEAT_GIVEN_UP', ['Watch', 'Main menu']],
  ['SIGN_IN_UNAVAILABLE', ['Try again', 'Main menu']],
  ['MATCH_TOO_OLD', ['Main menu']],
  ['SHARE_USED', ['Try again', 'Offline practice', 'Main menu']],
  ['ROOM_TOO_COSTLY', ['Offline practice', 'Main menu']],
  ['RELAY_CLOSING', ['Reload', 'Offline practice', 'Main menu']],
])('%s offers only what can help', (code, labels) => {
  expect(Object.keys(problemNotice(new Refusal(code), exits).actions)).toEqual(labels);
});

test.each(['connecting', 'reconnecting'])('a limit that is waited out is named while %s', (status) => {
  const notice = new LiveNotices({ status, problem: new Refusal('RELAY_FULL') }, exits).current(60_000);
  expect(notice.text).toBe('The relay is full. Trying again…');
  expect(Object.keys(notice.actions)).toEqual(['Offline practice', 'Main menu']);
});

test('practice is not offered while it would need a download', () => {
  const notices = new LiveNotices({ status: 'connecting' }, { canPractise: () => false });
  expect(Object.keys(notices.current(performance.now() + 5000).actions)).toEqual(['Main menu']);
});
