import { describe, expect, it } from 'vitest';
import { NETWORK_PROFILES } from '../lockstep/network-profiles.ts';
import { uploadOf } from '../saves/upload.ts';
import { encodeReplay } from '../replay/encode.ts';
import { decodeReplay } from '../replay/replay-file.ts';
import { ReplayRun } from '../replay/replay-run.ts';
import { companyOf } from '../saves/company.ts';
import { encodeSave, withCompany } from '../saves/save-file.ts';
import { startFrom } from './start.ts';
import { summaryOf } from '../saves/summary.ts';
import { array, defineGame, int } from '../index.ts';
import { campGame } from '../testing/camp-game.ts';
import { clubGame } from '../testing/club-game.ts';
import { FakeNetwork } from '../testing/fake-network.ts';
import { ScriptedMatch } from '../testing/scripted-match.ts';

const [ADA, BOB, CY, DEE] = ['Ada', 'Bob', 'Cy', 'Dee'].map((name, index) => ({
  name,
  secret: 'abcd'[index].repeat(32),
  drawsPerSecond: 10,
}));

function relayFor(game, options = {}) {
  const loadStart = async (each, file) => startFrom(each, file, 'uploaded');
  const network = new FakeNetwork(game, { loadStart, ...options });
  /** Lets promises settle as the fake time passes. */
  async function enter(tabOptions) {
    const tab = network.openTab(tabOptions);
    for (let step = 0; step < 2000 && tab.client.status !== 'playing' && !tab.client.problem; step++) {
      network.clock.pass(50);
      await new Promise(setImmediate);
    }
    return tab;
  }
  const open = (file, sides, tabOptions) => enter({ ...tabOptions, upload: uploadOf(file, sides, false) });
  return { network, enter, open, pass: (ms) => network.clock.pass(ms) };
}

const tentsOf = ({ client }) => [...client.playback.current.tents].map(({ person, logs }) => [person, logs]);
const saveOf = ({ client }) => encodeSave(client.playback.simulation, companyOf(client));

/** Ada and Bob are seated. Cy, with the highest number, has left. Each has chopped as many logs as their number. */
function firstEvening() {
  const network = new FakeNetwork(campGame);
  const tabs = [ADA, BOB, CY].map((each) => network.join(each));
  tabs.forEach(({ client }, index) =>
    Array.from({ length: index + 1 }, () => client.sendCommand('chop', {})),
  );
  tabs[1].input({ step: 1 });
  network.clock.pass(500);
  tabs[2].client.close();
  network.clock.pass(500);
  return { tabs, file: saveOf(tabs[0]) };
}

describe.each([true, false])('with a referee: %s, a room from a save', (hasReferee) => {
  it('waits paused, gives each their own side, and knows who was not there', async () => {
    const { file } = firstEvening();
    const { open, enter, pass } = relayFor(campGame, { hasReferee });
    const ada = await open(file, ['mine', 'kept'], ADA);
    expect(ada.client.pace).toEqual({ speed: 1, pausedBy: 'Ada', maySet: true });
    const { x } = [...ada.client.playback.current.tents][1];
    ada.client.askPace(1, false);
    const dee = await enter(DEE);
    pass(120_000);
    expect([dee.client.seat, dee.client.playback.presenceOf(1)]).toEqual([2, 'away']);
    const bob = await enter(BOB);
    dee.client.close();
    pass(500);
    const cy = await enter(CY);
    for (const { client } of [ada, bob, cy]) client.sendCommand('chop', {});
    pass(3000);
    expect([ada, bob].map(({ client }) => client.seat)).toEqual([0, 1]);
    expect(tentsOf(bob)).toEqual([
      [1, 2],
      [2, 3],
      [3, 4],
      [4, 0],
    ]);
    // What Bob held down as it was saved is let go.
    expect([...bob.client.playback.current.tents][1].x).toBe(x);
    expect([ada, bob, cy].flatMap(({ client }) => client.desyncs)).toEqual([]);

    const run = new ReplayRun(decodeReplay(encodeReplay(ada.client.recording(), 'rules'), [campGame]));
    while (run.frame < run.lastFrame) run.step();
    expect(run.divergence).toBeUndefined();
  });
});

it('holds nothing by which one player could pose as another', async () => {
  const { tabs, file } = firstEvening();
  const text = Buffer.from(file).toString('latin1');
  for (const secret of [ADA.secret, BOB.secret, ...tabs.map(({ token }) => token)])
    expect(text).not.toContain(secret);
  const players = [
    { seat: 0, name: 'Ada' },
    { seat: 1, name: 'Bob' },
  ];
  expect(summaryOf(file)).toEqual({ gameId: 'camp', players, savedBy: 0 });
  const { open, enter } = relayFor(campGame);
  await open(file, ['mine', 'kept'], ADA);
  const [, mark] = companyOf(tabs[0].client).marks[1];
  expect((await enter({ secret: mark.padEnd(32, '0') })).client.seat).toBe(2);
});

it('lets its opener take any side, hand one to a newcomer, or let one go, and is saved again', async () => {
  const { file } = firstEvening();
  const handed = relayFor(campGame);
  const cy = await handed.open(file, ['open', 'mine'], { ...CY, secret: 'e'.repeat(32) });
  const dee = await handed.enter(DEE);
  cy.client.askPace(1, false);
  dee.client.sendCommand('chop', {});
  handed.pass(1000);
  expect([cy.client.seat, dee.client.seat, tentsOf(cy)]).toEqual([
    1,
    0,
    [
      [1, 2],
      [2, 2],
      [3, 3],
    ],
  ]);
  expect(cy.client.playback.names).toEqual(['Dee', 'Cy', '']);

  const again = relayFor(campGame);
  await again.open(saveOf(cy), ['kept', 'mine'], CY);
  expect([(await again.enter(ADA)).client.seat, (await again.enter(DEE)).client.seat]).toEqual([2, 0]);

  const freed = relayFor(campGame);
  const ada = await freed.open(file, ['mine', 'free'], ADA);
  freed.pass(500);
  expect([ada.client.isPaused, ada.client.playback.presenceOf(1)]).toEqual([false, 'empty']);
});

it('gives no number twice, though the save names nobody, as from a replay', async () => {
  const file = encodeSave(firstEvening().tabs[0].client.playback.simulation);
  const { open, enter, pass } = relayFor(campGame);
  const ada = await open(file, ['mine'], ADA);
  await enter(DEE);
  pass(500);
  expect(tentsOf(ada).map(([person]) => person)).toEqual([1, 2, 3, 4]);
});

it('closes once only kept seats are left, and keeps none past the end of the round', async () => {
  const file = new ScriptedMatch(clubGame).join(0, 1, 2).command(0, 'lock', { isLocked: true }).run(5).save();
  const reports = [];
  const onReport = (room, note, stayLog) =>
    reports.push([room.options.header.isFromSave, stayLog.at(note.frame).length]);
  const { network, open, enter, pass } = relayFor(clubGame, { onReport });
  const ada = await open(file, ['mine', 'open', 'kept'], ADA);
  const bob = await enter(BOB);
  expect([bob.client.seat, (await enter(CY)).client.problem.code]).toEqual([1, 'ROOM_LOCKED']);
  ada.client.askPace(1, false);
  ada.client.sendCommand('win', { inTicks: 0 });
  pass(2000);
  expect([reports, ada.client.playback.presenceOf(2)]).toEqual([[[true, 3]], 'empty']);

  const other = await open(file, ['mine', 'kept', 'kept'], { ...ADA, roomCode: 'OTHER' });
  other.client.close();
  pass(500);
  expect([...network.relay.rooms.keys()]).toEqual(['TEST']);
});

it('gives someone who is known their own person, and not a side that is open', async () => {
  const { open, enter } = relayFor(campGame);
  await open(firstEvening().file, ['mine', 'open'], ADA);
  expect([(await enter(CY)).client.seat, (await enter(BOB)).client.seat]).toEqual([2, 1]);
});

it('removes one awaited friend, and keeps the others', async () => {
  const { open, pass } = relayFor(clubGame);
  const file = new ScriptedMatch(clubGame).join(0, 1, 2, 3).run(5).save();
  const { client } = await open(file, ['mine', 'kept', 'kept', 'kept'], ADA);
  client.askPace(1, false);
  client.sendCommand('remove', { target: 1 });
  pass(2000);
  expect([1, 2, 3].map((seat) => client.playback.presenceOf(seat))).toEqual(['empty', 'away', 'away']);
});

it('answers all who ask its referee for a save', async () => {
  const { network, pass } = relayFor(campGame);
  network.join(ADA);
  const { referee } = network.relay.rooms.get('TEST');
  const asked = [referee.save(), referee.save()];
  pass(100);
  asked.push(referee.save());
  referee.close();
  expect((await Promise.all(asked)).map((save) => save?.frame > 0)).toEqual([true, true, false]);
});

it('takes a large save over a bad network, and one from before the first frame', async () => {
  const game = defineGame({
    id: 'noise',
    seats: 1,
    input: {},
    state: { noise: array(50_000, int()) },
    setup: ({ noise }, { random }) => noise.forEach((_, index) => (noise[index] = random.bits() | 0)),
    step() {},
  });
  const match = new ScriptedMatch(game);
  const tab = await relayFor(game).open(match.save(), [], { profile: NETWORK_PROFILES.mobile });
  expect(tab.client.status).toBe('playing');
  expect([...tab.client.playback.current.noise]).toEqual([...match.state.noise]);
});

it('refuses a save by its cause, and opens no room', async () => {
  const { file } = firstEvening();
  const signed = new ScriptedMatch(campGame).join(0).command(0, 'write', { words: 'Rude' }).run().save();
  const cases = [
    [{}, { ...uploadOf(file.with(40, file[40] ^ 1), [], true) }, /damaged: it does not match its hash/],
    [{}, uploadOf(new ScriptedMatch(clubGame).save(), [], false), /from the game 'club'/],
    [{}, { save: { byteCount: 5000, sides: [] }, wrap: (dial) => dial }, /took too long to arrive/],
    [{}, { ...uploadOf(file, [], false), save: { byteCount: 10, sides: [] } }, /longer than was announced/],
    [{}, uploadOf(withCompany(file, { names: [], marks: [[2 ** 31 - 1, 'a']] }), [], false), /more people/],
    [{ loadStart: undefined }, uploadOf(file, [], false), /runs no rules/],
    [{ chatMode: 'phrases' }, uploadOf(signed, [], false), /text that players wrote/],
    [{ filterText: async () => '' }, uploadOf(signed, [], false), /text that players wrote/],
  ];
  for (const [options, upload, cause] of cases) {
    const { network, enter } = relayFor(campGame, options);
    expect((await enter({ upload })).client.problem.message).toMatch(cause);
    await new Promise(setImmediate);
    expect([network.relay.rooms.size, network.relay.openings.size, network.relay.waiting.size]).toEqual([
      0, 0, 0,
    ]);
  }
  const quick = await relayFor(campGame).open(file, ['mine'], { roomCode: undefined });
  expect(quick.client.problem.message).toMatch(/needs a code/);
  const { client } = await relayFor(campGame, { chatMode: 'off' }).open(file, ['mine', 'kept'], ADA);
  expect(client.playback.names.join()).not.toMatch(/Ada|Bob/);
});
