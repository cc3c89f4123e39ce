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

/** Numbers that end in zeros compress better, and nobody sees the difference. */
function coarsen(numbers, steps) {
  if (numbers instanceof Float32Array)
    numbers.set(numbers.map((value) => Math.round(value * steps) / steps + 0));
}

Object.assign(globalThis, { FileReader });
const body = footballer();
const animations = clipsFor(body);
body.traverse(({ geometry }) => {
  for (const [name, { array }] of Object.entries(geometry?.attributes ?? {}))
    coarsen(array, name === 'normal' ? 2048 : 512);
});
for (const { values } of animations.flatMap(({ tracks }) => tracks)) coarsen(values, 1024);
const glb = await new GLTFExporter().parseAsync(body, { binary: true, animations });
writeFileSync(TARGET, new Uint8Array(glb));
