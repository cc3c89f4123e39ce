// Finds the games that can be copied, and copies one under another name.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { ESTree } from 'vite';
import {
  type Edit,
  edited,
  nameOf,
  nodesOf,
  parse,
  propertyOf,
  replacement,
  stringOf,
} from './new-game-syntax.ts';

export const RULES_FOLDER = 'shared/src/games';
export const CLIENT_FOLDER = 'client/src/games';
const SCRIPT = /\.[jt]sx?$/;
/** Replays, frozen rules and the card's picture are of the game that they were taken from. */
const NOT_COPIED = /^(golden\/|frozen\/|card\.(webp|jpg|png)$)/;

/** By path from the project's root. Scripts and styles are text, and all else is bytes. */
export type Files = Map<string, string | Uint8Array>;

export interface Template {
  readonly id: string;
  readonly files: Files;
  /** The constants that hold what `defineGame` or `lobby.game` returns, and `defineClient`. */
  readonly rulesName: string;
  readonly clientName: string | undefined;
}

export function readText(root: string, path: string): string {
  return readFileSync(join(root, path), 'utf8').replace(/^\uFEFF/, '');
}

/** A game has a folder on both sides. So may shared helpers, but they define no game. */
export function templateIds(root: string): string[] {
  return readdirSync(join(root, RULES_FOLDER))
    .filter((id) =>
      [RULES_FOLDER, CLIENT_FOLDER].every((side) => existsSync(join(root, side, id, 'index.ts'))),
    )
    .filter((id) =>
      pathsIn(root, `${RULES_FOLDER}/${id}`).some(
        (path) => isGameCode(path) && /\bdefineGame\b|\.game\(\s*\{/.test(readText(root, path)),
      ),
    )
    .sort();
}

export function readTemplate(root: string, id: string): Template {
  const paths = [RULES_FOLDER, CLIENT_FOLDER].flatMap((side) => pathsIn(root, `${side}/${id}`));
  const isText = (path: string): boolean => SCRIPT.test(path) || path.endsWith('.css');
  const files: Files = new Map(
    paths.map((path) => [path, isText(path) ? readText(root, path) : readFileSync(join(root, path))]),
  );
  // A game may define others for its tests, so index.ts comes first.
  const programs = paths
    .filter(isGameCode)
    .sort((a, b) => Number(b.endsWith(`/${id}/index.ts`)) - Number(a.endsWith(`/${id}/index.ts`)))
    .map((path) => parse(path, String(files.get(path))));
  const definitionBy = (...makers: string[]): ESTree.VariableDeclarator | undefined =>
    programs
      .flatMap((program) => nodesOf(program, 'VariableDeclarator'))
      .find(({ init }) => isCallOf(makers, init));
  const [rules, client] = [definitionBy('defineGame', '.game'), definitionBy('defineClient')];
  const rulesName = rules && nameOf(rules.id);
  if (!rulesName || !programs.some((program) => idsIn(program, id).length > 0)) {
    throw new Error(
      `'${id}' cannot be copied: ${RULES_FOLDER}/${id} has no \`const … = defineGame({ id: '${id}', … })\`, nor a \`lobby.game\`.`,
    );
  }
  return { id, files: untranslated(files), rulesName, clientName: client && nameOf(client.id) };
}

/** A new game starts in English alone. With translations, each new word would be a type error until it had them too. */
function untranslated(files: Files): Files {
  const left = new Map(files);
  for (const [path, source] of files) {
    if (typeof source !== 'string' || !SCRIPT.test(path) || !source.includes('defineWords(')) continue;
    const program = parse(path, source);
    const cuts = nodesOf(program, 'CallExpression')
      .filter((call) => isCallOf(['defineWords'], call))
      .map(({ arguments: all }) => ({ start: all[0].end, end: all[all.length - 1].end, text: '' }));
    left.set(path, edited(source, cuts));
    for (const { start, source: file } of nodesOf(program, 'ImportExpression'))
      if (cuts.some((cut) => cut.start < start && start < cut.end))
        left.delete(posix.join(path, '..', stringOf(file) ?? ''));
  }
  return left;
}

/** Only the id, the two exports and paths are renamed: a table or a file may share the template's name. */
export function copyOf(template: Template, id: string, rulesName: string, clientName: string): Files {
  const newNames = new Map([
    [template.rulesName, rulesName],
    [template.clientName, clientName],
  ]);
  const moved = (text: string): string => text.replaceAll(`/games/${template.id}/`, `/games/${id}/`);
  const renamed = (path: string, source: string): string => {
    const isMentioned = [template.id, ...newNames.keys()].some((name) => name && source.includes(name));
    if (!SCRIPT.test(path) || !isMentioned) return source;
    const program = parse(path, source);
    return edited(source, [
      ...idsIn(program, template.id).map((literal) => replacement(literal, `'${id}'`)),
      ...renamings(program, newNames),
    ]);
  };
  return new Map(
    [...template.files].map(([path, content]) => [
      moved(path),
      typeof content === 'string' ? moved(renamed(path, content)) : content,
    ]),
  );
}

function pathsIn(root: string, folder: string): string[] {
  return readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
    .map((file) => file.replaceAll('\\', '/'))
    .filter((file) => !NOT_COPIED.test(file) && statSync(join(root, folder, file)).isFile())
    .map((file) => `${folder}/${file}`);
}

function isGameCode(path: string): boolean {
  return SCRIPT.test(path) && !/\.test(-d)?\.\w+$/.test(path);
}

/** A name that starts with a dot is a method's. */
function isCallOf(names: readonly string[], node: ESTree.Node | null | undefined): boolean {
  if (node?.type !== 'CallExpression') return false;
  const { callee } = node;
  return names.includes(
    callee.type === 'MemberExpression' ? `.${nameOf(callee.property)}` : String(nameOf(callee)),
  );
}

function idsIn(program: ESTree.Program, id: string): ESTree.Span[] {
  return nodesOf(program, 'ObjectExpression')
    .flatMap((object) => propertyOf(object, 'id')?.value ?? [])
    .filter((value) => stringOf(value) === id);
}

function renamings(program: ESTree.Program, newNames: ReadonlyMap<string | undefined, string>): Edit[] {
  const keys = [
    ...nodesOf(program, 'MemberExpression').flatMap(({ computed, property }) => (computed ? [] : property)),
    ...(['Property', 'PropertyDefinition', 'MethodDefinition', 'TSPropertySignature'] as const)
      .flatMap((type) => nodesOf(program, type))
      .flatMap(({ computed, key }) => (computed ? [] : key)),
  ].map(({ start }) => start);
  const shorthands = nodesOf(program, 'Property').flatMap(({ shorthand, start }) => (shorthand ? start : []));
  return nodesOf(program, 'Identifier').flatMap(({ name, start }) => {
    const newName = newNames.get(name);
    const isShorthand = shorthands.includes(start);
    if (!newName || (keys.includes(start) && !isShorthand)) return [];
    return { start, end: start + name.length, text: isShorthand ? `${name}: ${newName}` : newName };
  });
}
