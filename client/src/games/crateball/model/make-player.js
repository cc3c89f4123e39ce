// `npx tsx client/src/games/crateball/model/make-player.js` writes player.glb.
// It is JavaScript because it runs in Node, whose types the client does not have.
import { writeFileSync } from 'node:fs';
import { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js';
import { footballer } from './body.ts';
import { clipsFor } from './clips.ts';

const TARGET = new URL('../assets/player.glb', import.meta.url);

/** As much of the browser's class as the exporter uses. */
class FileReader {
  result;
  onloadend = () => {};

  async readAsArrayBuffer(blob) {
    this.result = await blob.arrayBuffer();
    this.onloadend();
  }
}

Object.assign(globalThis, { FileReader });
const body = footballer();
const glb = await new GLTFExporter().parseAsync(body, { binary: true, animations: clipsFor(body) });
writeFileSync(TARGET, new Uint8Array(glb));
