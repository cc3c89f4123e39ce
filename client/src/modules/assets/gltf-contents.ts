/** A buffer or a picture. With a `uri`, it may be a file of its own. */
export interface Resource {
  uri?: string;
  readonly name?: string;
  readonly extensions?: Readonly<Record<string, { readonly fallback?: boolean }>>;
}

/** Each attribute is the number of an accessor. */
interface Primitive {
  readonly attributes: Readonly<Record<string, number>>;
  readonly targets?: readonly Record<string, number>[];
}

interface Node {
  readonly name?: string;
  mesh?: number;
  readonly skin?: number;
  readonly weights?: readonly number[];
  readonly extensions?: object;
  readonly children?: readonly number[];
}

/** What one track of a clip changes. */
interface Target {
  node?: number;
  readonly path: string;
}

/** As much of a model's JSON as loading it calls for. */
export interface Contents {
  readonly extensionsUsed?: readonly string[];
  readonly extensionsRequired?: readonly string[];
  readonly buffers?: readonly Resource[];
  readonly images?: readonly Resource[];
  readonly materials?: readonly { readonly extensions?: object; readonly pbrMetallicRoughness?: object }[];
  readonly meshes?: { primitives: readonly Primitive[] }[];
  readonly accessors?: Readonly<Record<string, unknown>>[];
  readonly skins?: readonly { readonly joints: readonly number[] }[];
  readonly bufferViews?: readonly { readonly byteStride?: number }[];
  readonly textures?: readonly { readonly source?: number }[];
  readonly animations?: readonly { readonly channels: readonly { readonly target: Target }[] }[];
  readonly nodes?: Node[];
  scenes?: readonly { readonly nodes?: readonly number[] }[];
  scene?: number;
}

/** A .glb starts with five 32-bit words: its mark, version and length, and its JSON's length and mark. */
const HEADER_BYTES = 20;

/** Throws what is wrong with bytes that are no whole model. */
export function contentsOf(bytes: ArrayBuffer): Contents {
  const text = (start: number, end?: number): string => new TextDecoder().decode(bytes.slice(start, end));
  if (text(0, 20).startsWith('version https://git'))
    throw new Error('is a Git LFS pointer, and not the model. Run `git lfs pull`.');
  if (text(0, 4) !== 'glTF' || bytes.byteLength < HEADER_BYTES) return parse(text(0));
  const [, , length, jsonLength] = new Uint32Array(bytes, 0, 4);
  if (bytes.byteLength < length)
    throw new Error(`is cut short: it has ${bytes.byteLength} of its ${length} bytes.`);
  return parse(text(HEADER_BYTES, HEADER_BYTES + jsonLength));
}

function parse(json: string): Contents {
  try {
    const contents = JSON.parse(json);
    if (contents.asset) return contents;
  } catch {
    // The parser's own words would be about JSON, which means nothing to someone with an .fbx.
  }
  throw new Error('is damaged, or is not a glTF model. Export it again as .glb or .gltf.');
}
