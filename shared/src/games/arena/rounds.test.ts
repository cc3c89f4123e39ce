import { NOBODY, resultOf } from '@lockstep-arena/shared/lobby';
import { describe, expect, it } from 'vitest';
import { lobby } from './index.ts';
import { AIM, LANE, Scene, type Coordinates } from './test-scene.ts';

const PAIR: Coordinates[] = [
  [0, LANE],
  [2, LANE],
];
const SEEDS = Array.from({ length: 40 }, (_, index) => index + 1);

const driversOf = (scene: Scene): string[] =>
  [...scene.state.fighters].map(({ seat }) => `${seat} ${scene.player(seat).driver}`).sort();
const outcomesOf = ({ state }: Scene) =>
  resultOf(lobby, state).participants.map(({ seat, outcome, leaving, figures }) => [
    seat,
    outcome,
    leaving,
    figures.kills,
  ]);

describe('seats', () => {
  it('are filled with bots, who make way for players and come back when they leave', () => {
    const scene = new Scene([], { bots: '4' });
    expect(driversOf(scene)).toEqual(['4 bot', '5 bot', '6 bot', '7 bot']);
    expect(driversOf(scene.join(0, 6).run())).toEqual(['0 person', '5 bot', '6 person', '7 bot']);
    expect(driversOf(scene.join(1, 2, 3, 4, 5, 7).run()).join()).not.toContain('bot');
    for (let seat = 1; seat < 8; seat++) scene.change(seat, 'leave');
    expect(driversOf(scene.run())).toEqual(['0 person', '5 bot', '6 bot', '7 bot']);
  });

  it('let a bot play on with the score of someone who is away', () => {
    const scene = new Scene([
      [0, LANE],
      [9, LANE],
    ]);
    const fighter = Object.assign(scene.fighter(0), { score: 3 });
    scene.change(0, 'away').until(() => fighter.score === 4, 20);
    expect(scene.player(0).driver).toBe('standIn');
    scene.change(0, 'back').seconds(2);
    expect(scene.player(0)).toMatchObject({ driver: 'person', kills: 4 });
    expect(fighter).toMatchObject({ action: 'idle', score: 4 });
  });
});

describe('a round', () => {
  it('ends on the clock with the best score winning, and then starts afresh', () => {
    const scene = new Scene(PAIR, { roundTime: '5' });
    Object.assign(scene.fighter(1), { score: 2, health: 5 });
    scene.until(() => scene.state.lobbyPhase === 'results');
    expect(scene.eventsOf('result')).toMatchObject([{ tick: 150, round: 1, winnerSeats: 0b10 }]);
    scene.until(() => scene.state.lobbyPhase === 'playing', 11);
    expect(scene.state).toMatchObject({ lobbyRound: 2, lobbyWinningSeat: NOBODY });
    expect(scene.fighter(1)).toMatchObject({ score: 0, health: 100 });
    expect(scene.state.lobbySince).toBe(150 + 10 * 30);
    expect(scene.state.pickups.count).toBe(9);
  });

  it('starts with one fighter for each player, whether they come, go or are away on that tick', () => {
    // The second round starts on tick 181, which is the first of frame 91.
    const scene = new Scene([...PAIR, [9, LANE]], { roundTime: '5', rematchTicks: '1.04', bots: '4' });
    scene.run(89).change(1, 'away').change(2, 'leave').join(3).run();
    expect(scene.state).toMatchObject({ lobbyRound: 2, lobbySince: 181 });
    expect(driversOf(scene)).toEqual(['0 person', '1 standIn', '3 person', '7 bot']);
  });

  it('ends early at the score limit, after which nobody is hurt', () => {
    const scene = new Scene(PAIR, { scoreLimit: '1', shotDamage: '100' })
      .input(0, { shoot: true })
      .seconds(3);
    expect(scene.state).toMatchObject({ lobbyPhase: 'results', lobbyWinningSeat: 0 });
    Object.assign(scene.fighter(1), scene.ground(PAIR[1]), { shieldTicks: 0 });
    expect(scene.input(0, { shoot: true }).seconds(1).fighter(1).health).toBe(100);
  });
});

describe('at 5 to 1, with 0.4 s left,', () => {
  function nearTheEnd(settings = {}): Scene {
    const scene = new Scene([], { lobby: 'true', countdownTicks: '1', roundTime: '5', ...settings });
    scene.join(0, 1).run().command(0, 'lobbyStart', {});
    scene.until(() => scene.state.lobbyPhase === 'playing');
    [1, 5].forEach((score, seat) => (scene.fighter(seat).score = score));
    return scene.until(() => scene.state.ticksLeft <= 12);
  }

  it('a loser who leaves has lost', () => {
    expect(outcomesOf(nearTheEnd().change(0, 'leave').seconds(1))).toEqual([
      [0, 'lost', 'quit', 1],
      [1, 'won', 'stayed', 5],
    ]);
  });

  it('a leader whom the losing host removes has won', () => {
    const scene = nearTheEnd();
    scene.command(0, 'lobbyRemove', { target: 1, joinedAt: scene.state.lobbyJoinedAt[1] }).seconds(1);
    expect(outcomesOf(scene)).toEqual([
      [0, 'lost', 'stayed', 1],
      [1, 'won', 'removed', 5],
    ]);
    expect(scene.eventsOf('result')).toMatchObject([
      { outcome: 'win', score: 5, winnerSeats: 0, reason: 'time' },
    ]);
  });

  it("whoever takes a leading bot's seat does not take its win", () => {
    const scene = nearTheEnd({ bots: '3', maxHealth: '1000' });
    scene.fighter(7).score = 9;
    expect(outcomesOf(scene.run().join(7).seconds(1)).slice(2)).toEqual([
      [7, 'won', 'replaced', 9],
      [7, 'none', 'stayed', 0],
    ]);
  });

  it('a host who ends the round wins nothing', () => {
    const scene = nearTheEnd();
    scene.command(0, 'lobbyStop', { since: scene.state.lobbySince }).seconds(1);
    expect(scene.eventsOf('result')).toMatchObject([{ outcome: 'none', reason: 'stopped', score: 5 }]);
    expect([scene.state.fighters.count, scene.state.pickups.count]).toEqual([0, 0]);
  });
});

describe('ties', () => {
  it('on score are a draw', () => {
    const scene = new Scene([...PAIR, [9, LANE]], { roundTime: '5' });
    [2, 2, 1].forEach((score, seat) => (scene.fighter(seat).score = score));
    expect(scene.seconds(5).state).toMatchObject({ lobbyPhase: 'results', lobbyWinningSeat: NOBODY });
  });

  it('with nobody to fight are a draw too', () => {
    const scene = new Scene([PAIR[0]], { roundTime: '5' }).seconds(5);
    expect(scene.eventsOf('result')).toMatchObject([{ outcome: 'draw', winnerSeats: 0 }]);
  });

  it.each(['shoot', 'slash'])('kill both of two fighters who %s each other on one tick', (attack) => {
    const scene = new Scene(PAIR, { shotDamage: '100', slashDamage: '100' });
    scene
      .input(0, { [attack]: true })
      .input(1, { [attack]: true, aim: AIM.west })
      .seconds(1);
    for (const fighter of scene.state.fighters) expect(fighter).toMatchObject({ score: 1, action: 'dead' });
  });

  it('for a pickup go to one fighter, and to either seat as often', () => {
    const takers = SEEDS.map((seed) => {
      const scene = new Scene(
        [
          [-1, 0],
          [1, 0],
        ],
        {},
        seed,
      ).run();
      expect(scene.eventsOf('pickedUp')).toHaveLength(1);
      return scene.fighter(0).powerTicks > 0;
    });
    expect(Math.abs(takers.filter(Boolean).length - SEEDS.length / 2)).toBeLessThan(10);
  });

  it('for a kill go to one fighter, and to either seat as often', () => {
    const killers = SEEDS.map((seed) => {
      const scene = new Scene(
        [
          [-5, LANE],
          [5, LANE],
          [0, LANE],
        ],
        { shotDamage: '100' },
        seed,
      );
      scene.input(0, { shoot: true }).input(1, { shoot: true, aim: AIM.west });
      scene.until(() => scene.fighter(2).action === 'dead');
      expect(scene.fighter(0).score + scene.fighter(1).score).toBe(1);
      return scene.fighter(0).score === 1;
    });
    expect(Math.abs(killers.filter(Boolean).length - SEEDS.length / 2)).toBeLessThan(10);
  });
});
