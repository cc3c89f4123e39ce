// `npx tsx scripts/crateball/make-player.ts` writes Crateball's player.glb.
import { writeFileSync } from 'node:fs';
import { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js';
import { footballer } from './body.ts';
import { clipsFor } from './clips.ts';

const TARGET = new URL('../../client/src/games/crateball/assets/player.glb', import.meta.url);

/** As much of the browser's class as the exporter uses. */
class FileReader {
  result: ArrayBuffer | undefined;
  onloadend = (): void => {};

  async readAsArrayBuffer(blob: Blob): Promise<void> {
    this.result = await blob.arrayBuffer();
    this.onloadend();
  }
}

Object.assign(globalThis, { FileReader });
const body = footballer();
const glb = await new GLTFExporter().parseAsync(body, { binary: true, animations: clipsFor(body) });
writeFileSync(TARGET, new Uint8Array(glb as ArrayBuffer));
