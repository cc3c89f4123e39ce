import { normalizePath, type Rolldown } from 'vite';

type Built = Rolldown.OutputChunk | Rolldown.OutputAsset;

/** `neededBy` is in a model's `extensionsUsed`, or ends a file's name. `source` is where the decoder's files come from. */
const DECODERS = [
  { neededBy: /_draco_mesh_compression|\.drc$/i, source: /\/DRACOLoader\.js$|\/libs\/draco\// },
  { neededBy: /_texture_basisu|\.ktx2$/i, source: /\/modules\/assets\/ktx2\.ts$|\/libs\/basis\// },
  { neededBy: /_meshopt_compression/, source: /\/meshopt_decoder\.module\.js$/ },
];
const LOOPBACK = /^(localhost|127\.0\.0\.1|\[::1\])$/;

/** The paths of the decoders' files that no model or texture among `files` calls for. */
export function unusedDecoders(built: readonly Built[], files: ReadonlyMap<string, Buffer>): string[] {
  const clues = [...files].flatMap(([path, bytes]) =>
    /\.(glb|gltf)$/i.test(path) ? bytes.toString('latin1') : path,
  );
  const unused = DECODERS.filter(({ neededBy }) => !clues.some((clue) => neededBy.test(clue)));
  const imported = built.flatMap((file) => (file.type === 'chunk' ? file.imports : []));
  return built
    .filter((file) =>
      sourcesOf(file).some((path) => unused.some(({ source }) => source.test(normalizePath(path)))),
    )
    .map(({ fileName }) => fileName)
    .filter((path) => !imported.includes(path));
}

function sourcesOf(file: Built): string[] {
  return file.type === 'asset' ? file.originalFileNames : [file.facadeModuleId ?? ''];
}

export function relayOf(typed: string): string {
  const url = URL.canParse(typed) ? new URL(typed) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.search || url.hash || url.username)
    throw new Error(`--relay is the address of your relay, as https://relay.example/, not '${typed}'.`);
  if (url.protocol === 'http:' && !LOOPBACK.test(url.hostname))
    throw new Error(
      `A portal's page is on https, so browsers would block '${typed}'. Serve the relay on https.`,
    );
  return url.href;
}
