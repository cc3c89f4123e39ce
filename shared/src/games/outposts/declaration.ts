import {
  array,
  choosable,
  fixed,
  flag,
  int,
  list,
  oneOf,
  rowId,
  setting,
  table,
} from '@lockstep-arena/shared';
import type { CommandOf, ReadonlyStateOf, RowOf, StateOf } from '@lockstep-arena/shared';
import { defineLobby, type WithRounds } from '@lockstep-arena/shared/lobby';
import { walker } from '@lockstep-arena/shared/navigation';
import { MAP, POST_CELLS } from './map.ts';
import { BUILDINGS_A_SIDE, CAPTURE_TICKS, NOBODY, SEATS, UNIT_KINDS } from './tuning.ts';

const MAX_ARMIES = 10_000;
const MAX_UNIT_LIMIT = 500;

const seat = int(0, SEATS - 1);
const seatOrNobody = int(NOBODY, SEATS - 1);
const place = { x: fixed, z: fixed };
const unitKind = oneOf(...UNIT_KINDS);
const buildingKind = oneOf('wall', 'tower', 'base');
/** `struckAt` is the tick of its last blow or shot. */
const fighter = { seat, health: int(), struckAt: int(0) };

const settings = {
  /** Bots play those that nobody does. A player in a later seat watches until the next round. */
  sides: choosable(setting.int(4, 2, SEATS)),
  /** Two against two, whatever `sides` is. */
  teams: choosable(setting.flag(false)),
  /** The units that a round starts with, in all. */
  armies: choosable(setting.int(60, 0, MAX_ARMIES)),
  gold: choosable(setting.int(150, 0, 100_000)),
  /** A side with this many units can train no more. */
  unitLimit: choosable(setting.int(150, 5, MAX_UNIT_LIMIT)),
  /** From then on the bases crumble. */
  suddenDeath: choosable(setting.seconds(300, 0, 3600)),
  /** What a base then loses each second, and as much again for each post that it is behind the leader. */
  crumble: setting.int(25, 1, 10_000),
  /** A page that stalls or reloads should find its army and its gold as it left them. */
  standInTicks: setting.seconds(20, 0, 60),
};

export const lobby = defineLobby({
  seats: SEATS,
  input: {},
  settings,
  hostSets: { sides: [2, 3, 4], teams: [false, true], armies: [60, 600, MAX_ARMIES] },
  teams: ['Sun', 'Moon'],
  hasTeams: ({ teams }) => teams,
});

export const declaration = {
  commands: {
    /** They fight what they meet on the way, but an order away from a fight is a retreat. */
    march: { units: list(rowId, MAX_ARMIES), ...place },
    /** Raises one squad, which walks to the rally point. */
    train: { kind: unitKind },
    rally: place,
    build: { kind: oneOf('wall', 'tower'), cell: int(0, MAP.cellCount - 1) },
    demolish: { building: rowId },
  },
  state: {
    tiles: array(MAP.cellCount, oneOf('open', 'rock', 'built')),
    /** Without teams, a side's `team` is its seat. `army` counts its units, and `income` is gold a second. */
    sides: table(SEATS, {
      seat,
      team: seat,
      isOut: flag,
      gold: int(0),
      income: int(0),
      army: int(0),
      rallyX: fixed,
      rallyZ: fixed,
    }),
    /** A base that falls becomes one more. */
    posts: table(POST_CELLS.length + SEATS, {
      ...place,
      seat: seatOrNobody,
      claimant: seatOrNobody,
      progress: int(0, CAPTURE_TICKS),
    }),
    buildings: table(SEATS * BUILDINGS_A_SIDE, { ...place, ...fighter, kind: buildingKind }),
    units: table(MAX_ARMIES + SEATS * MAX_UNIT_LIMIT, {
      ...walker,
      ...fighter,
      kind: unitKind,
      orderedAt: int(0),
    }),
  },
  events: {
    shot: { ...place, seat, toX: fixed, toZ: fixed },
    fell: { ...place, seat, kind: unitKind },
    trained: { ...place, seat, kind: unitKind },
    built: { ...place, seat, kind: buildingKind },
    razed: { ...place, seat, kind: buildingKind },
    /** A side has lost its base. The victor, if an enemy stood there, has its posts and the plunder. */
    out: { ...place, seat, victor: seatOrNobody },
    captured: { ...place, seat, from: seatOrNobody },
    refused: { seat, reason: oneOf('gold', 'limit', 'taken', 'far') },
  },
  /** The bases that a player razed, the posts that they took, and the units that they brought down. */
  playerFigures: { bases: int(0), captures: int(0), kills: int(0) },
  /** The last rival base fell to an attack, or crumbled: in sudden death, or once only bots were left. */
  reasons: ['conquest', 'suddenDeath', 'onlyBots'] as const,
};

export type Outposts = WithRounds<typeof lobby, typeof declaration>;
export type World = StateOf<Outposts>;
export type ReadonlyWorld = ReadonlyStateOf<Outposts>;
export type Side = RowOf<Outposts, 'sides'>;
export type Post = RowOf<Outposts, 'posts'>;
export type Building = RowOf<Outposts, 'buildings'>;
export type Unit = RowOf<Outposts, 'units'>;
export type Order = CommandOf<Outposts>;
