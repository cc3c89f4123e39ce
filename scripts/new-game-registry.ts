// Reads the two registries, and adds a game to each.
import type { ESTree } from 'vite';
import { type Edit, edited, insertion, nameOf, nodesOf, parse } from './new-game-syntax.ts';
import { propertyOf, replacement, stringOf } from './new-game-syntax.ts';

export const RULES_REGISTRY = 'shared/src/games/index.ts';
export const CLIENT_REGISTRY = 'client/src/games/index.ts';

interface Registry {
  readonly source: string;
  readonly program: ESTree.Program;
  readonly declarator: ESTree.VariableDeclarator;
  readonly list: ESTree.ArrayExpression;
}

export function withRules(source: string, id: string, exportName: string): string {
  const registry = readRegistry(RULES_REGISTRY, source, 'games');
  return edited(source, [
    importEdit(registry, `import { ${exportName} } from './${id}/index.ts';`),
    entryEdit(registry, exportName),
  ]);
}

export function withClient(source: string, id: string, title: string, tagline: string): string {
  const registry = readRegistry(CLIENT_REGISTRY, source, 'clientGames');
  const entry = `{
    game: { id: '${id}' },
    title: ${JSON.stringify(title)},
    tagline: ${JSON.stringify(tagline)},
    download: () => import('./${id}/index.ts'),
  }`;
  return edited(source, [...typeEdits(registry), entryEdit(registry, entry)]);
}

/** The client registry's entry for a game, if it is written out there. */
export function entryOf(source: string, id: string): ESTree.ObjectExpression | undefined {
  return nodesOf(parse(CLIENT_REGISTRY, source), 'ObjectExpression').find(
    (entry) => stringOf(propertyOf(propertyOf(entry, 'game')?.value, 'id')?.value) === id,
  );
}

function readRegistry(path: string, source: string, listName: string): Registry {
  const program = parse(path, source);
  const declarator = nodesOf(program, 'VariableDeclarator').find(({ id }) => nameOf(id) === listName);
  let list = declarator?.init;
  while (list?.type === 'TSAsExpression' || list?.type === 'TSSatisfiesExpression') list = list.expression;
  if (!declarator || list?.type !== 'ArrayExpression')
    throw new Error(
      `${path} has no list \`const ${listName} = [...]\`, so the new game cannot be added to it.`,
    );
  return { source, program, declarator, list };
}

/** On a line of its own after the last import, and after any comment that ends that import's line. */
function importEdit({ source, program }: Registry, statement: string): Edit {
  const last = program.body.findLast(({ type }) => type === 'ImportDeclaration');
  if (!last) return insertion(0, `${statement}\n`);
  const comment = /^[ \t]*\/\/.*/.exec(source.slice(last.end))?.[0] ?? '';
  return insertion(last.end + comment.length, `\n${statement}`);
}

/** After the comments that follow the last entry, so that they stay with it. */
function entryEdit({ source, list }: Registry, entry: string): Edit {
  const last = list.elements.at(-1);
  const [start, end] = [last?.end ?? list.start + 1, list.end - 1];
  const tail = source.slice(start, end);
  const needsComma = last && !tail.replace(/\/\/.*|\/\*[^]*?\*\//g, '').includes(',');
  return { start, end, text: `${needsComma ? ',' : ''}${tail}${entry}` };
}

/** A list that is typed as `ClientGame[]` would not take the new entry. */
function typeEdits(registry: Registry): Edit[] {
  const { program, declarator, list } = registry;
  const names = nodesOf(program, 'Identifier');
  const isIn = (node: ESTree.Span, { start, end }: ESTree.Span): boolean =>
    node.start >= start && node.end <= end;
  const uses = nodesOf(program, 'TSTypeReference').filter(
    ({ typeName }) => nameOf(typeName) === 'ClientGame',
  );
  const onList = uses.filter((use) => isIn(use, declarator) && !isIn(use, list));
  const edits = onList.map((use) => replacement(use, 'GameEntry'));
  if (edits.length === 0 || names.some(({ name }) => name === 'GameEntry')) return edits;
  if (onList.length === uses.length)
    return names.filter(({ name }) => name === 'ClientGame').map((name) => replacement(name, 'GameEntry'));
  return [...edits, importEdit(registry, "import type { GameEntry } from '@lockstep-arena/client';")];
}
