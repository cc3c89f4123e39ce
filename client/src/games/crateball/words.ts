import { defineWords } from '@lockstep-arena/client';

export const english = {
  kick: 'Kick',
  jump: 'Jump',
  dash: 'Dash',
  red: 'Red',
  blue: 'Blue',
  firstTo: (goals: number) => `First to ${goals}`,
  scores: (team: string) => `${team} scores!`,
  wins: (team: string) => `${team} wins!`,
  draw: 'A draw',
  attacks: (team: string) => `${team} attacks`,
  task: (rival: string) => `Kick the ball into ${rival}'s goal`,
  teamSize: 'Team size',
  goalsToWin: 'Goals to win',
  towerHeight: 'Tower height',
  goals: 'Goals',
  kicks: 'Kicks',
  winningGoal: 'The winning goal is in',
  timeIsUp: 'Time is up',
};

export const words = defineWords(english, { zh: () => import('./zh.ts') });
