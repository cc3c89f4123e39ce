// Browsers apply source maps in their own tools only, so a stack read by the page has the wrong lines.
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';

const PLACE = /(https?:\/\/[^\s)]+):(\d+):(\d+)/g;
const INLINE_MAP = /sourceMappingURL=(data:\S+)\s*$/;

/** Rewrites each place in a stack as a file and a line of the source. */
export async function sourceStack(stack: string): Promise<string> {
  const urls = new Set([...stack.matchAll(PLACE)].map(([, url]) => url));
  const maps = new Map(await Promise.all([...urls].map(async (url) => [url, await mapOf(url)] as const)));
  return stack.replace(PLACE, (place, url: string, line: string, column: string) => {
    const map = maps.get(url);
    const source = map && originalPositionFor(map, { line: Number(line), column: Number(column) - 1 });
    if (!source?.line) return place;
    const path = decodeURI(new URL(url).pathname).replace(/^\/@fs\/.*\/(?=shared\/src\/)|^\/(?=src\/)/, '');
    return `${path.replace(/^src\//, 'client/src/')}:${source.line}:${source.column + 1}`;
  });
}

/** One line of a file that `sourceStack` has named in this stack. */
export async function sourceLine(stack: string, file: string, line: number): Promise<string | undefined> {
  const path = file.replace(/^client/, '');
  const url = [...stack.matchAll(PLACE)].find(([, each]) => decodeURI(each).includes(path))?.[1];
  const source = url && (await mapOf(url))?.sourcesContent?.[0];
  return source?.split('\n')[line - 1]?.trim();
}

async function mapOf(url: string): Promise<TraceMap | undefined> {
  if (new URL(url).origin !== location.origin) return undefined;
  const mapUrl = INLINE_MAP.exec(await (await fetch(url)).text())?.[1];
  return mapUrl ? new TraceMap(utf8Of(atob(mapUrl.slice(mapUrl.indexOf(',') + 1)))) : undefined;
}

function utf8Of(bytes: string): string {
  return new TextDecoder().decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
}
