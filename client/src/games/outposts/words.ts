import { defineWords } from '@lockstep-arena/client';

export const english = {
  // The headline and the scoreboard
  income: 'Income',
  army: 'Army',
  getReady: 'Get ready',
  out: 'Out',
  noBase: 'No base left',
  suddenDeathIn: (time: string) => `Sudden death in ${time}`,
  suddenDeath: 'Sudden death!',
  gold: (amount: number) => `${amount} gold`,
  watching: 'Watching',
  victory: 'Victory!',
  defeat: 'Defeat',
  roundOver: 'Round over',
  you: 'You',
  sun: 'Sun',
  moon: 'Moon',
  inTeam: (team: string, name: string) => `${team}: ${name}`,

  // The lobby
  sides: 'Sides, with bots',
  teams: 'Teams',
  armies: 'Starting units',
  bases: 'Bases',
  captures: 'Outposts',
  kills: 'Kills',
  byConquest: 'The last rival base was razed',
  bySuddenDeath: 'The last rival base crumbled in sudden death',
  byOnlyBots: 'Only bots were left, so their outposts decided it',

  // The shop
  pike: 'Pikes',
  archer: 'Archers',
  rider: 'Riders',
  wall: 'Wall',
  tower: 'Tower',
  rally: 'Rally',
  raze: 'Raze',
  squadTip: (count: number, kind: string, beaten: string) =>
    `${count} ${kind.toLowerCase()}, who beat ${beaten.toLowerCase()}`,
  wallTip: 'Drag a line of walls over the lit ground',
  towerTip: 'Place a tower on the lit ground',
  rallyTip: 'Pick where new troops go',
  razeTip: 'Pick a wall or tower of yours',
  noGold: 'Not enough gold. Outposts bring in more.',
  atLimit: 'You have as many of those as you may.',
  noRoom: 'There is no room to build there.',
  tooFar: 'Build near your base, or an outpost of yours.',
  notYours: 'You can raze only walls and towers of your own.',

  // Lessons
  selectByMouse: (key: string) => `Drag a box round your troops, or press ${key} for all.`,
  selectByTouch: 'Tap All to select your troops. For a few, hold and then drag a box.',
  whiteFlag: 'a white flag',
  rivalFlag: "a rival's flag",
  captureByMouse: (flag: string) => `Right click ${flag} to take that outpost. It pays gold.`,
  captureByTouch: (flag: string) => `Tap ${flag} to take that outpost. It pays gold.`,
  buyTroops: 'Buy troops with the buttons below.',
  whoBeatsWhom: 'Pikes beat riders, riders beat archers, and archers beat pikes.',
  winByMouse: (keys: string) => `Raze the other bases to win. Look for them with ${keys} or the map.`,
  winByTouch: 'Raze the other bases to win. Drag, or touch the map, to find them.',
  guard: 'Guard your outposts with towers and walls.',

  // News
  allies: (ally: string, team: string) => `You and ${ally} are team ${team}.`,
  troopsAttacked: 'Your troops are under attack!',
  baseAttacked: 'Your base is under attack!',
  baseFallen: 'Your base has fallen.',
  youPutOut: (loser: string, gold: number) => `${loser} is out. You take their outposts and ${gold} gold!`,
  isOut: (loser: string) => `${loser} is out.`,
  putOut: (victor: string, loser: string) => `${victor} has put ${loser} out.`,
  youTook: 'You took an outpost.',
  tookYours: (rival: string) => `${rival} took an outpost of yours!`,
  crumbling: 'Sudden death! Bases crumble, and the side with most outposts lasts longest.',
};

export const words = defineWords(english, { zh: () => import('./zh.ts') });
