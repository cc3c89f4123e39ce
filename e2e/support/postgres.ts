import { execFileSync } from 'node:child_process';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findProgram, freePort, type StartedProgram, startProgram } from './programs.ts';

/** Debian keeps the server's programs here, off the path. */
const DEBIAN_FOLDER = '/usr/lib/postgresql';

function needPostgres(name: string): string {
  const versions = existsSync(DEBIAN_FOLDER) ? readdirSync(DEBIAN_FOLDER) : [];
  const path = findProgram(name, ...versions.map((version) => join(DEBIAN_FOLDER, version, 'bin', name)));
  if (path) return path;
  throw new Error(
    `${name} is missing. Get it with: sudo apt-get install postgresql (or: brew install postgresql)`,
  );
}

/** Postgres refuses to run as root. */
function unprivilegedUser(): { uid: number; gid: number } | undefined {
  const idOf = (flag: string): number => Number(execFileSync('id', [flag, 'nobody']));
  return process.getuid?.() === 0 ? { uid: idOf('-u'), gid: idOf('-g') } : undefined;
}

/** A Postgres of its own on a loopback port, which can crash and come back. */
export class TestPostgres {
  private readonly folder = mkdtempSync(join(tmpdir(), 'lockstep-postgres-'));
  private readonly options = {
    ...unprivilegedUser(),
    cwd: this.folder,
    env: { ...process.env, LC_ALL: 'C' },
  };
  private port = 0;
  private program: StartedProgram | undefined;

  get url(): string {
    return `postgres://test@127.0.0.1:${this.port}/postgres`;
  }

  async start(): Promise<void> {
    const { folder, options } = this;
    if (this.port === 0) {
      if (options.uid && options.gid) chownSync(folder, options.uid, options.gid);
      execFileSync(
        needPostgres('initdb'),
        ['-D', folder, '-U', 'test', '--auth=trust', '--no-sync'],
        options,
      );
      this.port = await freePort();
    }
    const args = ['-D', folder, '-h', '127.0.0.1', '-p', String(this.port), '-k', ''];
    this.program = await startProgram(
      needPostgres('postgres'),
      args,
      /(ready to accept connections)/,
      options,
    );
  }

  /** With no clean shutdown. */
  async crash(): Promise<void> {
    this.program?.child.kill('SIGQUIT');
    await this.program?.stop();
  }

  async remove(): Promise<void> {
    await this.crash();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
