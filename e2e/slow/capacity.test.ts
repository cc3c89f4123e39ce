// The built relay in 512 MB, under rooms of the shipped games.
import { readMetric } from '../../server/src/testing/read-metric.ts';
import { describe, expect, it, onTestFinished } from 'vitest';
import { startGameServer } from '../support/game-server.ts';
import { HAS_SHIPPED_GAMES, ORDINARY, Party } from '../support/parties.ts';
import { until } from '../support/programs.ts';

const [HOME, SCHOOL, HOG] = ['192.0.2.1', '192.0.2.2', '192.0.2.3'];
/** Every process of the relay says when it starts an engine. */
const ENGINE_PROBE = `
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = (bytes, ...rest) => {
    if (bytes.byteLength > 1e6) console.log('engine in ' + process.pid);
    return instantiate(bytes, ...rest);
  };`;

async function startRelay(settings = {}) {
  const server = await startGameServer({ MEMORY_MB: '512', TRUSTED_PROXIES: 'loopback', ...settings });
  const parties = [];
  onTestFinished(async () => {
    for (const party of parties) party.leave();
    await server.stop();
  });
  return {
    server,
    metric: (name) => readMetric(server.url, `lockstep_${name}`),
    open(count, kind, address) {
      const kindAt = typeof kind === 'function' ? kind : () => kind;
      const opened = Array.from(
        { length: count },
        (_, index) => new Party(server.url, kindAt(index), address),
      );
      parties.push(...opened);
      return opened;
    },
  };
}

const problemsOf = (parties) => [...new Set(parties.flatMap(({ problem }) => problem ?? []))];
const playFor = (parties, seconds) =>
  until(() => parties.every((party) => party.problem || party.seconds > seconds), `${seconds} s of play`);

describe.runIf(HAS_SHIPPED_GAMES)('a relay', () => {
  it('starts the physics engine only in a referee that needs it, and wins its memory back', async () => {
    const NODE_OPTIONS = `--import=data:text/javascript,${encodeURIComponent(ENGINE_PROBE)}`;
    const { server, open, metric } = await startRelay({ NODE_OPTIONS });
    let output = '';
    server.child.stdout.on('data', (text) => (output += text));
    const first = [
      ...open(6, ORDINARY.outposts),
      ...open(2, { gameId: 'arena', choices: { mode: 'horde', wave: '20' } }),
    ];
    await first[0].host.measureLagMs();
    expect(output).toBe('');
    first.push(...open(4, ORDINARY.crateball, HOME));
    await first.at(-1).host.measureLagMs();
    await playFor(first, 5);
    expect(problemsOf(first)).toEqual([]);
    expect(output).toMatch(/^engine in \d+\n$/);
    expect(output).not.toBe(`engine in ${server.child.pid}\n`);

    for (const party of first) party.leave();
    await until(() => metric('referee_renewals_total'), 'a fresh referee');
    expect(await metric('referee_memory_taken')).toBe(0);
    const second = open(5, (index) => Object.values(ORDINARY)[index]);
    await Promise.all(second.map(({ host }) => host.measureLagMs()));
    expect(problemsOf(second)).toEqual([]);
    expect(await metric('referee_restarts_total')).toBe(0);
  });

  it('lets a school of 200 play in 25 rooms from one address', async () => {
    const { open, metric } = await startRelay();
    const rooms = open(25, (index) => [ORDINARY.deathmatch, ORDINARY.horde][index % 2], SCHOOL);
    await playFor(rooms, 10);
    expect(problemsOf(rooms)).toEqual([]);
    expect(await metric('players')).toBe(200);
  });

  it('never loses a referee to rooms that search for new goals all the time', async () => {
    const { open, metric } = await startRelay();
    const [cheap] = open(1, ORDINARY.sumo, HOME);
    const dear = [
      ...open(40, { gameId: 'outposts', playerCount: 1, orderFrames: 1 }, HOG),
      ...open(2, ORDINARY.crateball, HOG),
    ];
    await playFor([cheap], 25);
    await cheap.host.measureLagMs();
    expect(cheap.problem).toBeUndefined();
    expect(['SHARE_USED', 'ROOM_TOO_COSTLY']).toEqual(expect.arrayContaining(problemsOf(dear)));
    expect(await metric('referee_restarts_total')).toBe(0);
  });

  it('ends the dear rooms that one address opens all at once, and stays open to others', async () => {
    const { open, metric } = await startRelay();
    const [cheap] = open(1, ORDINARY.sumo, HOME);
    // No two are alike, so none tells what the next will cost.
    const army = (index) => ({
      gameId: 'outposts',
      playerCount: 1,
      choices: { armies: String(10_000 - index) },
    });
    const dear = open(60, army, HOG);
    await until(() => metric('costly_rooms_total{resource="time"}'), 'rooms to be ended');
    expect(problemsOf(dear)).toContain('ROOM_TOO_COSTLY');
    const [stranger] = open(1, ORDINARY.deathmatch, SCHOOL);
    expect(await stranger.host.refusal).toBeUndefined();
    await Promise.all([cheap, stranger].map(({ host }) => host.measureLagMs()));
    expect(problemsOf([cheap, stranger])).toEqual([]);
    expect(await metric('referee_restarts_total')).toBe(0);
  });
});
