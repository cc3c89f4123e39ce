// A template is parsed rather than matched, so that a table or a word that shares its name is not renamed.
import { type ESTree, parseSync, Visitor } from 'vite';

export interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

export function parse(path: string, source: string): ESTree.Program {
  const { program, errors } = parseSync(path, source);
  if (errors.length === 0) return program;
  const line = source.slice(0, errors[0].labels[0]?.start).split('\n').length;
  throw new Error(`${path}:${line} cannot be read as TypeScript in UTF-8: ${errors[0].message}`);
}

/** Every node of one type, at any depth. */
export function nodesOf<Type extends ESTree.Node['type']>(
  program: ESTree.Program,
  type: Type,
): Extract<ESTree.Node, { type: Type }>[] {
  const found: Extract<ESTree.Node, { type: Type }>[] = [];
  new Visitor({ [type]: (node: (typeof found)[number]) => found.push(node) }).visit(program);
  return found;
}

/** The property of an object literal that has this name. */
export function propertyOf(
  object: ESTree.Node | null | undefined,
  name: string,
): ESTree.ObjectProperty | undefined {
  if (object?.type !== 'ObjectExpression') return undefined;
  return object.properties.find(
    (each): each is ESTree.ObjectProperty =>
      each.type === 'Property' && (nameOf(each.key) ?? stringOf(each.key)) === name,
  );
}

export function nameOf(node: ESTree.Node): string | undefined {
  return node.type === 'Identifier' ? node.name : undefined;
}

export function stringOf(node: ESTree.Node | undefined): string | undefined {
  return node?.type === 'Literal' && typeof node.value === 'string' ? node.value : undefined;
}

export function replacement({ start, end }: ESTree.Span, text: string): Edit {
  return { start, end, text };
}

/** Of several edits that start at one place, the first counts. */
export function edited(source: string, edits: readonly Edit[]): string {
  return edits
    .filter((edit) => edits.find(({ start }) => start === edit.start) === edit)
    .sort((a, b) => b.start - a.start)
    .reduce((text, edit) => text.slice(0, edit.start) + edit.text + text.slice(edit.end), source);
}
