// Whatever a module keeps between ticks is missing from snapshots, and shared by all simulations.
/** @import { Context, Node, Rule, Variable } from './types.ts' */
import { isFunction, memberName, unwrapped, variableOf } from './syntax.js';

const CURE = "Declare it in the game's state, or make working memory in prepare().";
const MUTATING_METHOD =
  /^(push|pop|shift|unshift|splice|sort|reverse|fill|copyWithin|set|add|delete|clear|next)$/;
const MUTATING_FUNCTION = /^(Object\.(assign|defineProperty|defineProperties)|setLength)$/;
/** Methods that hand out an item itself, rather than a copy. */
const ITEM_METHOD = /^(at|get|find|findLast|subarray|values)$/;
const CONTAINER = /^(Map|Set|\w*Array)$/;

/**
 * The function whose every call runs this node anew; undefined if it runs once, as the module loads.
 * @param {Node} node
 * @returns {Node | undefined}
 */
function ownerOf({ parent }) {
  if (!parent) return undefined;
  const isCalledAtOnce = parent.parent?.type === 'CallExpression' && parent.parent.callee === parent;
  const isInstanceField = parent.type === 'PropertyDefinition' && !parent.static;
  return (isFunction(parent) && !isCalledAtOnce) || isInstanceField ? parent : ownerOf(parent);
}

/**
 * Whether `this` here is a class or a module-level object, rather than an instance.
 * @param {Node} node
 * @returns {boolean}
 */
function isSharedThis(node) {
  const owner = ownerOf(node);
  if (owner?.type === 'ArrowFunctionExpression') return isSharedThis(owner);
  const member = owner?.parent;
  if (member?.type === 'MethodDefinition') return member.static;
  return member?.type === 'Property' && !ownerOf(member);
}

/**
 * The expression that a local variable takes its object from, through destructuring and loops.
 * @param {Variable} variable
 * @returns {Node | null | undefined}
 */
function sourceOf({ defs: [{ node, name }] }) {
  if (name.parent.type === 'AssignmentPattern') return name.parent.right;
  if (name.parent.type === 'RestElement') return undefined;
  if (node.type === 'VariableDeclarator') {
    const loop = node.parent.parent;
    return loop?.type === 'ForOfStatement' && loop.left === node.parent ? loop.right : node.init;
  }
  const callee = node.parent?.type === 'CallExpression' ? node.parent.callee : undefined;
  return callee?.type === 'MemberExpression' && memberName(callee) === 'forEach' ? callee.object : undefined;
}

/**
 * The name of the module-level object that an expression is part of, if it is.
 * @param {Context} context
 * @param {Node} expression
 * @param {Variable[]} followed
 * @returns {string | undefined}
 */
function sharedRoot(context, expression, followed = []) {
  const node = unwrapped(expression);
  /** @param {Node} inner */
  const rootOf = (inner) => sharedRoot(context, inner, followed);
  switch (node.type) {
    case 'MemberExpression':
      return rootOf(node.object);
    case 'CallExpression':
      return ITEM_METHOD.test(memberName(node.callee) ?? '') ? rootOf(node.callee) : undefined;
    case 'ConditionalExpression':
      return rootOf(node.consequent) ?? rootOf(node.alternate);
    case 'LogicalExpression':
      return rootOf(node.left) ?? rootOf(node.right);
    case 'ThisExpression':
      return isSharedThis(node) ? 'this' : undefined;
    case 'Identifier': {
      const variable = variableOf(context, node);
      if (!variable) return node.name === 'undefined' ? undefined : node.name;
      if (!ownerOf(variable.defs[0].name) || variable.scope.type === 'module') return node.name;
      const source = followed.includes(variable) ? undefined : sourceOf(variable);
      return source ? sharedRoot(context, source, [...followed, variable]) : undefined;
    }
    default:
      return undefined;
  }
}

/**
 * Whether this makes a container with nothing in it, which is of use only if something fills it.
 * @param {Node} node
 */
function isBlank(node) {
  if (node.type === 'ArrayExpression') return node.elements.length === 0;
  if (node.type !== 'NewExpression' || node.callee.type !== 'Identifier') return false;
  const [contents] = node.arguments;
  const isSize = !contents || /^(Literal|BinaryExpression)$/.test(contents.type);
  return CONTAINER.test(node.callee.name) && isSize;
}

/** @type {Rule} */
export const noModuleState = {
  create(context) {
    /** @type {Set<string>} */
    const written = new Set();
    /** @type {Map<string, Node>} */
    const blanks = new Map();
    /** @type {(node: Node, what: string) => void} */
    const report = (node, what) => context.report({ node, message: `${what} outside the state. ${CURE}` });

    /** @param {Node} object */
    function checkWrite(object) {
      const root = sharedRoot(context, object);
      if (!root) return;
      written.add(root);
      // A table that is filled as the module loads is the same for everyone.
      if (ownerOf(object)) report(object, `Changing ${root} keeps a value`);
    }

    /** @param {Node | null} target */
    function checkTarget(target) {
      const node = target && unwrapped(target);
      if (node?.type === 'MemberExpression') checkWrite(node.object);
      if (node?.type === 'ArrayPattern') node.elements.forEach(checkTarget);
      if (node?.type === 'ObjectPattern') node.properties.forEach(checkTarget);
      if (node?.type === 'Property') checkTarget(node.value);
    }

    return {
      VariableDeclaration(node) {
        if (ownerOf(node)) return;
        const outlivesLoading = context.sourceCode
          .getDeclaredVariables(node)
          .some(
            ({ scope, references }) =>
              scope.type === 'module' || references.some((use) => use.isWrite() && ownerOf(use.identifier)),
          );
        if (node.kind !== 'const' && outlivesLoading)
          report(node, `A module-level ${node.kind} keeps a value`);
        for (const { id, init } of node.declarations) {
          if (node.kind !== 'const' || id.type !== 'Identifier' || !init) continue;
          const type = id.typeAnnotation ? context.sourceCode.getText(id.typeAnnotation) : '';
          if (isBlank(init) && !/readonly/i.test(type)) blanks.set(id.name, id);
        }
      },
      PropertyDefinition(node) {
        if (node.static && !node.readonly) report(node, 'A static field that is not readonly keeps a value');
      },
      Literal(node) {
        if ('regex' in node && /[gy]/.test(node.regex.flags) && !ownerOf(node)) {
          context.report({
            node,
            message: 'This pattern remembers its last match. Move it into the function.',
          });
        }
      },
      AssignmentExpression: (node) => checkTarget(node.left),
      UpdateExpression: (node) => checkTarget(node.argument),
      UnaryExpression: (node) => node.operator === 'delete' && checkTarget(node.argument),
      CallExpression({ callee, arguments: [first] }) {
        if (first && MUTATING_FUNCTION.test(context.sourceCode.getText(callee))) checkWrite(first);
        const method = unwrapped(callee);
        if (method.type !== 'MemberExpression' || !MUTATING_METHOD.test(memberName(method) ?? '')) return;
        // In `import * as shots`, shots.add() is a function, not a method.
        const isNamespace =
          variableOf(context, method.object)?.defs[0].node.type === 'ImportNamespaceSpecifier';
        if (!isNamespace) checkWrite(method.object);
      },
      'Program:exit'() {
        for (const [name, node] of blanks)
          if (!written.has(name)) report(node, `${name} is made to keep values`);
      },
    };
  },
};
