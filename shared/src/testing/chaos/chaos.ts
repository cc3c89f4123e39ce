// The whole-system test: the production relay, referee and clients, under a fake clock and seeded faults.
import { Random } from '../../math/random.ts';
import { FakeNetwork } from '../fake-network.ts';
import { makeHeavyGame } from '../heavy-game.ts';
import { Machine } from './machine.ts';
import { check, type TestGame, Witness } from './witness.ts';

const STORM_MS = 30_000;
const CALM_MS = 12_000;
/** Enough for a state of several pieces. */
const BALLAST_ROWS = 600;
const GAMES = [
  [15, 2, 1],
  [10, 6, BALLAST_ROWS],
  [30, 1, 1],
  [20, 3, 1],
].map(([framesPerSecond, ticksPerFrame, rows]) => makeHeavyGame(rows, { framesPerSecond, ticksPerFrame }));

/** Plays one match, and throws an error that names the seed if any promise of the kit is broken. */
export function runChaos(seed: number, plantBug?: (machine: Machine) => void): void {
  try {
    playMatch(seed, plantBug);
  } catch (cause) {
    throw new Error(
      `Seed ${seed}: ${(cause as Error).message}. Run it again with: npm run chaos -- --from ${seed} --seeds 1`,
      { cause },
    );
  }
}

function playMatch(seed: number, plantBug?: (machine: Machine) => void): void {
  const random = Random.fromSeed(seed);
  const network = new FakeNetwork(random.pick(GAMES), { seed, hasReferee: random.between(0, 4) > 0 });
  const { clock } = network;
  const witness = new Witness(network);
  const machines = [false, false].map((spectate) => new Machine(network, witness, random, spectate));
  for (const spectate of [false, false, true]) {
    clock.at(random.between(0, STORM_MS), () =>
      machines.push(new Machine(network, witness, random, spectate)),
    );
  }
  clock.pass(2000);
  plantBug?.(machines[0]);

  let quietAtMs = STORM_MS;
  while (clock.nowMs < STORM_MS) {
    const machine = random.pick(machines);
    if (random.between(0, 19) > 0) machine.play();
    else quietAtMs = Math.max(quietAtMs, clock.nowMs + strike(network, machine, random));
    clock.pass(random.between(0, 150));
  }
  clock.pass(quietAtMs - clock.nowMs + CALM_MS);

  for (const { watched } of machines) watched.checkCaughtUp();
  checkTaps(network.game, witness, machines);
  for (const { commands, watched } of machines) commands.check(watched.tab.client);
}

/** Makes one thing go wrong, and returns for how long. */
function strike(network: FakeNetwork<TestGame>, machine: Machine, random: Random): number {
  const { clock } = network;
  const { tab } = machine.watched;
  const durationMs = random.between(0, random.pick([500, 500, 3000, 3000, 3000, 8000, 8000, 45_000]));
  const hasReferee = network.relay.rooms.get('TEST')?.referee !== undefined;
  const fault = random.pick([
    'stall',
    'stall',
    'cut',
    'cut',
    'reload',
    'lose',
    'hide',
    'corrupt',
    'referee',
    'narrow',
    'overload',
  ] as const);
  if (fault === 'stall' || fault === 'cut') machine.breakNetwork(fault, durationMs);
  if (fault === 'reload') machine.reload();
  if (fault === 'narrow') machine.loadSlowly(durationMs);
  if (fault === 'overload' && hasReferee) overload(network, random, durationMs);
  if (fault === 'lose') machine.loseNextFrame();
  if (fault === 'corrupt' && hasReferee) machine.corrupt();
  if (fault === 'hide') {
    tab.isHidden = true;
    clock.at(clock.nowMs + durationMs, () => (tab.isHidden = false));
  }
  if (fault === 'referee') {
    network.refereeDelayMs = Infinity;
    clock.at(clock.nowMs + durationMs, () => {
      network.refereeDelayMs = random.between(1, 300);
      network.restartReferee();
    });
  }
  return durationMs;
}

/** Other rooms ask for several times all that the referee has. Now and then this room does too. */
function overload(network: FakeNetwork<TestGame>, random: Random, durationMs: number): void {
  const { clock, frameCostsMs, game } = network;
  const frameMs = 1000 / game.framesPerSecond;
  const codes = ['DEAR1', 'DEAR2', 'DEAR3'];
  const tabs = codes.map((roomCode) => network.openTab({ roomCode, spectate: true, drawsPerSecond: 1 }));
  // These only keep their rooms open, so they need run no rules.
  for (const tab of tabs) tab.client.draw = () => {};
  if (random.between(0, 2) === 0) codes.push('TEST');
  for (const code of codes) frameCostsMs.set(code, frameMs);
  clock.at(clock.nowMs + durationMs, () => {
    for (const tab of tabs) tab.kill();
    frameCostsMs.delete('TEST');
  });
}

function checkTaps(game: TestGame, witness: Witness, machines: readonly Machine[]): void {
  const acted = witness.events
    .filter(({ type }) => type === 'tapped')
    .map(({ seat, tick }) => `${seat} in frame ${Math.ceil(tick / game.ticksPerFrame)}`);
  const owed = new Set(
    machines.flatMap(({ taps }) =>
      taps.flatMap(({ seat, arrival }) => (arrival?.isFresh ? `${seat} in frame ${arrival.frame}` : [])),
    ),
  );
  for (const machine of machines)
    machine.checkNoTapLost((seat, frame) => acted.includes(`${seat} in frame ${frame}`));
  for (const tap of acted) check(owed.delete(tap), () => `a stale or doubled tap acted for seat ${tap}`);
}
