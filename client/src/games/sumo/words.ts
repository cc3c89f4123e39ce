import { defineWords, type FeedPart } from '@lockstep-arena/client';

export const english = {
  dash: 'Dash',
  score: 'Score',
  firstTo: (score: number) => `First to ${score}`,
  task: 'Push the others off',
  pushedOut: (pusher: FeedPart, fallen: FeedPart) => [pusher, ' pushed out ', fallen],
  fellOff: (fallen: FeedPart) => [fallen, ' fell off'],
  wins: ' wins',
  winnerLeft: 'The winner has left',
  nextRound: (seconds: number) => `Next round in ${seconds}`,
};

export const words = defineWords(english, { zh: () => import('./zh.ts') });
