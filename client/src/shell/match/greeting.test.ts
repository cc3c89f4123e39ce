import { expect, test } from 'vitest';
import { newMatchNote } from './greeting.ts';

const last = { roomCode: 'ABCD', matchId: 'old' };

test.each([
  [
    'the first back after a restart',
    { matchId: 'new', isNewMatch: true },
    { roomCode: 'ABCD', last },
    /has ended/,
  ],
  ['the second back', { matchId: 'new' }, { roomCode: 'ABCD', last }, /has ended/],
  ['someone whose public room has gone', { matchId: 'new' }, { via: 'public', last }, /has closed/],
  ['a guest of an empty room', { matchId: 'new', isNewMatch: true }, { roomCode: 'WXYZ', last }, /Nobody/],
])('%s hears that the match is new', (_, welcome, arrival, words) => {
  expect(newMatchNote({ salt: welcome.matchId, ...welcome }, arrival)).toMatch(words);
});

test.each([
  ['a reload', { matchId: 'old' }, { roomCode: 'ABCD', last }],
  ['an edit of the rules', { matchId: 'new', salt: 'old' }, { roomCode: 'ABCD', last }],
  ['another room', { matchId: 'new' }, { roomCode: 'WXYZ', last }],
  ['quick play', { matchId: 'new', isNewMatch: true }, { last }],
  ['creating a room', { matchId: 'new', isNewMatch: true }, { roomCode: 'WXYZ', via: 'creating' }],
  ['opening a save', { matchId: 'new', isNewMatch: true }, { roomCode: 'WXYZ', via: 'save' }],
  ['coming back to a world that has woken', { matchId: 'new', isLasting: true }, { roomCode: 'ABCD', last }],
])('%s needs no word', (_, welcome, arrival) => {
  expect(newMatchNote({ salt: welcome.matchId, ...welcome }, arrival)).toBeUndefined();
});

test('a newcomer to a lasting room hears that its link will keep working', () => {
  expect(newMatchNote({ matchId: 'new', isLasting: true }, { roomCode: 'WXYZ', last })).toMatch(
    /keep working/,
  );
});
