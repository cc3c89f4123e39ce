// Files that Blender wrote, and ways to spoil them.
import { readFileSync } from 'node:fs';
import type { GLTF } from '@gltf-transform/core';

export const [YARD, CHANGED_YARD] = ['yard', 'yard-changed'].map((name) =>
  readFileSync(new URL(`fixtures/${name}.glb`, import.meta.url)),
);

/** `named` finds a node. */
export function editedYard(edit: (json: GLTF.IGLTF, named: (name: string) => GLTF.INode) => void): Buffer {
  const jsonEnd = 20 + YARD.readUInt32LE(12);
  const json = JSON.parse(YARD.toString('utf8', 20, jsonEnd));
  edit(json, (name) => json.nodes.find((node: GLTF.INode) => node.name === name));
  const text = Buffer.from(JSON.stringify(json));
  const padding = Buffer.alloc(-text.length & 3, ' ');
  const bytes = Buffer.concat([YARD.subarray(0, 20), text, padding, YARD.subarray(jsonEnd)]);
  bytes.writeUInt32LE(bytes.length, 8);
  bytes.writeUInt32LE(text.length + padding.length, 12);
  return bytes;
}
