// For the build: writes compressed copies beside the page's files, so that the relay spends no time on it.
import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, constants, gzipSync } from 'node:zlib';

/** Most pictures, music and video are compressed already. */
const COMPRESSIBLE = /\.(m?js|css|html|svg|json|txt|xml|wasm|glb|gltf|bin|obj|fbx|ktx2|hdr|wav|ttf|otf)$/i;
/** Brotli's best takes seconds for each megabyte. */
const BEST_BROTLI_MAX_BYTES = 1_000_000;

export function compressPageFiles(folder: string, cacheFolder: string): void {
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    if (!COMPRESSIBLE.test(name)) continue;
    const path = join(folder, name);
    if (!statSync(path).isFile()) continue;
    const bytes = readFileSync(path);
    const gzipped = gzipSync(bytes, { level: 9 });
    // Such as a model that is mostly its textures.
    if (gzipped.length > bytes.length * 0.9) continue;
    const quality = bytes.length > BEST_BROTLI_MAX_BYTES ? 9 : 11;
    // The best takes another seventh off an engine, which seldom changes.
    writeFileSync(
      `${path}.br`,
      name.endsWith('.wasm') ? cachedBest(bytes, cacheFolder) : brotli(bytes, quality),
    );
    writeFileSync(`${path}.gz`, gzipped);
  }
}

function cachedBest(bytes: Buffer, cacheFolder: string): Buffer {
  const path = join(cacheFolder, `${createHash('sha256').update(bytes).digest('hex')}.br`);
  if (!existsSync(path)) {
    mkdirSync(cacheFolder, { recursive: true });
    // A build that is stopped leaves no half of a file.
    writeFileSync(`${path}.${process.pid}`, brotli(bytes, 11));
    renameSync(`${path}.${process.pid}`, path);
  }
  return readFileSync(path);
}

function brotli(bytes: Buffer, quality: number): Buffer {
  return brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: quality } });
}
