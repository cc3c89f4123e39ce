/** @import { Context, Node, Variable } from './types.ts' */

/**
 * The text of a string literal, or of a template with nothing put in.
 * @param {Node} node
 * @returns {string | undefined}
 */
export function constantText(node) {
  if (node.type === 'Literal' && typeof node.value === 'string') return node.value;
  return node.type === 'TemplateLiteral' && node.expressions.length === 0
    ? node.quasis[0].value.raw
    : undefined;
}

/**
 * `b` for `a.b`, `a['b']` and `const { b } = a`; undefined if only the running program knows.
 * @param {Node} node
 * @returns {string | undefined}
 */
export function memberName(node) {
  if (node.type !== 'MemberExpression' && node.type !== 'Property') return undefined;
  const key = node.type === 'Property' ? node.key : node.property;
  return !node.computed && key.type === 'Identifier' ? key.name : constantText(key);
}

/**
 * Handlers that call `visit` wherever a member is read, by a dot, by brackets or by destructuring.
 * @param {(name: string, node: Node) => void} visit
 */
export function onMemberRead(visit) {
  /** @param {Node} node */
  const handler = (node) => visit(memberName(node) ?? '', node);
  return { MemberExpression: handler, 'ObjectPattern > Property': handler };
}

/**
 * The expression inside casts, `!` and `?.`.
 * @param {Node} node
 * @returns {Node}
 */
export function unwrapped(node) {
  switch (node.type) {
    case 'ChainExpression':
    case 'TSAsExpression':
    case 'TSNonNullExpression':
    case 'TSSatisfiesExpression':
      return unwrapped(node.expression);
    default:
      return node;
  }
}

/**
 * The variable that an identifier names, unless it is a global.
 * @param {Context} context
 * @param {Node} node
 * @returns {Variable | undefined}
 */
export function variableOf(context, node) {
  if (node.type !== 'Identifier') return undefined;
  /** @type {Variable['scope'] | null} */
  let scope = context.sourceCode.getScope(node);
  while (scope && !scope.set.get(node.name)?.defs.length) scope = scope.upper;
  return scope?.set.get(node.name);
}

/**
 * Every use of a global as a value. A type such as `Date` does no harm.
 * @param {Context} context
 */
export function globalUses(context) {
  return context.sourceCode.scopeManager.scopes
    .flatMap((scope) => scope.references)
    .filter(({ resolved, identifier }) => !resolved?.defs.length && !isInType(identifier))
    .map(({ identifier }) => identifier);
}

/** @param {Node} node */
function isInType({ parent }) {
  return /^TS(TypeReference|TypeQuery|QualifiedName|InterfaceHeritage|ClassImplements)$/.test(
    parent?.type ?? '',
  );
}

/**
 * What an expression stands for: itself, or the constant or function of this file that it names.
 * @param {Context} context
 * @param {Node} expression
 * @param {Node[]} followed
 * @returns {Node}
 */
export function definitionOf(context, expression, followed = []) {
  const node = unwrapped(expression);
  if (followed.includes(node)) return node;
  /** @param {Node} next */
  const follow = (next) => definitionOf(context, next, [...followed, node]);
  if (node.type === 'MemberExpression') {
    const object = follow(node.object);
    const name = memberName(node);
    const properties = name && object.type === 'ObjectExpression' ? object.properties : [];
    const property = properties.findLast((candidate) => memberName(candidate) === name);
    return property?.type === 'Property' ? follow(property.value) : node;
  }
  const definition = variableOf(context, node)?.defs[0];
  if (definition?.type === 'FunctionName') return definition.node;
  if (definition?.node.type !== 'VariableDeclarator') return node;
  const { id, init, parent } = definition.node;
  return init && id.type === 'Identifier' && 'kind' in parent && parent.kind === 'const'
    ? follow(init)
    : node;
}

/**
 * @param {Node} node
 * @returns {node is Node & { params: Node[], body: Node }}
 */
export function isFunction(node) {
  return /^(Arrow)?Function(Expression|Declaration)$/.test(node.type);
}
