// Adds a game to the two registries. Prettier lays each out first, so that a pattern can find the end of its list.
import { format, type Options } from 'prettier';

export const RULES_REGISTRY = 'shared/src/games/index.ts';
export const CLIENT_REGISTRY = 'client/src/games/index.ts';

/** From the file's start to the end of the line that ends its last import. */
const IMPORTS = /^[^]*^(import|\}) .*from ['"].*\n|^/m;

export async function withRules(source: string, id: string, name: string, style: Options): Promise<string> {
  const listed = await withEntry(RULES_REGISTRY, source, 'games', name, style);
  return listed.replace(IMPORTS, (imports) => `${imports}import { ${name} } from './${id}/index.ts';\n`);
}

export function withClient(source: string, id: string, tagline: string, style: Options): Promise<string> {
  const entry = `{
    game: { id: '${id}' },
    title: '${id[0].toUpperCase()}${id.slice(1).replaceAll('-', ' ')}',
    tagline: ${tagline},
    download: () => import('./${id}/index.ts'),
  }`;
  return withEntry(CLIENT_REGISTRY, source, 'clientGames', entry, style);
}

export function isListed(clientRegistry: string, id: string): boolean {
  return entryStart(id).test(clientRegistry);
}

/** The English one, as it is written, in its quotes. */
export function taglineOf(clientRegistry: string, id: string): string {
  const [, entry = ''] = clientRegistry.split(entryStart(id));
  return (
    /\btagline:\s*(?:\{[^}]*?\ben:\s*)?((['"])(\\.|[^\\])*?\2)/.exec(entry.split(/\bgame:\s*\{/)[0])?.[1] ??
    "''"
  );
}

function entryStart(id: string): RegExp {
  return new RegExp(`\\bgame:\\s*\\{\\s*id:\\s*['"]${id}['"]`);
}

async function withEntry(
  path: string,
  source: string,
  listName: string,
  entry: string,
  style: Options,
): Promise<string> {
  const layout: Options = { ...style, filepath: path, trailingComma: 'all', endOfLine: 'lf' };
  const text = await format(source, layout).catch(({ message }: Error) => {
    throw new Error(`${path} cannot be read as TypeScript in UTF-8: ${message}`);
  });
  const start = `^(?:export )?const ${listName}\\b[^=]*= \\[`;
  const onManyLines = new RegExp(`${start}\\n[^]*?^(?=\\])`, 'm');
  const onOneLine = new RegExp(`${start}.*?(?=\\]( as .*| satisfies .*)?;?( //.*)?$)`, 'm');
  if (onManyLines.test(text)) return text.replace(onManyLines, (list) => list + entry);
  if (onOneLine.test(text))
    return text.replace(onOneLine, (list) => (list.endsWith('[') ? list + entry : `${list}, ${entry}`));
  throw new Error(
    `${path} has no list \`const ${listName} = [...]\`, so the new game cannot be added to it.`,
  );
}
