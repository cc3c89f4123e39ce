import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';

test.each(['18.20.0', '20.18.3', '21.7.0', '22.5.1'])(
  'Node %s is told in one line what it must be',
  (version) => {
    const pretend = `data:text/javascript,Object.defineProperty(process.versions, 'node', { value: '${version}' })`;
    const args = ['--import', pretend, join(import.meta.dirname, 'install.js')];
    const { status, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
    expect(stderr).toMatch(/^Lockstep Arena needs Node 20\.19 .* 22\.12 or later.*\n$/);
    expect(status).toBe(1);
  },
);
