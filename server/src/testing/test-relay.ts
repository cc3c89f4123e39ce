// A program: a relay of the test games, for tests that must kill one.
import { pino } from 'pino';
import { startServer } from '../server.ts';
import { readSettings } from '../config/settings.ts';
import { LASTING_RULEBOOK, TEST_RULEBOOK } from './test-rules.ts';

const { port } = await startServer({
  settings: readSettings({ ...process.env, PORT: '0', HOST: '127.0.0.1' }),
  rulebook: process.env.WORLD_STORE ? LASTING_RULEBOOK : TEST_RULEBOOK,
  timing: { storeMs: Number(process.env.STORE_MS ?? 250), retryMs: 250, sleepMs: 500 },
  log: pino({ level: 'silent' }),
  makePageHandler: () => (_, response) => response.end(),
});
console.log(`http://127.0.0.1:${port}/`);
