// Installs the packages if they are missing or out of date. Plain JavaScript, as it runs before tsx exists.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(
    `Lockstep Arena needs Node 20.19 or later, and this is ${process.version}. See https://nodejs.org.`,
  );
  process.exit(1);
}

const changedMs = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changedMs('node_modules/.package-lock.json') < Math.max(1, changedMs('package-lock.json') - 2000)) {
  console.log('Installing packages…');
  const command = 'npm install --include=dev --ignore-scripts --no-audit --no-fund';
  process.exitCode = spawnSync(command, { shell: true, stdio: 'inherit' }).status ?? 1;
}
