// Reads commits into memory, and merges a change that was worked out there.
import { spawnSync } from 'node:child_process';

/** Stops an upgrade that has changed nothing yet. scripts/upgrade.js knows it by its name. */
export class Refusal extends Error {
  name = 'Refusal';
}

export function indented(lines) {
  return lines.map((line) => `\n  ${line}`).join('');
}

export class Repository {
  constructor(folder, options = []) {
    this.folder = folder;
    this.options = options;
  }

  spawn(args, input) {
    return spawnSync('git', [...this.options, ...args], { cwd: this.folder, input, maxBuffer: Infinity });
  }

  succeeds(...args) {
    return this.spawn(args).status === 0;
  }

  bytes(args, input) {
    const { status, stdout, stderr } = this.spawn(args, input);
    if (status !== 0) throw new Refusal(`git ${args[0]} failed:\n${String(stderr).trim()}`);
    return stdout;
  }

  /** What git printed, by lines, or by entries if it was given -z. */
  list(...args) {
    return String(this.bytes(args))
      .split(args.includes('-z') ? '\0' : '\n')
      .filter(Boolean);
  }

  isAncestor(older, newer) {
    return this.succeeds('merge-base', '--is-ancestor', older, newer);
  }

  /** A commit's files, as a map from path to { mode, id }. */
  tree(commit) {
    const entries = this.list('ls-tree', '-r', '-z', commit).map((entry) =>
      /^(\d+) blob (\w+)\t(.*)/s.exec(entry),
    );
    return new Map(entries.filter(Boolean).map(([, mode, id, path]) => [path, { mode, id }]));
  }

  /** The same with each file's `text`. That is Latin-1, which holds any bytes unchanged. */
  files(commit) {
    const tree = this.tree(commit);
    const output = this.bytes(
      ['cat-file', '--batch'],
      [...tree.values()].map(({ id }) => `${id}\n`).join(''),
    );
    let end = -1;
    for (const file of tree.values()) {
      const start = output.indexOf('\n', end + 1) + 1;
      end = start + Number(output.toString('latin1', end + 1, start).split(' ')[2]);
      file.text = output.toString('latin1', start, end);
    }
    return tree;
  }

  /**
   * Merges the change from the files `before` to the files `after`, and returns the conflicts. The two become commits
   * on no branch, in place of `ownPaths`, and git cherry-picks the second.
   */
  merge(ownPaths, before, after, subject) {
    const [prefix = ''] = this.list('rev-parse', '--show-prefix');
    const asBytes = (text) => Buffer.from(text).toString('latin1');
    const quoted = (path) => asBytes(JSON.stringify(prefix + path));
    const data = (text) => `data ${text.length}\n${text}`;
    const commit = (mark, parent, removed, files) => [
      `commit refs/upgrade\nmark ${mark}\ncommitter upgrade <> 0 +0000\n${data(asBytes(`${subject}\n`))}from ${parent}`,
      ...removed.map((path) => `D ${quoted(path)}`),
      ...[...files].map(([path, { mode, text }]) => `M ${mode} inline ${quoted(path)}\n${data(text)}`),
    ];
    const commands = [
      ...commit(':1', this.list('rev-parse', 'HEAD')[0], ownPaths, before),
      ...commit(':2', ':1', [...before.keys()], after),
      'reset refs/upgrade\n\nget-mark :2\n',
    ];
    const change = String(this.bytes(['fast-import', '--quiet'], Buffer.from(commands.join('\n'), 'latin1')));
    // When the kit renames a folder, files that the user put in it stay where they are.
    const cherryPick = ['-c', 'merge.directoryRenames=false', 'cherry-pick', '--no-commit'];
    const { status, stderr } = this.spawn([...cherryPick, change.trim()]);
    const conflicts = this.list('status', '--porcelain').filter((line) => /^(U.|.U|AA|DD)/.test(line));
    if (status !== 0 && conflicts.length === 0)
      throw new Refusal(`git could not merge:\n${String(stderr).trim()}`);
    return conflicts;
  }
}
