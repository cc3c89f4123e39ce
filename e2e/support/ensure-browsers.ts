// Runs before the browser tests: installs Chromium if there is none, and names any other missing engine.
import { spawnSync } from 'node:child_process';
import { ENGINES, findEngine, missingMessage } from './engines.ts';

if (!findEngine('chromium')) {
  console.log('No Chromium was found, so Playwright is installing its own…');
  spawnSync('npx playwright install chromium', { shell: true, stdio: 'inherit' });
}

for (const engine of ENGINES.filter((each) => !findEngine(each))) {
  console.error(missingMessage(engine));
  if (engine === 'chromium' || process.env.CI) process.exitCode = 1;
  else console.error(`  The tests go on without ${engine}.`);
}
