// A link carries the map's file, deflated, in its fragment. A browser sends that part to no server.
import type { ArenaMap } from '@lockstep-arena/shared/games/arena/maps/pieces.ts';
import { MapError } from './json.ts';
import { readMapFile } from './read.ts';
import { writeMap } from './write.ts';
import { words } from './words.ts';

/** Twice what the largest map needs. It also bounds what a link can inflate to. */
export const MAX_CODE_LENGTH = 12_000;

/** Not in Safari before 16.4. */
export const HAS_LINKS = typeof CompressionStream !== 'undefined';

function piped(bytes: BlobPart, stream: CompressionStream | DecompressionStream): Promise<Blob> {
  return new Response(new Blob([bytes]).stream().pipeThrough(stream)).blob();
}

/** `editor` is the address of the editor's page. */
export async function linkOfMap(map: ArenaMap, editor: URL): Promise<string> {
  const deflated = await piped(writeMap(map), new CompressionStream('deflate'));
  const base64 = btoa(String.fromCharCode(...new Uint8Array(await deflated.arrayBuffer())));
  const link = new URL('?game=arena&page=editor', editor);
  link.hash = `map=${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
  return link.href;
}

/** Undefined if the link holds no map. */
export async function mapOfLink(link: URL): Promise<ArenaMap | undefined> {
  const code = /[#&]map=([\w-]*)/.exec(link.hash)?.[1];
  if (code === undefined) return undefined;
  if (!HAS_LINKS) throw new MapError(words.oldBrowser());
  if (code.length > MAX_CODE_LENGTH) throw new MapError(words.linkTooLong(code.length, MAX_CODE_LENGTH));
  let file: Blob;
  try {
    const bytes = Uint8Array.from(atob(code.replaceAll('-', '+').replaceAll('_', '/')), (letter) =>
      letter.charCodeAt(0),
    );
    file = await piped(bytes, new DecompressionStream('deflate'));
  } catch {
    throw new MapError(words.linkCut());
  }
  return readMapFile(file, 'draft');
}
