import { describe, expect, it, vi } from 'vitest';
import { type ChatLine, MAX_CHAT_LENGTH } from '../protocol/chat.ts';
import { decodeServerMessage, encodeMessage, type Hello } from '../protocol/messages.ts';
import { decodeClientMessage } from '../protocol/read-client.ts';
import { cleanName, uniqueName } from '../protocol/names.ts';
import { parseRoomCode } from '../protocol/room-code.ts';
import { FakeNetwork, type TabOptions } from '../testing/fake-network.ts';
import { testGame } from '../testing/test-game.ts';

const teamGame = { ...testGame, rules: { ...testGame.rules, room: () => ({ teams: [0, 1, 0, 1] }) } };

function setUp(tabs: TabOptions[], options = {}, game: typeof testGame = teamGame) {
  const network = new FakeNetwork(game, options);
  const people = tabs.map((tab) => {
    const joined = network.join(tab);
    const heard: ChatLine[] = [];
    const declined: string[] = [];
    joined.client.events.on('chat', (line) => heard.push(line));
    joined.client.events.on('declined', ({ code, text }) => declined.push(`${code} ${text}`));
    return Object.assign(joined, { heard, declined });
  });
  network.clock.pass(300);
  return { network, clock: network.clock, people };
}

describe('chat', () => {
  it.each([true, false])('reaches everyone, or the team alone (referee: %s)', (hasReferee) => {
    const { clock, people } = setUp([{}, {}, {}, { spectate: true }], { hasReferee });
    people[0].client.sendChat(' <b>hi</b>\n\u202e👩‍🚀 ', 'everyone');
    people[0].client.sendChat('plan', 'team');
    clock.pass(20);
    const all = '<b>hi</b> 👩‍🚀';
    expect(people.map(({ heard }) => heard.map(({ text }) => text))).toEqual([
      [all, 'plan'],
      [all],
      [all, 'plan'],
      [all],
    ]);
    expect(people[2].heard[1]).toMatchObject({ seat: 0, name: 'Ada', isToTeam: true });
    expect(people[3].client.sendChat('boo', 'everyone')?.code).toBe('CHAT_NO_SEAT');
  });

  it('turns down too much, too long or teamless text, and the match goes on', () => {
    const {
      clock,
      people: [ada],
    } = setUp([{}], {}, testGame);
    expect(ada.client.sendChat('🐉'.repeat(MAX_CHAT_LENGTH + 1), 'everyone')?.code).toBe('CHAT_TOO_LONG');
    expect(ada.client.sendChat('plan', 'team')?.code).toBe('CHAT_NO_TEAM');
    for (const text of ['\u200b', '1', '2', '3', '4', '5', '6']) ada.client.sendChat(text, 'everyone');
    clock.pass(1100);
    ada.client.sendChat('🐉'.repeat(MAX_CHAT_LENGTH), 'everyone');
    clock.pass(20);
    expect(ada.heard).toHaveLength(6);
    expect(ada.declined).toEqual(['CHAT_TOO_FAST 6']);
    expect(ada.client.status).toBe('playing');
  });

  it.each([
    ['open', ['rude 2', 'rude undefined'], []],
    ['phrases', [' 2'], ['CHAT_PHRASES_ONLY rude']],
    ['off', [], ['CHAT_OFF rude', 'CHAT_OFF rude']],
  ])('passes on only what CHAT=%s allows, whatever a page sends', (chatMode, heard, declined) => {
    const { clock, people } = setUp([{}, {}], { chatMode });
    people[0].client.connection.send(encodeMessage({ type: 'say', text: 'rude', phrase: 2, number: 1 }));
    people[0].client.connection.send(encodeMessage({ type: 'say', text: 'rude', number: 2 }));
    people[0].client.connection.send(encodeMessage({ type: 'rename', name: 'Rude', number: 3 }));
    clock.pass(2000);
    expect(people[1].heard.map(({ text, phrase }) => `${text} ${phrase}`)).toEqual(heard);
    expect(people[0].declined.filter((line) => line.startsWith('CHAT'))).toEqual(declined);
    expect(people[1].client.playback.names[0]).toBe(chatMode === 'open' ? 'Rude' : 'Player 1');
  });

  it('refuses a modified page that ignores the rules', () => {
    const { clock, people } = setUp([{}, {}, { spectate: true }]);
    people[1].client.connection.send(
      encodeMessage({ type: 'say', number: 1, text: 'x'.repeat(MAX_CHAT_LENGTH + 1) }),
    );
    people[2].client.connection.send(encodeMessage({ type: 'say', number: 1, text: 'boo' }));
    clock.pass(20);
    expect(people.map(({ client }) => client.problem?.code)).toEqual([
      undefined,
      'BAD_MESSAGE',
      'BAD_MESSAGE',
    ]);
    expect(people[0].heard).toEqual([]);
  });

  it('knows a speaker under a new name and after a reload', () => {
    const {
      network,
      clock,
      people: [ada, bob],
    } = setUp([{}, { name: 'Bob' }]);
    bob.client.sendChat('one', 'everyone');
    ada.client.sendChat('mine', 'everyone');
    clock.pass(20);
    network.join({ token: bob.token, name: 'Rob' }).client.sendChat('two', 'everyone');
    clock.pass(20);
    const speakerOf = (name: string) => ada.heard.find((line) => line.name === name)!.speaker;
    expect(speakerOf('Rob')).toBe(speakerOf('Bob'));
    expect(speakerOf('Ada')).not.toBe(speakerOf('Bob'));
  });
});

describe('in a cut', () => {
  const textsOf = ({ heard }: { heard: ChatLine[] }) => heard.map(({ text }) => text);

  it.each(['the line', 'its echo', 'the echo and a welcome'])(
    'that loses %s, a line arrives once',
    (what) => {
      const { clock, people } = setUp([{}, {}]);
      const [{ client, wire }] = people;
      let lossCount = ['the line', 'its echo', 'the echo and a welcome'].indexOf(what);
      wire.tamper = (packet) => {
        if (!['chat', 'welcome'].includes(decodeServerMessage(packet).type) || lossCount-- <= 0)
          return packet;
        wire.cut(1000);
        return undefined;
      };
      client.sendChat('hello', 'everyone');
      if (what === 'the line') wire.cut(3000);
      clock.pass(6000);
      expect(people.map(textsOf)).toEqual([['hello'], ['hello']]);
      expect(people[0].declined).toEqual([]);
    },
  );

  it('a line that the filter still has is not sent again', async () => {
    const answers: (() => void)[] = [];
    const filterText = (_id, _member, { kind, text }) =>
      new Promise((resolve) => kind === 'chat' && answers.push(() => resolve(text)));
    const { clock, people } = setUp([{}, {}], { filterText });
    people[0].client.sendChat('hello', 'everyone');
    clock.pass(50);
    people[0].wire.cut(500);
    clock.pass(2000);
    await Promise.all(answers.map((answer) => answer()));
    clock.pass(50);
    expect(people.map(textsOf)).toEqual([['hello'], ['hello']]);
  });

  it('the lines of others wait for those who could hear them, and for nobody else', () => {
    const { network, clock, people } = setUp([{}, {}, {}, { spectate: true }]);
    const [ada, ...others] = people;
    ada.client.sendChat('before', 'everyone');
    clock.pass(50);
    for (const { wire } of others) wire.cut(4000);
    ada.client.sendChat('all', 'everyone');
    ada.client.sendChat('plan', 'team');
    clock.pass(6000);
    expect(others.map(textsOf)).toEqual([
      ['before', 'all'],
      ['before', 'all', 'plan'],
      ['before', 'all'],
    ]);

    // A modified page claims to have been there, as a spectator and in the seat of a teammate who left.
    others[1].client.close();
    clock.pass(300);
    const { matchId, chat } = ada.client.welcome!;
    for (const spectate of [true, false]) {
      const packets: Uint8Array[] = [];
      const hello = decodeClientMessage(ada.wire.sent[0]) as Hello;
      const resume = { matchId, frame: 1, chat: { ...chat.place, count: 0 } };
      network.relay
        .connect({ send: (packet) => packets.push(packet), close() {} })
        .receive(encodeMessage({ ...hello, token: 'f'.repeat(32), spectate, resume }), clock.nowMs);
      expect(decodeServerMessage(packets[0])).toMatchObject({ type: 'welcome', chat: { missed: [] } });
    }
  });

  it('a team line that comes late skips whoever has taken a seat since, and a stale one comes back', () => {
    const { network, clock, people } = setUp([{}, {}, {}]);
    const [ada, , mate] = people;
    ada.client.sendChat('plan', 'team');
    ada.wire.cut(3000);
    mate.client.close();
    clock.pass(300);
    const { client: stranger } = network.join();
    const onChat = vi.fn();
    stranger.events.on('chat', onChat);
    clock.pass(5000);
    ada.client.sendChat('old plan', 'team');
    ada.wire.cut(15_000);
    clock.pass(17_000);
    expect([stranger.seat, textsOf(ada), ada.declined]).toEqual([2, ['plan'], ['CHAT_CUT_OFF old plan']]);
    expect(onChat).not.toHaveBeenCalled();
  });

  it.each(['another relay has the room', 'the match has ended'])('a line comes back if %s', (what) => {
    const { network, clock, people } = setUp([{}]);
    const [{ client, wire, heard, declined }] = people;
    const room = network.relay.rooms.get('TEST')!;
    const frames = Array.from({ length: room.log.newestFrame }, (_, at) => room.log.after(at, at + 1));
    const stored = { ...room.save(), frames };
    client.sendChat('hello', 'everyone');
    wire.cut(500);
    network.relay.closeRoom(room);
    if (what === 'another relay has the room') network.relay.restoreRoom(stored, clock.nowMs);
    clock.pass(3000);
    expect([heard, declined]).toEqual([[], ['CHAT_CUT_OFF hello']]);
    expect(client.status).toBe(what === 'the match has ended' ? 'stopped' : 'playing');
  });

  it('a rename arrives, and no hello carries it before the relay has taken it', () => {
    const { clock, people } = setUp([{}, {}]);
    const [{ client, wire }, other] = people;
    client.rename('Queen');
    wire.cut(2000);
    clock.pass(4000);
    expect(other.client.playback?.names[0]).toBe('Queen');
    wire.cut(0);
    clock.pass(2000);
    const hellos = wire.sent.map(decodeClientMessage).filter((message) => message.type === 'hello');
    expect(hellos.map(({ name }) => name)).toEqual(['Ada', 'Ada', 'Queen']);
  });
});

describe('names', () => {
  it('are unique in a room, change in a frame, and outlast a cut', () => {
    const {
      network,
      clock,
      people: [ada, bob],
    } = setUp([{ name: 'Sam' }, { name: 'sam\u200b' }]);
    expect(ada.client.playback?.names.slice(0, 2)).toEqual(['Sam', 'sam\u200b (2)']);
    bob.input({ move: 1 });
    bob.client.rename('Bob');
    clock.pass(300);
    network.relay.rooms.get('TEST')?.members.forEach(({ peer, seat }) => seat === 1 && peer.close());
    clock.pass(3000);
    for (const { client } of [ada, bob, network.join({ spectate: true })])
      expect(client.playback?.names.slice(0, 2)).toEqual(['Sam', 'Bob']);
    const changes = ada.client.recording()?.frames.flatMap((frame) => frame.changes);
    expect(changes).toContainEqual({ seat: 1, kind: 'back', name: 'Bob' });
    expect(ada.client.desyncs).toEqual([]);
  });

  it('never pass for a bot or a stand-in, and stay within the length', () => {
    expect(['Bot 3', 'Sam (away)', 'Ｓam'].map((name) => uniqueName(name, ['Sam']))).toEqual([
      'Bot 3 (2)',
      'Sam (away) (2)',
      'Ｓam (2)',
    ]);
    const long = 'x'.repeat(20);
    expect(uniqueName(long, [long, `${'x'.repeat(16)} (2)`])).toBe(`${'x'.repeat(16)} (3)`);
  });

  it.each(['\u200b', '\u2800 \u3164', '\u00ad', '\u0301\ufe0f', `${'\u200b'.repeat(20)}Sam`])(
    'fall back for %j',
    (name) => expect(cleanName(name, 'Player 7')).toBe('Player 7'),
  );

  it.each([
    'https://a.example/?room=ABCD.',
    '(https://a.example/?room=abcd).',
    '<ABCD>',
    '“ABCD”!',
    'ABCD。',
  ])('finds the room in %j', (typed) => expect(parseRoomCode(typed)).toBe('ABCD'));
});

describe('a welcome', () => {
  it('tells of the room, and whether this hello made it', () => {
    const choices = { mode: 'windy' };
    const { people } = setUp([{ choices }, {}, { roomCode: undefined }]);
    expect(people.map(({ client }) => client.welcome)).toMatchObject([
      { isNewMatch: true, isPublic: false, choices },
      { isNewMatch: false, isPublic: false, choices },
      { isNewMatch: true, isPublic: true },
    ]);
  });
});
