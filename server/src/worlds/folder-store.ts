// A folder for each world, with a file for each copy.
import { randomUUID } from 'node:crypto';
import {
  access,
  constants,
  link,
  mkdir,
  open,
  readdir,
  readFile,
  rm,
  stat,
  writeFile,
} from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { type Copy, HOLD_MS, type Usage, type WorldStore } from './store.ts';

/** Windows would not take a code such as COM1 for a name. */
const SUFFIX = '_world';
const COPY = /^\d+\.copy$/;
const UNFINISHED = '.unfinished';

export class FolderStore implements WorldStore {
  private readonly root: string;

  private constructor(root: string) {
    this.root = root;
  }

  static async open(path: string): Promise<FolderStore> {
    const root = resolve(path);
    // Copies hold signed-in ids.
    await mkdir(join(root, 'awake'), { recursive: true, mode: 0o700 });
    await access(root, constants.W_OK);
    return new FolderStore(root);
  }

  async codes(): Promise<string[]> {
    const names = await readdir(this.root);
    return names.filter((name) => name.endsWith(SUFFIX)).map((name) => name.slice(0, -SUFFIX.length));
  }

  async usage(): Promise<Usage> {
    const usage = { worldCount: 0, byteCount: 0 };
    for (const code of await this.codes()) {
      const copies = await this.copies(code);
      usage.worldCount += Math.min(1, copies.length);
      for (const { byteCount } of copies) usage.byteCount += byteCount;
    }
    return usage;
  }

  async copies(code: string): Promise<Copy[]> {
    const copies = await this.list(code);
    if (copies.length > 0) return copies;
    // The whole store may have been away, as when its disk is. No world must then pass for one that was deleted.
    await access(this.root);
    return this.list(code);
  }

  private async list(code: string): Promise<Copy[]> {
    const names = (await unlessMissing(readdir(this.folderOf(code)))) ?? [];
    const numbers = names.filter((name) => COPY.test(name)).map((name) => parseInt(name));
    const copies = await Promise.all(
      numbers.map(async (number) => {
        const facts = await unlessMissing(stat(this.fileOf(code, number)));
        return facts ? [{ number, storedAt: facts.mtime, byteCount: facts.size }] : [];
      }),
    );
    return copies.flat().sort((a, b) => a.number - b.number);
  }

  read(code: string, number: number): Promise<Uint8Array> {
    return readFile(this.fileOf(code, number));
  }

  async add(code: string, number: number, bytes: Uint8Array): Promise<boolean> {
    const folder = this.folderOf(code);
    const draft = join(folder, randomUUID() + UNFINISHED);
    if (number === 1) await mkdir(folder, { recursive: true, mode: 0o700 }).then(() => flush(this.root));
    try {
      await writeFile(draft, bytes);
      await flush(draft);
      // Unlike a rename, this fails if the name is taken.
      await link(draft, this.fileOf(code, number));
    } catch (error) {
      await rm(draft, { force: true });
      // A rival who came first has also swept this draft away.
      if (await unlessMissing(stat(this.fileOf(code, number)))) return false;
      throw error;
    }
    await flush(folder);
    // With any that a killed relay left.
    for (const name of await readdir(folder))
      if (name.endsWith(UNFINISHED)) await rm(join(folder, name), { force: true });
    return true;
  }

  async remove(code: string, numbers?: readonly number[]): Promise<void> {
    const paths = numbers?.map((number) => this.fileOf(code, number)) ?? [this.folderOf(code)];
    for (const path of paths) await rm(path, { recursive: true, force: true, maxRetries: 5 });
  }

  async hold(codes: readonly string[]): Promise<void> {
    for (const code of codes) await writeFile(this.holdOf(code), '');
  }

  async isHeld(code: string): Promise<boolean> {
    const facts = await unlessMissing(stat(this.holdOf(code)));
    return facts !== undefined && Math.abs(Date.now() - facts.mtimeMs) < HOLD_MS;
  }

  release(code: string): Promise<void> {
    return rm(this.holdOf(code), { force: true });
  }

  async close(): Promise<void> {}

  private folderOf(code: string): string {
    return join(this.root, code + SUFFIX);
  }

  private fileOf(code: string, number: number): string {
    return join(this.folderOf(code), `${number}.copy`);
  }

  private holdOf(code: string): string {
    return join(this.root, 'awake', code + SUFFIX);
  }
}

function unlessMissing<Value>(work: Promise<Value>): Promise<Value | undefined> {
  return work.catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOENT') return undefined;
    throw error;
  });
}

/** Until then, a power cut could leave a file empty, or a folder without its name. */
async function flush(path: string): Promise<void> {
  const isFile = path.endsWith(UNFINISHED);
  // Windows cannot flush a folder.
  if (!isFile && process.platform === 'win32') return;
  const handle = await open(path, isFile ? 'r+' : 'r');
  await handle.sync().finally(() => handle.close());
}
