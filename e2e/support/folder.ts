import { execSync, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, relative, sep } from 'node:path';
import { PROJECT_ROOT } from '../../server/src/project-root.ts';

const NOT_IN_AN_INSTALL = ['.git', '.env', 'dist', 'test-results'];
const NOT_IN_A_CLONE = [...NOT_IN_AN_INSTALL, 'node_modules'];

/** A temporary folder, with spaces in its path, in which a test runs commands as a user would. */
export class Folder {
  private readonly parent = realpathSync(mkdtempSync(join(tmpdir(), 'lockstep-')));
  readonly path = join(this.parent, 'my own game');
  /** Without what npm and vitest told this process about the real project. */
  readonly env = Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) =>
        !/^(npm_(?!config_(registry|cache|userconfig))|VITEST|NODE_ENV|INIT_CWD|REDIS_URL)/.test(name),
    ),
  );

  constructor() {
    mkdirSync(this.path);
  }

  /** As a fresh clone would be, but with this checkout's uncommitted changes. */
  static withProject(): Folder {
    const folder = new Folder();
    folder.copyProject();
    return folder;
  }

  /** With this checkout's packages too, which is much quicker than installing them. */
  static withInstalledProject(): Folder {
    const folder = new Folder();
    folder.copyProject(NOT_IN_AN_INSTALL);
    return folder;
  }

  copyProject(leftOut: readonly string[] = NOT_IN_A_CLONE): void {
    cpSync(PROJECT_ROOT, this.path, {
      recursive: true,
      // The workspaces' links are relative, and must lead into the copy.
      verbatimSymlinks: true,
      // Packages have folders named dist of their own.
      filter: (path) =>
        relative(PROJECT_ROOT, path).includes(`node_modules${sep}`)
          ? !basename(path).startsWith('.vite')
          : !leftOut.includes(basename(path)),
    });
  }

  /** Returns what the command printed, and throws with that if it fails. */
  run(command: string, expectedStatus = 0): string {
    const { status, stdout, stderr } = spawnSync(command, {
      cwd: this.path,
      env: this.env,
      shell: true,
      encoding: 'utf8',
      maxBuffer: 1e8,
    });
    if (status !== expectedStatus) throw new Error(`${command} ended with ${status}:\n${stdout}${stderr}`);
    return stdout + stderr;
  }

  commitAll(): void {
    for (const command of [
      'init -q',
      'add -A',
      '-c user.name=test -c user.email=test@example.invalid commit -q -m Copy',
    ]) {
      execSync(`git ${command}`, { cwd: this.path });
    }
  }

  read(file: string): string {
    return readFileSync(join(this.path, file), 'utf8').replaceAll('\r\n', '\n');
  }

  write(file: string, text: string): void {
    mkdirSync(dirname(join(this.path, file)), { recursive: true });
    writeFileSync(join(this.path, file), text);
  }

  /** Replaces text that the file has exactly once. */
  edit(file: string, before: string, after: string): void {
    const parts = this.read(file).split(before);
    if (parts.length !== 2)
      throw new Error(`${file} has this ${parts.length - 1} times, not once:\n${before}`);
    this.write(file, parts.join(after));
  }

  /**
   * Does what a page of the docs shows: it adds its files, and a `diff` block edits the file that its `@@ path @@`
   * line names. Returns how many blocks it applied.
   */
  follow(markdown: string): number {
    const hunks = [...markdown.matchAll(/^@@ (\S+) @@\n([^]*?)(?=^@@ |^```)/gm)];
    for (const [, file, lines] of hunks) {
      const side = (otherSign: string): string =>
        lines
          .split('\n')
          .filter((line) => !line.startsWith(otherSign))
          .map((line) => line.slice(1))
          .join('\n');
      this.edit(file, side('+'), side('-'));
    }
    return hunks.length + this.addFiles(markdown);
  }

  /** Writes each `ts` block that starts with `// path`, and returns how many there were. */
  addFiles(markdown: string): number {
    const files = [...markdown.matchAll(/^```tsx?\n\/\/ (\S+\.tsx?)\n([^]*?)^```/gm)];
    for (const [, file, text] of files) this.write(file, text);
    return files.length;
  }

  remove(): void {
    rmSync(this.parent, { recursive: true, force: true, maxRetries: 5 });
  }
}
