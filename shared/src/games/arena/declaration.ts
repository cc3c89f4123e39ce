// What the arena is made of. Y is up; x runs east and z runs south. A body's y is the height of its feet.
import {
  angle,
  array,
  type EventOf,
  fixed,
  flag,
  type InputOf,
  int,
  oneOf,
  pulse,
  rowId,
  type RowOf,
  type SettingsOf,
  type StateOf,
  table,
  teleports,
} from '@lockstep-arena/shared';
import { defineLobby, type WithRounds } from '@lockstep-arena/shared/lobby';
import { mapCommand, mapState } from './maps/hosting.ts';
import { settings } from './tuning.ts';

export const SEATS = 8;
/** A stick pushed all the way. */
export const FULL_MOVE = 7;
/** `input.aim` counts this many steps in a turn. */
export const AIM_STEPS = 512;

/** Each is also a field of a fighter, which holds its level. */
export const UPGRADES = ['haste', 'rapid', 'punch', 'burst', 'reach', 'armor', 'agile'] as const;
export const MAX_LEVEL = 4;

export const TEAMS = ['Blue', 'Orange'] as const;
export const COLORS = ['sky', 'amber', 'green', 'pink', 'violet', 'coral', 'mint', 'lemon'] as const;

const level = int(0, MAX_LEVEL);
const offer = oneOf('none', ...UPGRADES);
const seat = int(0, SEATS - 1);
const team = int(0, TEAMS.length - 1);
const seatBits = int(0, 255);
const ticks = int(0);
const place = { x: fixed, y: fixed, z: fixed };
/** In units a tick. */
const velocity = { vx: fixed, vy: fixed, vz: fixed };
const pickupKind = oneOf('health', 'power', 'nova');
const shotKind = oneOf('bolt', 'powerBolt', 'spit');

const input = {
  moveX: int(-FULL_MOVE, FULL_MOVE),
  moveZ: int(-FULL_MOVE, FULL_MOVE),
  /** 0 is east and 128 is south. There is no pitch: the rules aim up or down at the nearest target. */
  aim: int(0, AIM_STEPS - 1),
  /** Held: keeps firing. */
  fire: flag,
  /** Tapped together with `fire`, so that the shortest click fires once. */
  shoot: pulse,
  jump: pulse,
  dash: pulse,
  slash: pulse,
};

export const lobby = defineLobby({
  seats: SEATS,
  input,
  settings,
  hostSets: {
    mode: ['deathmatch', 'teams', 'horde'],
    bots: [0, 2, 3, 4, 5, 6, 7, 8],
    roundTime: [60, 120, 180, 300, 600],
  },
  teams: TEAMS,
  hasTeams: ({ mode }) => mode === 'teams',
  choices: { color: COLORS },
  unique: ['color'],
});

const fighters = table(SEATS, {
  /** Each of `tick.players` has one fighter, in their seat. */
  seat,
  /** It counts only in the mode `teams`. */
  team,
  ...place,
  ...velocity,
  facing: angle,
  teleports,
  /** In a horde, `dead` means down, and waiting to be revived. */
  action: oneOf('idle', 'move', 'air', 'dash', 'slash', 'hurt', 'dead'),
  /** 0 on the tick when the action starts. */
  actionTicks: ticks,
  isGrounded: flag,
  /** In flight from a jump pad. */
  isLaunched: flag,
  /** Slowed by the monsters all round. */
  isWading: flag,
  health: int(0, 1000),
  /** Fighters killed in a deathmatch, monsters in a horde. */
  score: int(0),
  deaths: int(0),
  // These count down to 0.
  fireCooldown: ticks,
  dashCooldown: ticks,
  slashCooldown: ticks,
  shieldTicks: ticks,
  padRestTicks: ticks,
  powerTicks: ticks,
  // A tap that cannot act yet is remembered for this long.
  shootBuffer: ticks,
  jumpBuffer: ticks,
  dashBuffer: ticks,
  slashBuffer: ticks,
  /** One bit for each seat that the current slash has hit. */
  slashedSeats: seatBits,
  /** Counts up to `settings.reviveTicks` while a friend stands by. */
  reviveTicks: ticks,
  /** Whom a bot is fighting, and for how long it has had them in sight. */
  botTarget: rowId,
  botSightTicks: ticks,
  /** The end of the straight stretch that a bot is walking. */
  botWayX: fixed,
  botWayZ: fixed,
  // In a horde: the levels of the upgrades, and those on offer before the wave `offerWave`.
  haste: level,
  rapid: level,
  punch: level,
  burst: level,
  reach: level,
  armor: level,
  agile: level,
  offerWave: int(0),
  offer0: offer,
  offer1: offer,
  offer2: offer,
});

const shots = table(256, {
  kind: shotKind,
  /** The fighter who fired it; 0 for a monster's spit. */
  owner: rowId,
  /** The owner's, so that it spares their friends even after they have left. */
  team,
  ...place,
  ...velocity,
  ticksLeft: ticks,
});

/** One row for each of the map's pickup spots. */
const pickups = table(32, {
  kind: pickupKind,
  ...place,
  /** Ticks until it is back; at 0 it is there to take. */
  waitTicks: ticks,
});

const monsters = table(4096, {
  /** A swarmer bites, a spitter shoots from afar, and a brute slams the ground all round it. */
  kind: oneOf('swarmer', 'spitter', 'brute'),
  /** It rises from the floor, and `windUp` is the telegraph. There is no event for a death: see `dying`. */
  action: oneOf('rise', 'chase', 'windUp', 'strike', 'recover', 'dying'),
  /** The tick on which the action started. The last tick run is `frame × ticksPerFrame`. */
  actionStart: ticks,
  ...place,
  facing: angle,
  /** Knock-back, in units a tick. */
  vx: fixed,
  vz: fixed,
  health: int(0, 10_000),
  /** The tick on which it was last hurt, or 0. */
  hurtAt: ticks,
});

const state = {
  /** The round's clock, or what is left of a horde's rest. A wave has no clock, and leaves it at 0. */
  ticksLeft: ticks,
  /** Kills, which stay with a team when the fighter leaves. */
  teamScores: array(TEAMS.length, int(0)),
  /** The wave being fought, or during a rest the one to come. 0 in a deathmatch. */
  wave: int(0),
  /** Monsters of this wave that have yet to rise. */
  monstersToCome: int(0),
  /** The tick on which a monster last died, or else the wave started. */
  lastKillAt: ticks,
  /** How long it is since any person in a horde did anything. */
  idleTicks: ticks,
  /** A horde takes one each time that all the people are down, and the run ends with the last. */
  lives: int(0),
  /** While they all are, so that it takes only one. */
  arePeopleDown: flag,
  fighters,
  shots,
  pickups,
  monsters,
  ...mapState,
};

// `fighter`, `attacker` and `victim` are fighters' ids. An attacker of 0 is a monster.
const events = {
  /** `launch` is from a jump pad, and `slash` is the start of the wind-up. */
  moved: { fighter: rowId, move: oneOf('jump', 'land', 'launch', 'dash', 'slash'), ...place },
  /** The place is the muzzle. `fighter` is 0 for spit. */
  fired: { fighter: rowId, shot: rowId, kind: shotKind, ...place },
  /** A shot ended on a wall or a body. */
  impact: { shot: rowId, kind: shotKind, ...place },
  /** Everything within the radius was hit. `slam` is a brute's; the others hurt monsters. */
  blast: { cause: oneOf('shot', 'slash', 'nova', 'slam'), radius: fixed, kills: int(0), ...place },
  hurt: { victim: rowId, attacker: rowId, damage: int(0), ...place },
  killed: { victim: rowId, attacker: rowId, weapon: oneOf('blaster', 'slash', 'monster'), ...place },
  spawned: { fighter: rowId, ...place },
  revived: { fighter: rowId, ...place },
  pickedUp: { fighter: rowId, kind: pickupKind, ...place },
  waveStarted: { wave: int(1) },
  waveCleared: { wave: int(1) },
  upgraded: { fighter: rowId, upgrade: oneOf(...UPGRADES) },
};

const commands = {
  /** It names the wave to come, so that one which arrives late picks nothing unseen. */
  pick: { wave: int(0), offer: int(0, 2) },
  /** The host's, between rounds. */
  setMap: mapCommand,
};

export const declaration = {
  state,
  events,
  commands,
  playerFigures: { kills: int(0), deaths: int(0) },
  roundFigures: {
    /** It is `none` for a round that was cut short. */
    outcome: oneOf('none', 'win', 'teamWin', 'draw', 'overrun'),
    /** The best fighter's kills, the best team's, or the wave that a horde reached. */
    score: int(0),
  },
  reasons: ['kills', 'time', 'overrun', 'idle'] as const,
};

export type Arena = WithRounds<typeof lobby, typeof declaration>;
export type World = StateOf<Arena>;
export type Input = InputOf<Arena>;
export type Settings = SettingsOf<Arena>;
export type ArenaEvent = EventOf<Arena>;
export type Fighter = RowOf<Arena, 'fighters'>;
export type Shot = RowOf<Arena, 'shots'>;
export type Pickup = RowOf<Arena, 'pickups'>;
export type Monster = RowOf<Arena, 'monsters'>;
export type Block = Settings['blocks'][number];
export type Pad = Settings['pads'][number];
