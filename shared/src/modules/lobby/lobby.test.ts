import { array, defineGame, flag, int, oneOf, pulse, setting } from '@lockstep-arena/shared';
import { ScriptedMatch, syncTestWholeGame } from '@lockstep-arena/shared/testing';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { defineLobby, lobbyScene, NOBODY } from './index.ts';

const SEATS = 4;
const SECOND = 15;
const input = { pull: pulse, lean: int(2, 5), grip: oneOf('loose', 'tight') };
const settings = { goal: setting.int(3, 1, 100), map: setting.oneOf('field', 'ice') };
const lobby = defineLobby({
  seats: SEATS,
  input,
  settings,
  hostSets: { goal: [1, 2, 5], map: ['field', 'ice'] },
  teams: ['Red', 'Blue'],
  choices: { hero: ['ox', 'bear'], color: ['a', 'b', 'c', 'd', 'e'] },
  unique: ['color'],
});

// `isIn` follows only the joins and leaves that the lobby hands on.
const tug = defineGame({
  id: 'tug',
  seats: SEATS,
  input,
  state: { ...lobby.state, pulls: array(2, int(0)), isIn: array(SEATS, flag), shouts: int(0), isFull: flag },
  commands: { ...lobby.commands, shout: {} },
  settings: { ...lobby.settings, ...settings },
  events: { started: { goal: int(0) } },
  settingsFrom: lobby.settingsFrom,
  room: lobby.room,
  setup: (state, tick) => lobby.setup(state, tick),
  step(state, roomTick) {
    const tick = lobby.step(state, roomTick, () => !state.isFull);
    for (const seat of [...tick.joins, ...tick.leaves]) state.isIn[seat] = !state.isIn[seat];
    tick.inputs.forEach(({ pull, lean, grip }, seat) => {
      const isNeutral = !pull && lean === 2 && grip === 'loose';
      if (state.isIn[seat] !== (tick.seats[seat] !== 'empty') || !(state.isIn[seat] || isNeutral))
        expect.fail(`Seat ${seat} is ${tick.seats[seat]}, with isIn ${state.isIn[seat]} and lean ${lean}.`);
      if (state.isIn[seat] !== tick.personOf(seat) > 0)
        expect.fail(`Seat ${seat} is ${tick.seats[seat]}, with person ${tick.personOf(seat)}.`);
    });
    state.shouts += tick.commands.length;
    if (tick.startsRound) {
      state.pulls.fill(0);
      tick.emit('started', { goal: tick.settings.goal });
    }
    if (state.lobbyPhase !== 'playing') return;
    tick.inputs.forEach(({ pull }, seat) => {
      const team = lobby.teamOf(state, seat);
      if (pull && ++state.pulls[team] >= tick.settings.goal) lobby.finish(state, tick, { team, seat });
    });
  },
});

const gathered = (count, more = {}) =>
  new ScriptedMatch(tug, { settings: { lobby: true, ...more } }).join(...Array(count).keys()).run();
const playing = (count, more = {}) =>
  gathered(count, more)
    .command(0, 'lobbyStart', {})
    .run(3 * SECOND + 1);
const ready = (match, ...seats) => {
  for (const seat of seats) match.command(seat, 'lobbyReady', { isReady: true });
  return match.run();
};
const remove = (match, seat, target) =>
  match.command(seat, 'lobbyRemove', { target, joinedAt: match.state.lobbyJoinedAt[target] });
const lobbyOf = ({ state }) => lobby.foresee(state, undefined, []);

describe('a round', () => {
  it('goes from ready through a countdown to results and a rematch', () => {
    const match = gathered(2, { goal: 1 });
    expect(ready(match, 0).run(5 * SECOND).state.lobbyPhase).toBe('gathering');
    expect(ready(match, 1).run(3 * SECOND - 1).state.lobbyPhase).toBe('countdown');
    expect(match.run().state.lobbyPhase).toBe('playing');
    match.input(1, { pull: true }).run(60 * SECOND);
    expect(match.state).toMatchObject({ lobbyPhase: 'results', lobbyWinningTeam: 1, lobbyWinningSeat: 1 });
    expect(ready(match, 0, 1).run(3 * SECOND).state.lobbyPhase).toBe('playing');
    expect(match.events).toHaveLength(2);
  });

  it.each([
    ['someone is no longer ready', (match) => match.command(1, 'lobbyReady', { isReady: false })],
    ['someone comes', (match) => match.join(2)],
    ['the host changes a setting', (match) => match.command(0, 'lobbySet', { setting: 1, option: 1 })],
    ['everyone leaves', (match) => match.change(0, 'leave').change(1, 'leave')],
  ])('does not start if %s during the countdown', (_, act) => {
    const match = ready(gathered(2), 0, 1).run(SECOND);
    expect(act(match).run(5 * SECOND).state.lobbyPhase).toBe('gathering');
  });

  it('waits for someone who is away, but not for someone who has left', () => {
    const match = ready(gathered(2).change(1, 'away'), 0);
    expect(match.state.lobbyPhase).toBe('gathering');
    expect(match.change(1, 'leave').run().state.lobbyPhase).toBe('countdown');
  });

  it('is played at once without a lobby, has no host, and follows its result by vote or in time', () => {
    const match = gathered(2, { lobby: false, goal: 1 });
    expect(match.state).toMatchObject({ lobbyPhase: 'playing', lobbyHost: NOBODY });
    expect(ready(match.input(0, { pull: true }).run(), 0).state.lobbyPhase).toBe('results');
    expect(ready(match, 1).state.lobbyPhase).toBe('playing');
    expect(match.input(0, { pull: true }).run(15 * SECOND).state.lobbyPhase).toBe('results');
    expect(match.run().state.lobbyPhase).toBe('playing');
  });

  it('takes a late joiner if it has a place, and lets them watch until it has', () => {
    const match = playing(1).join(1).run();
    match.state.isFull = true;
    match.join(2, 3).run().command(2, 'shout', {}).input(2, { pull: true }).run();
    expect([...match.state.isIn]).toEqual([true, true, false, false]);
    expect(match.state.shouts).toBe(0);
    match.change(3, 'leave').command(0, 'lobbyStop', { since: match.state.lobbySince }).run();
    expect([...match.state.isIn]).toEqual([true, true, true, false]);
  });

  it('remembers that its winner has left', () => {
    const match = playing(2, { goal: 1 }).input(1, { pull: true }).run();
    expect(match.state.lobbyHasWinnerLeft).toBe(false);
    expect(match.change(1, 'leave').run().state.lobbyHasWinnerLeft).toBe(true);
  });
});

describe('a player', () => {
  it('joins the smallest team, and may change to one with room', () => {
    const match = gathered(3);
    expect(match.state.lobbyTeams.slice(0, 3)).toEqual([0, 1, 0]);
    match.command(1, 'lobbyTeam', { team: 0 }).run().command(2, 'lobbyTeam', { team: 1 }).run();
    expect([...match.join(3).run().state.lobbyTeams]).toEqual([0, 1, 1, 0]);
  });

  it('starts the countdown over by changing teams in it', () => {
    const match = gathered(3)
      .command(0, 'lobbyStart', {})
      .run(3 * SECOND - 1);
    expect(match.command(2, 'lobbyTeam', { team: 1 }).run(3 * SECOND).state.lobbyPhase).toBe('countdown');
    expect(match.run().state.lobbyPhase).toBe('playing');
  });

  it("may share a choice, and take a unique one from a bot's seat but not from a player", () => {
    const match = gathered(2);
    const all = (name) => [0, 1, 2, 3].map((seat) => lobby.choiceOf(match.state, seat, name));
    match
      .command(0, 'lobbyChoose', { choice: 0, option: 1 })
      .command(0, 'lobbyChoose', { choice: 0, option: 4 });
    match
      .command(0, 'lobbyChoose', { choice: 1, option: 1 })
      .command(1, 'lobbyChoose', { choice: 1, option: 1 });
    match.run().command(1, 'lobbyChoose', { choice: 1, option: 3 }).run();
    expect(all('hero')).toEqual(['bear', 'bear', 'ox', 'bear']);
    expect(all('color')).toEqual(['a', 'd', 'c', 'b']);
  });

  it('sees their own commands before they land, and the state is not touched', () => {
    const match = gathered(2);
    const moment = {
      number: 2,
      seats: ['present', 'present', 'empty', 'empty'],
      settings: match.simulation.settings,
    };
    const foreseen = lobby.foresee(match.state, moment, [{ type: 'lobbyTeam', seat: 1, team: 0 }]);
    expect(match.state.lobbyTeams[1]).toBe(1);
    expect(foreseen).toEqual(lobbyOf(match.command(1, 'lobbyTeam', { team: 0 }).run()));
  });
});

describe('the host', () => {
  it("changes the match's settings between rounds, and not during one", () => {
    const match = gathered(1).command(0, 'lobbySet', { setting: 0, option: 2 }).run();
    ready(match, 0)
      .run(3 * SECOND)
      .command(0, 'lobbySet', { setting: 0, option: 0 })
      .run();
    expect(match.events).toMatchObject([{ goal: 5 }]);
    expect(match.simulation.settings).toMatchObject({ goal: 5, map: 'field' });
  });

  it('is followed by whoever has been there longest', () => {
    const match = gathered(1).join(3).run().join(1).run();
    expect(match.change(0, 'leave').run().join(0).run().state.lobbyHost).toBe(3);
  });

  it('may be away for any time alone, and for half a minute once others wait', () => {
    const match = gathered(1)
      .change(0, 'away')
      .run(40 * SECOND);
    expect(match.join(1).run(29 * SECOND).state.lobbyHost).toBe(0);
    expect(match.run(SECOND).change(0, 'back').run().state.lobbyHost).toBe(1);
  });

  it('gives way after half a minute of idling while most others are ready, to one of those', () => {
    const match = gathered(4).run(60 * SECOND);
    ready(match, 2, 3);
    match.run(20 * SECOND).command(0, 'lobbyLock', { isLocked: true });
    expect(match.run(29 * SECOND).state.lobbyHost).toBe(0);
    expect(match.run(2 * SECOND).state.lobbyHost).toBe(2);
    expect(match.run(60 * SECOND).state.lobbyHost).toBe(2);
  });

  it('removes a player, who stays out after a reload, and whose seat is good for the next', () => {
    const match = remove(playing(2), 0, 1).run().change(1, 'away').run().change(1, 'back');
    match.input(1, { pull: true, lean: 5 }).command(1, 'shout', {}).run();
    expect(lobby.room(match.state).removedSeats).toEqual([1]);
    expect([match.state.isIn[1], match.state.shouts, ...match.state.pulls]).toEqual([false, 0, 0, 0]);
    match.change(1, 'leave').run().join(1).run();
    expect(lobby.room(match.state).removedSeats).toEqual([]);
    expect(match.state.isIn[1]).toBe(true);
  });

  it('cannot remove themselves, or a newcomer in the seat of the one they meant', () => {
    const match = gathered(2);
    const joinedAt = match.state.lobbyJoinedAt[1];
    match.change(1, 'leave').run().join(1).command(0, 'lobbyRemove', { target: 1, joinedAt });
    expect(lobby.room(remove(match, 0, 0).run().state).removedSeats).toEqual([]);
  });

  it.each([
    ['it is opened', (match) => match.command(0, 'lobbyLock', { isLocked: false })],
    ['those inside have left', (match) => match.change(0, 'leave')],
  ])('locks newcomers out until %s', (_, act) => {
    const match = gathered(1).command(0, 'lobbyLock', { isLocked: true }).run().join(1).run();
    expect(lobby.room(match.state, {})).toEqual({
      isLocked: true,
      removedSeats: [],
      host: 0,
      teams: [0, undefined, 0, 0],
    });
    expect(match.state.isIn[1]).toBe(false);
    expect(act(match).run(2).state.isIn[1]).toBe(true);
  });

  it.each([gathered, playing])("is the only one whose host's commands count", (start) => {
    const match = start(3);
    const before = lobbyOf(match);
    remove(match, 1, 2).command(1, 'lobbySet', { setting: 0, option: 0 }).command(1, 'lobbyStart', {});
    match.command(1, 'lobbyLock', { isLocked: true }).command(1, 'lobbyStop', { since: before.lobbySince });
    expect(lobbyOf(match.run())).toEqual(before);
  });
});

it.each([
  [{ teams: ['Red'] }, 'two teams or more'],
  [{ minPlayers: 5 }, 'minPlayers is 5'],
  [{ choices: { hat: [] } }, "'hat' has no options"],
  [{ choices: { hat: ['cap'] }, unique: ['hat'] }, 'each of the 4 seats'],
  [{ hostSets: { speed: [1] } }, "'speed', which is not among its settings"],
  [{ hostSets: { goal: [0] } }, 'hostSets.goal offers 0, but it must be a whole number from 1 to 100'],
])('refuses the declaration %j', (options, message) => {
  expect(() => defineLobby({ seats: SEATS, input, settings, ...options })).toThrow(message);
});

it('passes the sync test, and its scene reaches every phase', () => {
  const player = () => ({ pull: true, grip: 'tight' });
  syncTestWholeGame(tug, { scenes: [lobbyScene(lobby, { player, seconds: 2 })] });
});

it.each([
  [{ seats: 6 }, 'the game has 6, its lobby 4'],
  [{ commands: { shout: {} } }, '...lobby.commands'],
  [{ setup: undefined }, 'lobby.setup(state, tick)'],
  [{ settingsFrom: undefined }, 'settingsFrom: lobby.settingsFrom'],
  [{ room: undefined }, 'room: lobby.room'],
])('has its scene name the slip %o', (slip, mend) => {
  const scene = lobbyScene(lobby);
  expect(() => scene.script(new ScriptedMatch(defineGame({ ...tug.rules, ...slip }), scene))).toThrow(mend);
});

it('keeps its promises whatever anyone does', () => {
  const NEXT = { empty: ['join'], present: ['leave', 'away'], away: ['back', 'leave'] };
  const AFTER = { join: 'present', back: 'present', away: 'away', leave: 'empty' };
  const acts = [
    (match, seat, n) => match.command(seat, 'lobbyReady', { isReady: n > 0 }),
    (match, seat, n) => match.command(seat, 'lobbyTeam', { team: n % 2 }),
    (match, seat, n) => match.command(seat, 'lobbyChoose', { choice: n % 2, option: n % 5 }),
    (match, seat, n) => match.command(seat, 'lobbySet', { setting: n % 2, option: n % 3 }),
    (match, seat, n) => match.command(seat, 'lobbyLock', { isLocked: n % 2 === 0 }),
    (match, seat, n) => remove(match, seat, n % SEATS),
    (match, seat) => match.command(seat, 'lobbyStart', {}),
    (match, seat) => match.command(seat, 'lobbyStop', { since: match.state.lobbySince }),
    (match, seat) => match.input(seat, { pull: true, lean: 4 }),
  ];
  const move = fc.tuple(fc.nat(SEATS - 1), fc.nat(acts.length + 2), fc.nat(9), fc.constantFrom(0, 1, 1, 16));
  const property = fc.property(fc.array(move, { minLength: 60, maxLength: 90 }), (moves) => {
    const match = gathered(0, { countdownTicks: 1, hostAwayTicks: 1, goal: 1 });
    const { state } = match;
    const seats = Array(SEATS).fill('empty');
    const changed = new Set();
    for (const [seat, act, n, frames] of moves) {
      if (seats[seat] === 'present' && acts[act]) acts[act](match, seat, n);
      else if (!changed.has(seat)) {
        const kind = NEXT[seats[seat]][n % NEXT[seats[seat]].length];
        if (kind !== 'back' && kind !== 'join') match.input(seat, {});
        match.change(seat, kind);
        seats[seat] = AFTER[kind];
        changed.add(seat);
      }
      if (frames === 0) continue;
      changed.clear();
      state.isFull = n < 5;
      match.run(frames);

      const members = lobby.members(state, { seats });
      expect(members.length > 0 ? members : [NOBODY]).toContain(state.lobbyHost);
      for (const team of [0, 1])
        expect(members.filter((each) => state.lobbyTeams[each] === team).length).toBeLessThanOrEqual(2);
      expect(new Set(state.lobbyChoices.slice(SEATS)).size).toBe(SEATS);
      const unready = members.filter((each) => !state.lobbyIsReady[each]);
      expect(state.lobbyPhase === 'countdown').toBe(members.length > 0 && unready.length === 0);
      for (const each of seats.keys()) if (state.isIn[each]) expect(members).toContain(each);
    }
  });
  fc.assert(property, { numRuns: 30 });
});
