// For the build: writes compressed copies beside the page's files, so that the relay spends no time on it.
import { createHash } from 'node:crypto';
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, constants, gzipSync } from 'node:zlib';

/** Most pictures, music and video are compressed already. */
const COMPRESSIBLE = /\.(m?js|css|html|svg|json|txt|xml|wasm|glb|gltf|bin|obj|fbx|ktx2|hdr|wav|ttf|otf)$/i;
/** Brotli's best takes seconds for each megabyte. */
const BEST_BROTLI_MAX_BYTES = 1_000_000;

/** Brotli is most of a build's time, so `cacheFolder` keeps its work until a build has no use for it. */
export function compressPageFiles(folder: string, cacheFolder: string): void {
  mkdirSync(cacheFolder, { recursive: true });
  const unused = new Set(readdirSync(cacheFolder));
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    if (!COMPRESSIBLE.test(name)) continue;
    const path = join(folder, name);
    if (!statSync(path).isFile()) continue;
    const bytes = readFileSync(path);
    const gzipped = gzipSync(bytes, { level: 9 });
    // Such as a model that is mostly its textures.
    if (gzipped.length > bytes.length * 0.9) continue;
    const hash = createHash('sha256').update(bytes).digest('hex');
    const cached = join(cacheFolder, hash);
    if (!existsSync(cached)) {
      // A build that is stopped leaves no half of a file.
      writeFileSync(`${cached}.part`, brotli(name, bytes));
      renameSync(`${cached}.part`, cached);
    }
    unused.delete(hash);
    copyFileSync(cached, `${path}.br`);
    writeFileSync(`${path}.gz`, gzipped);
  }
  for (const name of unused) rmSync(join(cacheFolder, name), { force: true });
}

function brotli(name: string, bytes: Buffer): Buffer {
  // The best takes another seventh off an engine, which seldom changes.
  const quality = bytes.length <= BEST_BROTLI_MAX_BYTES || name.endsWith('.wasm') ? 11 : 9;
  return brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: quality } });
}
