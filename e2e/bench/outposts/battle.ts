// The matches that the benchmark times.
import { fx, toFloat } from '@lockstep-arena/shared';
import {
  baseOf,
  MAP,
  outpostsGame,
  SEATS,
  type Unit,
  UNIT_RADIUS,
  UNITS,
  whyNotBuild,
} from '@lockstep-arena/shared/games/outposts/index.ts';
import { type Point, sendTo } from '@lockstep-arena/shared/navigation';
import { ScriptedMatch } from '@lockstep-arena/shared/testing';
import { Random } from '../../../shared/src/math/random.ts';
import type { Positions } from '../baseline.ts';

export type Battle = ScriptedMatch<typeof outpostsGame>;

export const SECOND = outpostsGame.framesPerSecond;
const GROUPS_A_SIDE = 4;
const WALLS_A_SIDE = 12;
const ORDERS_A_SECOND = 5;
const GROUP_SIZE = 100;

/** Four players, whose armies cross the map in sixteen groups. */
export function openBattle(armies: number): Battle {
  const battle = new ScriptedMatch(outpostsGame, { settings: { armies, gold: 10_000 } })
    .join(0, 1, 2, 3)
    .run();
  for (let seat = 0; seat < SEATS; seat++) {
    for (let count = 0; count < WALLS_A_SIDE; count++) buildWall(battle, seat).run();
  }
  for (let seat = 0; seat < SEATS; seat++) {
    for (let group = 0; group < GROUPS_A_SIDE; group++) {
      const units = armyOf(battle, seat).filter((_, index) => index % GROUPS_A_SIDE === group);
      battle.command(seat, 'march', {
        units: units.map(({ id }) => id),
        ...goalOf(seat, group),
      });
    }
  }
  return battle;
}

/** Four bots, and nobody else. */
export function openBotBattle(armies: number): Battle {
  return new ScriptedMatch(outpostsGame, { settings: { armies } });
}

/** One before each other base, and one beside the middle. */
function goalOf(seat: number, group: number): Point {
  const { x, z } = baseOf(group);
  const share = group === seat ? 0.1 : 0.45 + seat * 0.06;
  return { x: Math.round(x * share), z: Math.round(z * share) };
}

/** On the free cell that is nearest to the middle of the map, and so in the army's way. */
export function buildWall(battle: Battle, seat: number): Battle {
  const side = battle.state.sides.find((each) => each.seat === seat)!;
  const fromMiddle = (cell: number): number => Math.hypot(MAP.centreX(cell), MAP.centreZ(cell));
  const cell = [...battle.state.tiles.keys()]
    .sort((a, b) => fromMiddle(a) - fromMiddle(b))
    .find((each) => !whyNotBuild(battle.state, side, 'wall', each))!;
  return battle.command(seat, 'build', { kind: 'wall', cell });
}

/** Replaces each unit that has fallen with one at home, so that the armies keep their size. */
export function reinforce(
  { frame, state, store }: Battle['simulation'],
  fallen: readonly Pick<Unit, 'seat' | 'kind'>[],
): void {
  const random = Random.fromSeed(frame);
  for (const { seat, kind } of fallen) {
    const home = baseOf(seat);
    const [x, z] = [home.x, home.z].map((value) => value + random.between(fx(-15), fx(15)));
    const { health, speed } = UNITS[kind];
    const body = { radius: UNIT_RADIUS, speed: Math.trunc(speed / (SECOND * outpostsGame.ticksPerFrame)) };
    const unit = state.units.add({ ...body, x, z, seat, kind, health })!;
    const side = state.sides.find((each) => each.seat === seat)!;
    side.army += 1;
    if (state.lobbyPlayers.find((row) => row.isIn && row.seat === seat)?.driver === 'person')
      sendTo([unit], goalOf(seat, unit.id % GROUPS_A_SIDE));
  }
  store.endTick();
}

/**
 * Returns what to call before each frame. Each player gives 300 orders a minute, to 100 units picked from all of theirs.
 * No cell is a goal twice, so no order finds its way in a cache.
 */
export function scatteredOrders(battle: Battle): () => void {
  const random = Random.fromSeed(1);
  const unused = [...battle.state.tiles.keys()];
  const take = (from: number[]): number => from.splice(random.between(0, from.length - 1), 1)[0];
  return () => {
    for (let seat = 0; seat < SEATS; seat++) {
      if ((battle.simulation.frame + seat) % (SECOND / ORDERS_A_SECOND) !== 0) continue;
      const army = armyOf(battle, seat).map(({ id }) => id);
      const units = Array.from({ length: Math.min(GROUP_SIZE, army.length) }, () => take(army));
      battle.command(seat, 'march', { units: units.sort((a, b) => a - b), ...MAP.centreOf(take(unused)) });
    }
  };
}

export function positionsOf({ state }: Battle): Positions {
  return {
    x: Float64Array.from(state.units, ({ x }) => toFloat(x)),
    z: Float64Array.from(state.units, ({ z }) => toFloat(z)),
  };
}

function armyOf({ state }: Battle, seat: number): Unit[] {
  return [...state.units].filter((unit) => unit.seat === seat);
}
