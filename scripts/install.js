// Installs the packages if they are missing or out of date. Plain JavaScript, as it runs before tsx exists.
// With `--to-serve`, those that only tests need may be missing, as on a host that has pruned them.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const [major, minor] = process.versions.node.split('.').map(Number);
// What Vite needs.
if (!(major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19))) {
  console.error(
    `Lockstep Arena needs Node 20.19 or a later 20, or 22.12 or later, and this is ${process.version}. See https://nodejs.org.`,
  );
  process.exit(1);
}

const readJson = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined);

/** By version, not by a file's date: hosts copy a project between building and starting it. */
function isInstalled([path, { version, link, dev, optional, devOptional }]) {
  if (!path.includes('node_modules/') || optional || devOptional) return true;
  if (dev && process.argv.includes('--to-serve')) return true;
  const installed = readJson(`${path}/package.json`);
  return installed !== undefined && (link || installed.version === version);
}

const lock = readJson('package-lock.json');
if (!lock || !Object.entries(lock.packages).every(isInstalled)) {
  console.log('Installing packages…');
  const command = 'npm install --include=dev --ignore-scripts --no-audit --no-fund';
  process.exitCode = spawnSync(command, { shell: true, stdio: 'inherit' }).status ?? 1;
}
