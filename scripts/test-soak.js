// `npm run test:soak`: every test, with the longer runs that e2e/support/soak.ts allows. Any shell can start this.
import { spawnSync } from 'node:child_process';

const options = { shell: true, stdio: 'inherit', env: { ...process.env, SOAK: '1' } };
process.exitCode = spawnSync('npm test && npm run test:slow', options).status ?? 1;
