// For tests of lasting rooms: people who camp in one, and a look at what is stored of it.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestContext } from 'vitest';
import { campGame } from '../../../shared/src/testing/camp-game.ts';
import { ScriptedMatch } from '../../../shared/src/testing/scripted-match.ts';
import type { Environment } from '../config/settings.ts';
import type { WorldStore } from '../worlds/store.ts';
import { decodeWorld } from '../worlds/world-file.ts';
import type { Greeting, SocketPlayer } from './socket-player.ts';
import { LASTING_RULEBOOK } from './test-rules.ts';
import { TestServer, until } from './test-server.ts';

type Finish = TestContext['onTestFinished'];
type Camp = ScriptedMatch<typeof campGame>['state'];

export const [ADA, BOB, CY, DEE]: Greeting[] = ['Ada', 'Bob', 'Cy', 'Dee'].map((name, index) => ({
  name,
  secret: 'abcd'[index].repeat(32),
  gameId: 'camp',
}));

export function temporaryFolder(onTestFinished: Finish): string {
  const path = mkdtempSync(join(tmpdir(), 'lockstep-worlds-'));
  onTestFinished(() => rmSync(path, { recursive: true, force: true }));
  return path;
}

export async function startRelay(
  onTestFinished: Finish,
  settings: Environment,
  relay: TestServer = new TestServer(LASTING_RULEBOOK),
): Promise<TestServer> {
  onTestFinished(() => relay.close());
  await relay.start({
    REFEREE: 'on',
    REFEREES: '1',
    REFEREE_TIMEOUT_SECONDS: '60',
    DRAIN_SECONDS: '0',
    ...settings,
  });
  return relay;
}

/** Waits out the refusals that pass. */
export async function enter(relay: TestServer, greeting: Greeting): Promise<SocketPlayer> {
  const player = await relay.join(greeting);
  await until(() => ['playing', 'stopped'].includes(player.client.status));
  return player;
}

export function campOf({ client }: SocketPlayer): Camp {
  return client.playback?.simulation.state as Camp;
}

/** By person, from 1. */
export function logsIn({ tents }: Camp): number[] {
  return [...tents].map(({ logs }) => logs);
}

export async function chop(player: SocketPlayer, count = 1): Promise<void> {
  for (let left = count; left > 0; left--) player.client.sendCommand('chop', {});
  await until(() => player.client.pendingCommands.length === 0);
}

/** In the newest copy, or the one of that number. */
export async function storedLogs(store: WorldStore, code = 'TEST', number?: number): Promise<string> {
  const newest = (await store.copies(code)).at(-1);
  const world = newest && decodeWorld(await store.read(code, number ?? newest.number));
  return world?.save.length ? logsIn(new ScriptedMatch(campGame, { from: world.save }).state).join() : '';
}
