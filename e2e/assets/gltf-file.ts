// Writes small .glb files, with full control over how their numbers are stored.
import { crc32, deflateSync } from 'node:zlib';
import { BoxGeometry, type BufferGeometry, SphereGeometry } from 'three';

export type Json = Record<string, unknown>;
type Numbers = Float32Array | Int8Array | Uint8Array | Int16Array | Uint16Array;

const COMPONENT_TYPES = {
  Int8Array: 5120,
  Uint8Array: 5121,
  Int16Array: 5122,
  Uint16Array: 5123,
  Float32Array: 5126,
};
const TYPES: Record<number, string> = { 1: 'SCALAR', 2: 'VEC2', 3: 'VEC3', 4: 'VEC4', 16: 'MAT4' };

export const BALL = new SphereGeometry(0.5, 12, 8);
export const BOX = new BoxGeometry(0.5, 1, 0.3, 1, 4, 1);
BALL.computeTangents();

/** The numbers that `of` gives for each vertex, in one list. */
export function perVertex(
  shape: BufferGeometry,
  of: (x: number, y: number, z: number) => number[],
): number[] {
  const { position } = shape.attributes;
  return [...Array(position.count).keys()].flatMap((at) =>
    of(position.getX(at), position.getY(at), position.getZ(at)),
  );
}

export class GltfFile {
  /** Its scene has every node that is no child, unless `scenes` is set. */
  readonly json: Json = { asset: { version: '2.0' } };
  private readonly chunks: Buffer[] = [];

  /** Adds to one of the file's lists, and gives the index. */
  add(list: string, item: Json): number {
    return ((this.json[list] ??= []) as Json[]).push(item) - 1;
  }

  view(data: ArrayBufferView, more: Json = {}): number {
    const byteOffset = Buffer.concat(this.chunks).length;
    this.chunks.push(padded(Buffer.from(data.buffer, data.byteOffset, data.byteLength), 0));
    return this.add('bufferViews', { buffer: 0, byteOffset, byteLength: data.byteLength, ...more });
  }

  accessor(size: number, values: number[] | Numbers, more: Json = {}): number {
    const data = Array.isArray(values) ? Float32Array.from(values) : values;
    const columns = [...Array(size).keys()].map((column) =>
      [...data].filter((_, at) => at % size === column),
    );
    return this.add('accessors', {
      bufferView: this.view(data),
      componentType: COMPONENT_TYPES[data.constructor.name as 'Int8Array'],
      type: TYPES[size],
      count: data.length / size,
      min: columns.map((column) => Math.min(...column)),
      max: columns.map((column) => Math.max(...column)),
      ...more,
    });
  }

  primitive(shape: BufferGeometry, attributes: Json = {}, more: Json = {}): Json {
    const { position, normal, uv } = shape.attributes;
    return {
      attributes: {
        POSITION: this.accessor(3, [...position.array]),
        NORMAL: this.accessor(3, [...normal.array]),
        TEXCOORD_0: this.accessor(2, [...uv.array]),
        ...attributes,
      },
      indices: this.accessor(1, Uint16Array.from(shape.index?.array ?? [])),
      material: 'material' in more ? undefined : this.material(),
      ...more,
    };
  }

  material(more: Json = {}, pbr: Json = {}): number {
    const pbrMetallicRoughness = {
      baseColorFactor: [0.9, 0.6, 0.3, 1],
      metallicFactor: 0,
      roughnessFactor: 0.6,
      ...pbr,
    };
    return this.add('materials', { pbrMetallicRoughness, ...more });
  }

  mesh(...primitives: Json[]): number {
    return this.add('meshes', { primitives });
  }

  /** With a mesh of these primitives, if there are any. */
  node(node: Json, ...primitives: Json[]): number {
    return this.add('nodes', primitives.length > 0 ? { mesh: this.mesh(...primitives), ...node } : node);
  }

  /** Its keys are spread evenly over the time. */
  clip(
    node: number,
    path: string,
    keys: number[][],
    { interpolation = 'LINEAR', seconds = 1, name = '' } = {},
  ): void {
    const count = keys.length / (interpolation === 'CUBICSPLINE' ? 3 : 1);
    const input = this.accessor(
      1,
      [...Array(count).keys()].map((key) => (seconds * key) / (count - 1 || 1)),
    );
    const output = this.accessor(path === 'weights' ? 1 : keys[0].length, keys.flat());
    this.add('animations', {
      name,
      samplers: [{ input, output, interpolation }],
      channels: [{ sampler: 0, target: { node, path } }],
    });
  }

  /** A clip whose keys are accessors. */
  tracks(...tracks: [node: number | undefined, path: string, input: number, output: number][]): void {
    this.add('animations', {
      samplers: tracks.map(([, , input, output]) => ({ input, output })),
      channels: tracks.map(([node, path], sampler) => ({ sampler, target: { node, path } })),
    });
  }

  /** Two pixels by two, each of four bytes. */
  texture(pixels: number[][], more: Json = {}): Json {
    const rows = Buffer.from([0, ...pixels.slice(0, 2).flat(), 0, ...pixels.slice(2).flat()]);
    const png = Buffer.concat([
      Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
      pngChunk('IHDR', Buffer.from([0, 0, 0, 2, 0, 0, 0, 2, 8, 6, 0, 0, 0])),
      pngChunk('IDAT', deflateSync(rows)),
      pngChunk('IEND', Buffer.alloc(0)),
    ]);
    const source = this.add('images', { bufferView: this.view(png), mimeType: 'image/png' });
    return { index: this.add('textures', { source }), ...more };
  }

  bytes(): Buffer {
    const binary = Buffer.concat(this.chunks);
    const nodes = (this.json.nodes ?? []) as { children?: number[] }[];
    const roots = [...nodes.keys()].filter((node) => !nodes.some(({ children }) => children?.includes(node)));
    const extensionsUsed = [...new Set(JSON.stringify(this.json).match(/\b(KHR|EXT|ACME)_\w+/g))];
    const whole = {
      scenes: [{ nodes: roots }],
      buffers: [{ byteLength: binary.length }],
      extensionsUsed,
      ...this.json,
    };
    const json = padded(Buffer.from(JSON.stringify(whole)), ' ');
    const words = (...values: number[]): Buffer => Buffer.from(Uint32Array.from(values).buffer);
    return Buffer.concat([
      ...[Buffer.from('glTF'), words(2, 28 + json.length + binary.length)],
      ...[words(json.length), Buffer.from('JSON'), json],
      ...[words(binary.length), Buffer.from('BIN\0'), binary],
    ]);
  }
}

export function fileOf(write: (file: GltfFile) => unknown): Buffer {
  const file = new GltfFile();
  write(file);
  return file.bytes();
}

function padded(bytes: Buffer, fill: number | string): Buffer {
  return Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, fill)]);
}

function pngChunk(type: string, data: Buffer): Buffer {
  const chunk = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  chunk.writeUInt32BE(data.length);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return chunk;
}
