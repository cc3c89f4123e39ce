import { array, flag, fx, int, list, pulse, setting } from '@lockstep-arena/shared';
import { ScriptedMatch, syncTestWholeGame } from '@lockstep-arena/shared/testing';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { defineLobby, lobbyScene, resultOf, roundContest, withBots } from '../index.ts';

const SEATS = 6;
const SECOND = 15;
const TICKS = 30;
const lobby = defineLobby({
  seats: SEATS,
  input: { pull: pulse, lean: int(-2, 2) },
  settings: { hasTeams: setting.flag(true), seconds: setting.int(20, 1, 100_000) },
  hostSets: { seconds: [20, 2] },
  teams: ['Red', 'Blue'],
  hasTeams: ({ hasTeams }) => hasTeams,
});

/** The most pulls win when the time is up. `bodies` follows only `addPlayer` and `removePlayer`. */
const tugWith = (more = {}) =>
  lobby.game({
    id: 'tug',
    state: {
      ...{ pulls: array(2, int(0)), seatPulls: array(SEATS, int(0)), bodies: array(SEATS, int(0)) },
      ...{ ticksLeft: int(0), shouts: int(0), isFull: flag },
    },
    commands: { shout: { words: list(int(0, 9), 2) } },
    playerFigures: { pulls: int(0) },
    roundFigures: { allPulls: int(0) },
    reasons: ['time'],
    hasPlaceFor: (state) => !state.isFull,
    startRound(state, tick) {
      expect(state.bodies).toEqual(Array(SEATS).fill(0));
      state.pulls.fill(0);
      state.seatPulls.fill(0);
      state.ticksLeft = tick.settings.seconds * TICKS;
    },
    addPlayer(state, { id, seat }) {
      if (state.bodies[seat] !== 0) expect.fail(`Seat ${seat} has two bodies.`);
      state.bodies[seat] = id;
    },
    removePlayer(state, { id, seat }) {
      if (state.bodies[seat] !== id) expect.fail(`Seat ${seat} has another's body.`);
      state.bodies[seat] = 0;
    },
    bot: () => ({}),
    playRound(state, tick) {
      if (state.bodies.filter(Boolean).length !== tick.players.length) expect.fail('A body is left over.');
      state.shouts += tick.commands.length;
      for (const { seat, team, input, figures } of tick.players) {
        if (!input.pull) continue;
        figures.pulls += 1;
        tick.figures.allPulls += 1;
        state.seatPulls[seat] += 1;
        if (team >= 0) state.pulls[team] += 1;
      }
      if (--state.ticksLeft > 0) return;
      const [red, blue] = state.pulls;
      const seat = state.seatPulls.indexOf(Math.max(...state.seatPulls));
      if (tick.settings.hasTeams)
        tick.finish({
          team: red === blue ? undefined : Number(blue > red),
          scores: state.pulls,
          reason: 'time',
        });
      else tick.finish(more.hasFixedPlaces ? { seat } : { player: tick.leaderBy('pulls') });
    },
    afterRound(_state, tick) {
      for (const { figures } of tick.players) figures.pulls += 1;
      tick.figures.allPulls += 1;
      tick.finish({ everyone: 'won' });
    },
    ...more,
  });
const tug = tugWith();
const sides = tugWith({ hasFixedPlaces: true });

const quick = (game, settings, ...seats) => new ScriptedMatch(game, { settings }).join(...seats).run();
const hosted = (game, settings, ...seats) =>
  quick(game, { lobby: true, countdownTicks: 1, ...settings }, ...seats);
const start = (match) => match.command(match.state.lobbyHost, 'lobbyStart', {}).run(SECOND + 1);
const pull = (match, seat, times = 1) => {
  for (let count = 0; count < times; count++) match.input(seat, { pull: true }).run();
  return match;
};
const untilLeft = (match, ticks) => {
  while (match.state.lobbyPhase === 'playing' && match.state.ticksLeft > ticks) match.run();
  return match;
};
const remove = (match, target) =>
  match.command(match.state.lobbyHost, 'lobbyRemove', {
    target,
    joinedAt: match.state.lobbyJoinedAt[target],
  });
const playersOf = ({ state }) =>
  [...state.lobbyPlayers]
    .filter(({ isIn }) => isIn)
    .map(({ seat, team, driver }) => `${driver} ${seat} ${team}`);
const outcomes = ({ state }) =>
  resultOf(lobby, state).participants.map(
    ({ isBot, seat, outcome, leaving }) => `${isBot ? 'bot' : 'person'} ${seat} ${outcome} ${leaving}`,
  );
const eventsOf = ({ events }, wanted) => events.filter(({ type }) => type === wanted);

describe('bots', () => {
  it('fill each team, make way for people, and come back', () => {
    const match = quick(tug, { bots: 4 }, 0);
    expect(playersOf(match)).toEqual(['bot 5 0', 'bot 4 1', 'bot 2 1', 'person 0 0']);
    expect(playersOf(match.join(4).run())).toEqual(['bot 5 0', 'bot 2 1', 'person 0 0', 'person 4 1']);
    expect(playersOf(match.change(0, 'leave').run())).toEqual([
      'bot 5 0',
      'bot 2 1',
      'person 4 1',
      'bot 3 0',
    ]);
    expect(lobby.teamOf(match.state, 2)).toBe(1);
  });

  it('stand in for someone who is away, after the set time, and hand back', () => {
    const match = quick(tugWith({ bot: () => ({ pull: true }) }), { bots: 0, standInTicks: 1 }, 0);
    expect(match.change(0, 'away').run(SECOND).state.pulls[0]).toBe(0);
    expect(playersOf(match.run())).toEqual(['standIn 0 0']);
    expect(playersOf(match.change(0, 'back').run(5))).toEqual(['person 0 0']);
    expect(match.state.pulls[0]).toBe(2);
    expect(resultOf(lobby, untilLeft(match, 0).state).participants[0].playedSeconds).toBe(18);
  });

  it('hand a fixed place over with its team, and leave others to watch', () => {
    const match = quick(sides, { bots: 2 }, 1).run(2 * SECOND);
    expect(playersOf(match.join(3).run())).toEqual(['bot 0 0', 'person 1 1']);
    expect([lobby.teamOf(match.state, 1), match.state.lobbyIsWatching[3]]).toEqual([1, true]);
    expect(playersOf(match.change(1, 'leave').run())).toEqual(['bot 0 0', 'bot 1 1']);
  });

  it('send commands, and can give nothing that a person cannot', () => {
    const shouting = tugWith({ bot: (_state, _seat, tick) => tick.send('shout', { words: [9] }) });
    expect(quick(shouting, {}).state.shouts).toBe(4);
    const trying = (bot) => () => quick(tugWith({ bot }), {});
    expect(trying(() => ({ lean: 3 }))).toThrow('input.lean: 3 is outside -2 to 2');
    expect(trying((_, __, tick) => tick.send('shout', { words: [1, 2, 3] }))).toThrow('holds 2 at most');
    expect(trying((_, __, tick) => tick.send('lobbyStart', {}))).toThrow("A bot cannot send 'lobbyStart'");
  });

  it('are as many and as good as the host says', () => {
    const levels = new Set();
    const game = tugWith({ bot: (_state, _seat, { level }) => void levels.add(level) });
    const { hostSettings } = withBots(lobby, game).plan;
    expect(hostSettings.map(({ name }) => name)).toEqual(['seconds', 'bots', 'botLevel']);
    const match = hosted(game, {}, 0).command(0, 'lobbySet', { setting: 1, option: 5 });
    start(match.command(0, 'lobbySet', { setting: 2, option: 2 }).run());
    expect([playersOf(match).length, [...levels]]).toEqual([6, ['hard']]);
  });

  it('are not in a game without one', () => {
    const game = tugWith({ bot: undefined });
    expect(Object.keys(game.settings)).not.toContain('bots');
    expect(playersOf(quick(game, {}, 0).change(0, 'away').run())).toEqual(['person 0 0']);
  });
});

describe('a result', () => {
  const nearTheEnd = (game, settings) =>
    untilLeft(pull(pull(start(hosted(game, settings, 0, 1)), 1, 5), 0), 12);

  it.each([
    ['fresh', tug, { hasTeams: false }],
    ['fixed', sides, { hasTeams: false }],
    ['team', tug, {}],
    ['fixed team', sides, {}],
  ])(
    'of %s places goes to who played, whoever leaves, is removed or joins at the end',
    (_, game, settings) => {
      const people = (match) => outcomes(untilLeft(match, 0)).filter((line) => !/^bot . none/.test(line));
      const ending = () => nearTheEnd(game, settings);
      expect(people(ending().change(0, 'leave'))).toEqual(['person 0 lost quit', 'person 1 won stayed']);
      expect(people(ending().change(0, 'away'))).toEqual(['person 0 lost away', 'person 1 won stayed']);
      expect(people(remove(ending(), 1))).toEqual(['person 0 lost stayed', 'person 1 won removed']);
      const replaced = ending().change(1, 'leave').run().join(1);
      expect(people(replaced)).toEqual(['person 0 lost stayed', 'person 1 won quit', 'person 1 none stayed']);
      expect(eventsOf(replaced, 'result')).toMatchObject([{ playerSeats: 3, winnerSeats: 0 }]);
    },
  );

  it("keeps a bot's win from someone who takes its place at the last moment, but not from one who plays", () => {
    const game = tugWith({ hasFixedPlaces: true, bot: (_state, seat) => ({ pull: seat === 1 }) });
    const joined = (ticks) =>
      outcomes(untilLeft(untilLeft(quick(game, { hasTeams: false }, 0), ticks).join(1), 0));
    expect(joined(2)).toEqual(['bot 1 won replaced', 'person 0 lost stayed', 'person 1 none stayed']);
    expect(joined(300)).toEqual(['bot 1 none replaced', 'person 0 lost stayed', 'person 1 won stayed']);
  });

  it('is a loss for whoever walks out early, and nothing for whoever is removed early', () => {
    const match = pull(start(hosted(tug, { bots: 0 }, 0, 1, 2, 3, 4)), 0);
    remove(match, 1).change(2, 'leave').change(4, 'away').run().change(4, 'leave');
    expect(outcomes(untilLeft(match, 0))).toEqual([
      'person 0 won stayed',
      'person 1 none removed',
      'person 2 lost quit',
      'person 3 lost stayed',
      'person 4 lost timedOut',
    ]);
  });

  it('is made when the last person leaves, and a newcomer then starts afresh', () => {
    const match = quick(tug, {}, 0).run(SECOND).change(0, 'leave').run();
    expect(outcomes(match)).toEqual(['bot 4 none stayed', 'person 0 lost quit']);
    expect(eventsOf(match, 'result')).toMatchObject([{ reason: 'deserted', playerSeats: 0 }]);
    expect(match.join(0).run().state).toMatchObject({ lobbyPhase: 'playing', lobbyRound: 2 });
  });

  it('is no loss for someone who leaves once all their rivals have', () => {
    const match = start(hosted(tug, { bots: 0 }, 0, 1))
      .change(0, 'leave')
      .run()
      .change(1, 'leave')
      .run();
    expect(outcomes(match)).toEqual(['person 0 lost quit', 'person 1 none quit']);
  });

  it('is a loss for a host who stops the round', () => {
    const match = start(hosted(tug, {}, 0, 1));
    match.command(0, 'lobbyStop', { since: match.state.lobbySince }).run();
    expect(outcomes(match)).toEqual(['person 0 lost stayed', 'person 1 none stayed']);
    expect([match.state.lobbyPhase, resultOf(lobby, match.state).reason]).toEqual(['gathering', 'stopped']);
  });

  it('has the scores, reason and figures, and nothing afterwards changes it', () => {
    const match = untilLeft(nearTheEnd(tug, {}), 0);
    const person = {
      isBot: false,
      level: null,
      leaving: 'stayed',
      fromTick: 33,
      toTick: 632,
      playedSeconds: 19,
    };
    const expected = {
      ...{ round: 1, reason: 'time', startTick: 33, endTick: 632, seconds: 19, winningTeam: 1, unlisted: 0 },
      teams: [
        { name: 'Red', score: 1 },
        { name: 'Blue', score: 5 },
      ],
      figures: { allPulls: 6 },
      participants: [
        { ...person, seat: 0, team: 0, outcome: 'lost', figures: { pulls: 1 } },
        { ...person, seat: 1, team: 1, outcome: 'won', figures: { pulls: 5 } },
      ],
    };
    expect(resultOf(lobby, match.state)).toEqual(expected);
    match.command(0, 'lobbyTeam', { team: 1 }).change(1, 'leave').join(2).run().join(1).run(SECOND);
    expect(resultOf(lobby, match.state)).toEqual(expected);
    expect(eventsOf(match, 'result')).toEqual([
      {
        type: 'result',
        tick: 632,
        round: 1,
        reason: 'time',
        winningTeam: 1,
        playerSeats: 3,
        winnerSeats: 2,
        allPulls: 6,
      },
    ]);
  });

  it('keeps the longest stays of a round that hundreds pass through, and counts the rest', () => {
    const match = quick(tug, { seconds: 200, bots: 3 }, 0, 1).run(SECOND).change(1, 'leave').run();
    for (let count = 0; count < 300; count++) match.join(1).run().change(1, 'leave').run();
    const { participants, unlisted } = resultOf(lobby, untilLeft(match, 0).state);
    expect(participants.filter(({ isBot }) => !isBot).length + unlisted).toBe(302);
    expect(participants).toContainEqual(expect.objectContaining({ seat: 1, fromTick: 1, outcome: 'lost' }));
  });

  it('names exactly those who played, and the winner that their play gave, whatever happens round the end', () => {
    const act = fc.record({
      kind: fc.constantFrom('join', 'leave', 'stall', 'remove', 'swap', 'pull', 'wait'),
      seat: fc.integer({ min: 0, max: SEATS - 1 }),
    });
    const scene = fc.record({
      isFixed: fc.boolean(),
      hasTeams: fc.boolean(),
      bots: fc.constantFrom(2, 4, 6),
    });
    const property = fc.property(
      scene,
      fc.array(act, { minLength: 16, maxLength: 30 }),
      ({ isFixed, ...settings }, acts) => {
        const match = start(hosted(isFixed ? sides : tug, { ...settings, seconds: 4 }, 0, 1, 2));
        // Seat 1 leads by more than anyone can make up.
        untilLeft(pull(match, 1, 20), 24);
        const { state } = match;
        const presence = ['present', 'present', 'present', 'empty', 'empty', 'empty'];
        const starterTeams = [0, 1, 2].map((seat) => lobby.teamOf(state, seat));
        const expectedSeats = [0, 1, 2];
        let first;
        for (const { kind, seat } of acts) {
          const wasPlaying = state.lobbyPhase === 'playing';
          const isJoining = kind === 'join' && presence[seat] === 'empty';
          const become = (change, next) => (match.change(seat, change), (presence[seat] = next));
          // Seat 2 stays, so that the round is played out.
          if (isJoining) become('join', 'present');
          else if (presence[seat] === 'empty' || seat === 2) match.input(2, {});
          else if (kind === 'leave') become('leave', 'empty');
          else if (kind === 'stall')
            become(...(presence[seat] === 'away' ? ['back', 'present'] : ['away', 'away']));
          else if (kind === 'remove') remove(match, seat);
          else if (kind === 'swap') match.command(seat, 'lobbyTeam', { team: 1 - lobby.teamOf(state, seat) });
          else if (kind === 'pull') match.input(seat, { pull: true });
          const hasPlace =
            !isFixed || seat < Math.max(3, settings.hasTeams && settings.bots === 2 ? 3 : settings.bots);
          if (isJoining && wasPlaying && hasPlace) expectedSeats.push(seat);
          match.run();
          first ??= resultOf(lobby, state);
        }
        expect(resultOf(lobby, state)).toEqual(first);
        const people = first.participants.filter(({ isBot }) => !isBot);
        const isWinner = (seat) => (settings.hasTeams ? starterTeams[seat] === starterTeams[1] : seat === 1);
        expect(people.map(({ seat, outcome }) => [seat, outcome])).toEqual(
          expectedSeats.map((seat, index) => [seat, index > 2 ? 'none' : isWinner(seat) ? 'won' : 'lost']),
        );
        expect(eventsOf(match, 'result')).toHaveLength(1);
      },
    );
    fc.assert(property, { numRuns: 150 });
  });
});

describe('the lobby', () => {
  it('waits while everyone is on one team and no bot would play against them', () => {
    const match = hosted(tug, { bots: 0 }, 0, 1).command(0, 'lobbyStart', {}).run(SECOND);
    match.command(1, 'lobbyTeam', { team: 0 }).run(3 * SECOND);
    expect(match.state).toMatchObject({ lobbyPhase: 'gathering', lobbyLacksRivals: true });
    match.command(0, 'lobbySet', { setting: 1, option: 1 }).run();
    expect(playersOf(start(match))).toEqual(['person 0 0', 'person 1 0', 'bot 5 1']);
  });

  it('waits for a rival in quick play too, but not for company', () => {
    const match = untilLeft(quick(tug, { bots: 0, seconds: 1, rematchTicks: 1 }, 0, 1), 0);
    expect(match.command(1, 'lobbyTeam', { team: 0 }).run(3 * SECOND).state.lobbyPhase).toBe('results');
    expect(match.change(1, 'leave').run().state.lobbyPhase).toBe('playing');
  });

  it('tells a view of each phase', () => {
    const match = start(untilLeft(start(hosted(tug, { seconds: 1 }, 0)), 0));
    expect(eventsOf(match, 'phaseChanged').map(({ phase, round }) => `${phase} ${round}`)).toEqual([
      ...['gathering 0', 'countdown 0', 'playing 1', 'results 1', 'countdown 1', 'playing 2'],
    ]);
  });
});

it.each([
  [{ events: { result: {} } }, 'events.result is declared by the lobby'],
  [{ playerFigures: { team: int() } }, 'playerFigures.team is declared by the lobby'],
  [{ reasons: ['stopped'] }, "the reason 'stopped' is the lobby's own"],
  [{ settings: {} }, 'give settings to defineLobby() alone'],
  [{ step() {} }, 'the lobby has its own step'],
  [{ playRound: undefined }, 'it needs playRound'],
  [{ bot: undefined, hasFixedPlaces: true }, 'need a bot'],
  [{ playRound: (_, tick) => tick.finish({ team: 0, seat: 0 }) }, 'name only one of'],
  [{ playRound: (_, tick) => tick.finish({ scores: [1] }) }, 'one score for each team'],
  [{ playRound: (_, tick) => tick.finish({ player: { id: 999 } }) }, 'not in this round'],
  [{ playRound: (_, tick) => tick.finish({ reason: 'rain' }) }, '"rain" is not one of'],
])('refuses a slip, and names it (%#)', (more, message) => {
  expect(() => quick(tugWith(more), {})).toThrow(message);
});

it.each([false, true])('passes the sync test, with fixed places %s', (hasFixedPlaces) => {
  const game = tugWith({
    hasFixedPlaces,
    bot: (_state, _seat, { random }) => ({ pull: random.chance(fx('0.1')) }),
  });
  syncTestWholeGame(game, { scenes: [lobbyScene(lobby, { seconds: 4 })] });
});

it.each([
  [true, [0, 1], 1],
  [false, [4, 5], 4],
])('is read by the balance benchmark, with teams %s', (hasTeams, expectedSides, hardSide) => {
  const game = tugWith({ bot: (_state, _seat, { level }) => ({ pull: level === 'hard' }) });
  const contest = roundContest();
  const match = quick(game, { hasTeams, seconds: 1 });
  expect([contest.sidesOf(match.state).sort(), contest.endOf(match.state)]).toEqual([
    expectedSides,
    undefined,
  ]);
  contest.setLevel(match.state, hardSide, 'hard');
  expect(contest.endOf(untilLeft(match, 0).state)).toMatchObject({ winner: hardSide });
});
