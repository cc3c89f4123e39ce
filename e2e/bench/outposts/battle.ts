// The match that the benchmark times: four players, whose armies cross the map in sixteen groups.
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
import { Random } from '../../../shared/src/math/random.ts';
import { type Point, sendTo } from '@lockstep-arena/shared/navigation';
import { ScriptedMatch } from '../../../shared/src/testing/scripted-match.ts';
import type { Positions } from '../baseline.ts';

export type Battle = ScriptedMatch<typeof outpostsGame>;

export const SECOND = outpostsGame.framesPerSecond;
const GROUPS_A_SIDE = 4;
const WALLS_A_SIDE = 12;
const ORDERS_A_SECOND = 5;
const GROUP_SIZE = 100;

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
  const [cell] = [...battle.state.tiles.keys()]
    .filter((each) => !whyNotBuild(battle.state, side, 'wall', each))
    .sort((a, b) => fromMiddle(a) - fromMiddle(b));
  return battle.command(seat, 'build', { kind: 'wall', cell });
}

/** Plays on, and replaces each unit that falls with one at home, so that the armies keep their size. */
export function playReinforced(battle: Battle, frames: number, beforeFrame?: () => void): void {
  const random = Random.fromSeed(battle.simulation.frame);
  for (let count = 0; count < frames; count++) {
    battle.events.length = 0;
    beforeFrame?.();
    for (const { seat, kind } of battle.run().events.filter((event) => event.type === 'fell')) {
      const home = baseOf(seat);
      const [x, z] = [home.x, home.z].map((value) => value + random.between(fx(-15), fx(15)));
      const { health, speed } = UNITS[kind];
      const body = {
        x,
        z,
        radius: UNIT_RADIUS,
        speed: Math.trunc(speed / (SECOND * outpostsGame.ticksPerFrame)),
      };
      const unit = battle.state.units.add({ ...body, seat, kind, health })!;
      sendTo([unit], goalOf(seat, unit.id % GROUPS_A_SIDE));
      battle.state.sides.find((side) => side.seat === seat)!.army += 1;
    }
  }
  battle.run(0);
}

/** Call it before each frame. Each player gives 300 orders a minute, to 100 units picked from all of theirs. */
export function giveScatteredOrders(battle: Battle, random: Random): void {
  for (let seat = 0; seat < SEATS; seat++) {
    if ((battle.simulation.frame + seat) % (SECOND / ORDERS_A_SECOND) !== 0) continue;
    const army = armyOf(battle, seat).map(({ id }) => id);
    while (army.length > GROUP_SIZE) army.splice(random.between(0, army.length - 1), 1);
    const [x, z] = [MAP.halfWidth, MAP.halfDepth].map((half) => random.between(-half, half));
    battle.command(seat, 'march', { units: army, x, z });
  }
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
