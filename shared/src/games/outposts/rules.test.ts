import { fx, ONE } from '@lockstep-arena/shared';
import { BOT_LEVELS, resultOf } from '@lockstep-arena/shared/lobby';
import { gapBetween } from '@lockstep-arena/shared/navigation';
import { ScriptedMatch } from '@lockstep-arena/shared/testing';
import { describe, expect, it } from 'vitest';
import {
  BASE_INCOME,
  baseOf,
  BUILDINGS,
  lobby,
  MAP,
  NOBODY,
  outpostsGame,
  PLUNDER,
  POST_INCOME,
  SQUAD_SIZE,
  UNIT_KINDS,
  UNIT_RADIUS,
  UNITS,
} from './index.ts';

const SECOND = outpostsGame.framesPerSecond;
const HOME = MAP.cellAt(baseOf(0).x, baseOf(0).z);
const MIDDLE = { x: 0, z: 0 };

/** Two players and no bots. */
const duel = (settings = {}) =>
  new ScriptedMatch(outpostsGame, { settings: { sides: 2, armies: 0, ...settings } }).join(0, 1).run();
const sideOf = ({ state }, seat) => state.sides.find((side) => side.seat === seat);
const armyOf = ({ state }, seat) => [...state.units].filter((unit) => unit.seat === seat);
const baseRowOf = ({ state }, seat) =>
  state.buildings.find((row) => row.seat === seat && row.kind === 'base');
const eventsOf = ({ events }, type) => events.filter((event) => event.type === type);
const march = (match, seat, units, to) =>
  match.command(seat, 'march', { units: units.map(({ id }) => id), ...to });

function place(match, seat, kind, count, { x, z }) {
  sideOf(match, seat).army += count;
  const { health, speed } = UNITS[kind];
  return Array.from({ length: count }, () =>
    match.state.units.add({ seat, kind, x, z, health, radius: UNIT_RADIUS, speed: Math.round(speed / 30) }),
  );
}

function runUntil(match, isDone, seconds) {
  for (let frame = 0; frame < seconds * SECOND && !isDone(); frame++) match.run();
}

it('gives every corner the same map and the same start', () => {
  const { state } = new ScriptedMatch(outpostsGame);
  const turned = ({ x, z }) => ({ x: 0 - z, z: x });
  const tileAt = ({ x, z }) => state.tiles[MAP.cellAt(x, z)];
  expect(state.tiles.map((_, cell) => tileAt(turned(MAP.centreOf(cell))))).toEqual([...state.tiles]);
  for (const post of state.posts)
    expect([...state.posts]).toContainEqual(expect.objectContaining(turned(post)));
  const starts = [0, 1, 2, 3].map((seat) =>
    armyOf({ state }, seat).map(({ x, z, kind }) => [Math.abs(x), Math.abs(z), kind]),
  );
  expect(starts).toEqual(Array(4).fill(starts[0]));
});

it.each([2, 4])('starts a battle of 10,000 on open ground, with %i sides', (sides) => {
  const { state } = new ScriptedMatch(outpostsGame, { settings: { armies: 10_000, sides } });
  expect(state.units.count).toBe(10_000);
  expect([...state.units].filter(({ x, z }) => state.tiles[MAP.cellAt(x, z)] !== 'open')).toEqual([]);
});

describe('orders', () => {
  it('train a squad for gold, which walks to the rally point', () => {
    const rally = MAP.centreOf(HOME + 5);
    const match = duel({ gold: 70 })
      .command(0, 'rally', rally)
      .command(0, 'train', { kind: 'pike' })
      .command(0, 'train', { kind: 'pike' })
      .run();
    expect(sideOf(match, 0)).toMatchObject({ gold: 70 - UNITS.pike.cost, army: SQUAD_SIZE });
    expect(eventsOf(match, 'refused')).toMatchObject([{ seat: 0, reason: 'gold' }]);
    match.run(4 * SECOND);
    for (const unit of armyOf(match, 0)) expect(gapBetween(unit, rally)).toBeLessThan(fx(3));
  });

  it("move only the sender's own units, and demolish only its own walls and towers", () => {
    const match = duel({ armies: 2 })
      .command(0, 'build', { kind: 'wall', cell: HOME + 3 })
      .run();
    match.command(0, 'march', {
      units: [0, ...[...match.state.units].map(({ id }) => id), 0x7fffffff],
      ...MIDDLE,
    });
    for (const { id } of match.state.buildings) match.command(1, 'demolish', { building: id });
    expect([...match.run().state.units].map(({ journey }) => journey)).toEqual(['walking', 'idle']);
    expect(match.state.buildings.count).toBe(3);
    for (const { id } of match.state.buildings) match.command(0, 'demolish', { building: id });
    expect(eventsOf(match.run(), 'razed')).toMatchObject([{ kind: 'wall' }]);
    expect(match.state.tiles[HOME + 3]).toBe('open');
  });

  it.each([
    ['taken', HOME + 1],
    ['taken', MAP.cellAt(0, 0)],
    ['far', 0],
    ['gold', HOME + 3],
  ])('refuse a tower, as %s, on cell %i', (reason, cell) => {
    const match = duel({ gold: BUILDINGS.tower.cost - 1 })
      .command(0, 'build', { kind: 'tower', cell })
      .run();
    expect(eventsOf(match, 'refused')).toMatchObject([{ seat: 0, reason }]);
    expect(match.state.buildings.count).toBe(2);
  });

  it('stop at the limits, and take any point at all', () => {
    const match = duel({ gold: 100_000, unitLimit: 20 });
    for (const cell of match.state.tiles.keys()) match.command(0, 'build', { kind: 'wall', cell });
    match.command(0, 'rally', { x: 0x7fffffff, z: -0x80000000 });
    for (let count = 0; count < 9; count++) match.command(0, 'train', { kind: 'rider' });
    match.run(SECOND);
    march(match, 0, armyOf(match, 0), { x: -0x80000000, z: 0x7fffffff });
    place(match, 1, 'archer', 1, armyOf(match, 0)[0]);
    match.run(SECOND);
    expect(armyOf(match, 0)).toHaveLength(20);
    expect(match.state.buildings.count).toBe(101);
  });
});

describe('a fight', () => {
  /** Rocks that meet only at their corners close in one cell. Returns a point, measured from one of those corners. */
  function closeDiamond({ state }) {
    const inner = MAP.cellAt(fx(-48), fx(-57));
    for (const step of [1, -1, MAP.columns, -MAP.columns]) state.tiles[inner + step] = 'rock';
    return (x, z) => ({ x: fx('-46.5') + fx(x), z: fx('-55.5') + fx(z) });
  }

  it.each([
    ['pike', false],
    ['rider', false],
    ['archer', true],
  ])('across a closed corner is for arrows only: %s', (kind, isHurt) => {
    const match = duel();
    const fromCorner = closeDiamond(match);
    const [inside] = place(match, 0, kind, 1, fromCorner('-0.46', '-0.46'));
    const [outside] = place(match, 1, kind, 1, fromCorner('0.46', '0.46'));
    match.run(2 * SECOND);
    expect([inside, outside].map(({ health }) => health < UNITS[kind].health)).toEqual([isHurt, isHurt]);
  });

  it('is taken up with an enemy at hand, though one behind a wall is nearer', () => {
    const match = duel();
    const fromCorner = closeDiamond(match);
    const [hidden] = place(match, 0, 'pike', 1, fromCorner('-0.46', '-0.46'));
    place(match, 1, 'pike', 1, fromCorner('0.46', '0.46'));
    const [atHand] = place(match, 0, 'pike', 1, fromCorner('1.42', '1.42'));
    match.run(2 * SECOND);
    expect([hidden, atHand].map(({ health }) => health < UNITS.pike.health)).toEqual([false, true]);
  });

  it.each(UNIT_KINDS)('is won by %ss against as much gold of the kind that they beat', (kind) => {
    const match = duel();
    const armies = [kind, UNITS[kind].beats].map((each, seat) =>
      place(match, seat, each, 1200 / UNITS[each].cost, { x: fx(seat ? 9 : -9), z: 0 }),
    );
    armies.forEach((army, seat) => march(match, seat, army, MIDDLE));
    runUntil(match, () => armyOf(match, 0).length === 0 || armyOf(match, 1).length === 0, 40);
    expect(sideOf(match, 1).army).toBe(0);
    expect(sideOf(match, 0).army).toBeGreaterThan(armies[0].length / 3);
  });

  it('can be left, by an order away from it', () => {
    const match = duel();
    const [rider] = place(match, 0, 'rider', 1, MIDDLE);
    place(match, 1, 'pike', 1, { x: ONE, z: 0 });
    march(match.run(SECOND), 0, [rider], { x: fx(-25), z: 0 }).run(2 * SECOND);
    expect(rider.x).toBeLessThan(fx(-15));
  });

  it('breaks through a ring of walls to the base', () => {
    const match = duel({ gold: 1000 });
    for (const cell of MAP.cellsAround(HOME, 2)) match.command(0, 'build', { kind: 'wall', cell });
    march(match, 1, place(match, 1, 'pike', 60, MAP.centreOf(HOME + 6)), baseOf(0));
    runUntil(match, () => match.state.lobbyPhase !== 'playing', 60);
    expect(eventsOf(match, 'razed')[0].kind).toBe('wall');
    expect(match.state).toMatchObject({ lobbyPhase: 'results', lobbyWinningSeat: 1 });
    expect(eventsOf(match, 'result')).toMatchObject([{ round: 1, playerSeats: 0b11, winnerSeats: 0b10 }]);
  });
});

it('gives a post, and its income, to whoever stands there alone', () => {
  const match = duel();
  const post = match.state.posts.find(({ x, z }) => x === 0 && z === 0);
  const rivals = [0, 1].map((seat) =>
    Object.assign(place(match, seat, 'pike', 1, MIDDLE)[0], { health: 9999 }),
  );
  match.run(6 * SECOND);
  expect(post.seat).toBe(NOBODY);
  rivals[1].health = 1;
  match.run(7 * SECOND);
  expect(post.seat).toBe(0);
  expect(sideOf(match, 0).income).toBe(BASE_INCOME + POST_INCOME);
});

describe('a round', () => {
  it('takes all from a side that loses its base, and leaves a post there', () => {
    const match = duel({ sides: 3, armies: 30 });
    baseRowOf(match, 1).health = 0;
    match.run().command(1, 'train', { kind: 'pike' }).run();
    expect(sideOf(match, 1)).toMatchObject({ isOut: true, army: 0 });
    expect([...match.state.posts].at(-1)).toMatchObject({ ...baseOf(1), seat: NOBODY });
    expect(match.state.lobbyPhase).toBe('playing');
  });

  it('gives the posts of a fallen side, and plunder, to the enemy at its gate', () => {
    const match = duel({ sides: 3, gold: 0 });
    const [post] = match.state.posts;
    post.seat = 1;
    place(match, 0, 'archer', 1, { ...baseOf(1), x: baseOf(1).x - fx(10) });
    baseRowOf(match, 1).health = 1;
    runUntil(match, () => sideOf(match, 1).isOut, 2);
    expect(eventsOf(match, 'out')).toMatchObject([{ seat: 1, victor: 0 }]);
    expect([...match.state.posts].filter(({ seat }) => seat === 0)).toMatchObject([
      { id: post.id },
      baseOf(1),
    ]);
    expect(sideOf(match, 0).gold).toBeGreaterThanOrEqual(PLUNDER);
    expect(match.state.lobbyPlayers.find(({ seat }) => seat === 0).bases).toBe(1);
  });

  it('has one winner even when nobody moves, and then a rematch on a clean map', () => {
    const match = duel({ suddenDeath: 1, crumble: 2000 })
      .command(0, 'build', { kind: 'wall', cell: HOME + 3 })
      .run(3 * SECOND);
    expect([...match.state.sides].filter(({ isOut }) => !isOut)).toMatchObject([
      { seat: match.state.lobbyWinningSeat },
    ]);
    for (const seat of [0, 1]) match.command(seat, 'lobbyReady', { isReady: true });
    runUntil(match, () => match.state.lobbyPhase === 'playing', 5);
    expect(match.state.lobbyRound).toBe(2);
    expect([...match.state.tiles]).toEqual([...duel().state.tiles]);
  });

  it('is won by a team, whose sides leave each other in peace', () => {
    const match = duel({ teams: true });
    expect([...match.state.sides].map(({ team }) => team)).toEqual([0, 1, 0, 1]);
    const friends = [0, 2].flatMap((seat) => place(match, seat, 'pike', 1, MIDDLE));
    match.run(2 * SECOND);
    expect(friends.map(({ health }) => health)).toEqual([100, 100]);
    for (const seat of [1, 3]) baseRowOf(match, seat).health = 0;
    expect(match.run().state.lobbyWinningTeam).toBe(0);
  });

  it.each([false, true])(
    "leaves a bot's win with it when someone joins in the last frame (teams: %s)",
    (teams) => {
      const match = new ScriptedMatch(outpostsGame, { settings: { sides: 2, armies: 0, teams } });
      match.join(0).run(4 * SECOND);
      for (const { seat, team } of match.state.sides) if (team === 0) baseRowOf(match, seat).health = 0;
      const { participants } = resultOf(lobby, match.join(1).run().state);
      expect(participants.filter(({ seat }) => seat < 2)).toMatchObject([
        { seat: 1, isBot: true, outcome: 'won' },
        { seat: 0, isBot: false, outcome: 'lost' },
        { seat: 1, isBot: false, outcome: 'none' },
      ]);
      expect(eventsOf(match, 'result')).toMatchObject([{ winnerSeats: 0 }]);
    },
  );

  it('ends within seconds once every player is out', () => {
    const match = new ScriptedMatch(outpostsGame).join(0).run();
    baseRowOf(match, 0).health = 0;
    expect(match.run(9 * SECOND).state.lobbyPhase).toBe('results');
  });

  it('has a bot stand in for a player who is away for long', () => {
    const match = duel({ armies: 10 })
      .change(1, 'away')
      .run(19 * SECOND);
    expect(armyOf(match, 1)[0].journey).toBe('idle');
    match.run(4 * SECOND);
    expect(armyOf(match, 0)[0].journey).toBe('idle');
    expect(armyOf(match, 1)[0].journey).not.toBe('idle');
    match.change(1, 'back').run();
    expect([...match.state.lobbyPlayers].map(({ driver }) => driver)).toEqual(['person', 'person']);
  });
});

describe('a bot', () => {
  const against = (botLevel, settings = {}) =>
    new ScriptedMatch(outpostsGame, { settings: { sides: 2, botLevel, ...settings } }).join(0);

  it('beats a player who does nothing, by force, if it is hard', () => {
    const match = against('hard');
    runUntil(match, () => match.state.lobbyPhase !== 'playing', 100);
    expect(eventsOf(match, 'result')).toMatchObject([{ reason: 'conquest', winnerSeats: 0 }]);
  });

  it('spends its gold sooner at each level', () => {
    const squadsOf = (level) => eventsOf(against(level, { gold: 5000 }).run(6 * SECOND), 'trained').length;
    expect(BOT_LEVELS.map(squadsOf)).toEqual([2, 9, 18]);
  });

  it('splits its army to take many posts at once only if it is hard', () => {
    const goalsOf = (level) =>
      new Set(
        armyOf(against(level, { gold: 0 }).run(SECOND), 1).map(({ goalX, goalZ }) => `${goalX} ${goalZ}`),
      );
    expect(BOT_LEVELS.map((level) => goalsOf(level).size > 4)).toEqual([false, false, true]);
  });

  it.each(BOT_LEVELS)('goes for an open base at once only if it is hard: %s', (level) => {
    const match = against(level);
    const army = place(match, 1, 'pike', 200, MAP.centreOf(HOME - 10 * MAP.columns));
    match.run(11 * SECOND);
    const isBoundForBase = ({ goalX: x, goalZ: z }) => gapBetween({ x, z }, baseOf(0)) === 0;
    expect(army.filter(match.state.units.has).some(isBoundForBase)).toBe(level === 'hard');
  });

  it('asks for nothing that it cannot pay for', () => {
    expect(eventsOf(against('hard').run(20 * SECOND), 'refused')).toEqual([]);
  });
});
