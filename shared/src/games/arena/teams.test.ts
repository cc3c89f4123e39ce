import { describe, expect, it } from 'vitest';
import { lobby } from './index.ts';
import { patrol } from './test-patrol.ts';
import { LANE, Scene } from './test-scene.ts';

/** Seats 0 and 2 are Blue, and seat 1 is Orange. */
const inLine = (xs, settings = {}) =>
  new Scene(
    xs.map((x) => [x, LANE]),
    { mode: 'teams', ...settings },
  );
const teamsOf = (scene) =>
  [0, 1].map((team) =>
    [...scene.state.fighters]
      .filter((fighter) => fighter.team === team)
      .map(({ seat }) => scene.player(seat).driver)
      .sort()
      .join(' '),
  );

describe('in teams', () => {
  it.each([
    ['shoot', 86],
    ['slash', 55],
  ])('a fighter can %s through a friend, and hurts only the enemy', (attack, health) => {
    const scene = inLine([0, 2, 1])
      .input(0, { [attack]: true })
      .seconds(1);
    expect([1, 2].map((seat) => scene.fighter(seat).health)).toEqual([health, 100]);
  });

  it('the shot of someone who has left spares their friend, and its kill counts once', () => {
    const scene = inLine([-10, 10, 5], { shotDamage: '100' }).input(0, { shoot: true }).run();
    scene.change(0, 'leave').seconds(1);
    expect([1, 2].map((seat) => scene.fighter(seat).health)).toEqual([0, 100]);
    expect([...scene.state.teamScores]).toEqual([1, 0]);
  });

  it('a team wins at the limit, and the next round starts from nothing', () => {
    const scene = inLine([0, 5, 20], { shotDamage: '100', teamScoreLimit: '1' });
    scene.input(0, { shoot: true }).seconds(1);
    expect(scene.eventsOf('result')).toMatchObject([
      { round: 1, outcome: 'teamWin', winningTeam: 0, playerSeats: 0b111, winnerSeats: 0b101, score: 1 },
    ]);
    expect([...scene.until(() => scene.state.lobbyRound === 2).state.teamScores]).toEqual([0, 0]);
  });

  it('level scores at the end are a draw', () => {
    const [result] = inLine([0, 5], { roundTime: '5' }).seconds(5).eventsOf('result');
    expect(result).toMatchObject({ outcome: 'draw', winningTeam: -1, winnerSeats: 0 });
  });

  it('bots keep the numbers even as players come and go', () => {
    const scene = new Scene([], { mode: 'teams', bots: '6' });
    expect(teamsOf(scene.join(0, 1, 2, 3).run())).toEqual(['bot person person', 'bot person person']);
    scene.change(1, 'leave').change(3, 'leave').run();
    expect(teamsOf(scene)).toEqual(['bot person person', 'bot bot bot']);
    for (const seat of [7, 6, 5])
      expect(teamsOf(scene.join(seat).run()).map((team) => team.split(' ').length)).toEqual([3, 3]);
  });

  it('bots go for enemies alone, and both sides score', () => {
    const scene = patrol(1, 30, { mode: 'teams', bots: '8' });
    const teamOf = (id) => scene.state.fighters.get(id)?.team;
    for (const bot of scene.state.fighters) expect(teamOf(bot.botTarget)).not.toBe(bot.team);
    for (const { attacker, victim } of scene.eventsOf('hurt'))
      expect(teamOf(attacker)).not.toBe(teamOf(victim));
    const kills = [0, 1].map(
      (team) => scene.eventsOf('killed').filter(({ attacker }) => teamOf(attacker) === team).length,
    );
    expect([...scene.state.teamScores]).toEqual(kills);
    expect(Math.min(...kills)).toBeGreaterThan(0);
  });
});

it("a deathmatch's result names the winner's seat, and leaves bots out", () => {
  const scene = inLine([0, 5], { mode: 'deathmatch', bots: '4', scoreLimit: '3' });
  scene.fighter(1).score = 3;
  expect(scene.run().eventsOf('result')).toMatchObject([
    { outcome: 'win', playerSeats: 0b11, winnerSeats: 0b10, winningTeam: -1, score: 3 },
  ]);
});

describe('with a lobby', () => {
  const start = (scene) =>
    scene
      .command(0, 'lobbyStart', {})
      .run()
      .until(() => scene.state.lobbyPhase === 'playing');
  const gathered = () => new Scene([], { lobby: 'true', bots: '4', roundTime: '5' }).join(0, 1).run();

  it("the arena is empty until the round starts, with the host's mode and the players' teams", () => {
    const scene = gathered()
      .command(0, 'lobbySet', { setting: 0, option: 1 })
      .command(1, 'lobbyTeam', { team: 0 });
    expect(scene.seconds(1).state.fighters.count).toBe(0);
    expect(teamsOf(start(scene))).toEqual(['person person', 'bot bot']);
    expect(scene.state.pickups.count).toBe(9);
  });

  it('the host sets how many bots play, and how good they are', () => {
    const scene = gathered().command(0, 'lobbySet', { setting: 1, option: 4 });
    start(scene.command(0, 'lobbySet', { setting: 3, option: 2 }));
    const bots = [...scene.state.lobbyPlayers].filter(({ driver }) => driver === 'bot');
    expect(bots.map(({ level }) => level)).toEqual(['hard', 'hard', 'hard']);
  });

  it('no round of teams starts against nobody', () => {
    const scene = new Scene([], { lobby: 'true', mode: 'teams' }).join(0, 1).run();
    scene.command(1, 'lobbyTeam', { team: 0 }).run().command(0, 'lobbyStart', {}).seconds(5);
    expect(scene.state).toMatchObject({ lobbyPhase: 'gathering', lobbyLacksRivals: true });
  });

  it('the result waits for a rematch, which may be a horde', () => {
    const scene = start(gathered()).seconds(15);
    expect(scene.state).toMatchObject({ lobbyPhase: 'results', lobbyRound: 1 });
    start(scene.command(0, 'lobbySet', { setting: 0, option: 2 })).seconds(1);
    expect(scene.state).toMatchObject({ lobbyPhase: 'playing', lobbyRound: 2, wave: 1 });
    expect(scene.state.monsters.count).toBeGreaterThan(0);
    expect(scene.state.pickups.find(({ kind }) => kind === 'nova')).toBeDefined();
  });

  it('a horde that has won leaves while the result waits', () => {
    const scene = start(gathered().command(0, 'lobbySet', { setting: 0, option: 2 })).seconds(1);
    for (const fighter of scene.state.fighters) Object.assign(fighter, { action: 'dead', health: 0 });
    expect(scene.seconds(9).state.monsters.count).toBeGreaterThan(0);
    expect(scene.seconds(2).state).toMatchObject({ lobbyPhase: 'results', monsters: { count: 0 } });
  });

  it('neither someone who was removed or locked out, nor a bot under their name, has a fighter', () => {
    const scene = start(gathered());
    scene.command(0, 'lobbyRemove', { target: 1, joinedAt: scene.state.lobbyJoinedAt[1] });
    scene.command(0, 'lobbyLock', { isLocked: true }).run().join(7).run();
    expect([...scene.state.fighters].map(({ seat }) => seat).sort()).toEqual([0, 4, 5, 6]);
    expect(lobby.room(scene.state, scene.settings)).toEqual({ isLocked: true, removedSeats: [1], host: 0 });
  });
});
