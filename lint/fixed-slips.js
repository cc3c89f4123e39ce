// These slips cause no desync: every player gets the same number, 65,536 times too large or too small.
/** @import { Node, Rule } from './types.ts' */
import { definitionOf, isFunction, memberName, variableOf } from './syntax.js';
import { Units } from './units.js';

const COMPARISON = /^([<>]=?|[=!]==)$/;
/** No fixed value has this many whole units, so such a number is meant as 65,536ths. */
const FIXED_LIMIT = 32768;

/** @type {Rule} */
export const noFixedSlip = {
  create(context) {
    const units = new Units(context);
    /** @param {Node} node */
    const text = (node) => context.sourceCode.getText(node);

    /**
     * Whether a product is kept at its larger scale on purpose: `dx * dx + dz * dz < reach * reach`.
     * @type {(node: Node, isSquare: boolean) => boolean}
     */
    function isMeant(node, isSquare) {
      const { parent } = node;
      if (parent?.type === 'BinaryExpression') {
        const other = parent.left === node ? parent.right : parent.left;
        if (COMPARISON.test(parent.operator)) return !units.isFixed(other);
        return /^[-+*]$/.test(parent.operator) && !units.isFixed(other) && isMeant(parent, isSquare);
      }
      if (parent?.type === 'CallExpression') {
        const name = units.kitName(parent.callee);
        return (
          /^(quotient|Math\.sign)$/.test(name) || (name.startsWith('Math.') && isMeant(parent, isSquare))
        );
      }
      if (parent?.type === 'VariableDeclarator' && !units.isTypedFixed(parent.id)) {
        const uses = variableOf(context, parent.id)?.references.filter((use) => use.isRead()) ?? [];
        return uses.length === 0
          ? isSquare
          : uses.every(
              (use) => use.identifier.range[0] > parent.range[1] && isMeant(use.identifier, isSquare),
            );
      }
      // A squared distance is often kept, or returned, to be compared elsewhere.
      if (parent?.type === 'AssignmentExpression')
        return isSquare && !units.isFixed(parent.left) && parent.left.type === 'Identifier';
      if (parent?.type !== 'ReturnStatement' && parent?.type !== 'ArrowFunctionExpression') return false;
      const owner = /** @type {Node[]} */ (context.sourceCode.getAncestors(node)).findLast(isFunction);
      return isSquare && !!owner && !units.isTypedFixed(owner);
    }

    /** @param {Node & { left: Node, right: Node, operator: string }} node */
    function checkOperator(node) {
      const { left, right, operator } = node;
      if (/^\*=?$/.test(operator) && units.isFixed(left) && units.isFixed(right)) {
        const isSquare = text(left) === text(right) && left.type !== 'CallExpression';
        if (operator === '*' && isMeant(node, isSquare)) return;
        const mend = `${operator === '*' ? '' : `${text(left)} = `}mul(${text(left)}, ${text(right)})`;
        context.report({
          node,
          message: `${operator} on two fixed values is 65,536 times too large. Write ${mend}.`,
        });
      } else if (COMPARISON.test(operator) || /^[-+]?=?$/.test(operator)) {
        // ONE - 1 is the usual way to say "just under one".
        if (units.isSurelyFixed(left) && units.kitName(left) !== 'ONE') checkBare(right);
        if (units.isSurelyFixed(right) && node.type === 'BinaryExpression') checkBare(left);
      }
    }

    /** The number, unless it is zero, or written as only a count of 65,536ths would be. @param {Node} node */
    function bareNumber(node) {
      const value = units.literal(node) ?? 0;
      const isRaw =
        text(definitionOf(context, node)).includes('0x') ||
        Math.abs(value) >= FIXED_LIMIT ||
        units.isFixed(node);
      return isRaw || !Number.isInteger(value) ? 0 : value;
    }

    /** @type {(node: Node | undefined, mend?: (value: number) => string) => void} */
    function checkBare(node, mend = (/** @type {number} */ value) => `fx(${value})`) {
      const value = node && bareNumber(node);
      if (value)
        context.report({
          node,
          message: `As a fixed value, ${value} means ${value}/65,536. Write ${mend(value)}.`,
        });
    }

    /** @type {(fields: Node | undefined, record: Node | null | undefined) => void} */
    function checkRecord(fields, record) {
      for (const [name, value] of units.entries(record ?? undefined))
        if (units.isFixedField(fields, name)) checkBare(value);
    }

    /** @param {Node & { type: 'CallExpression' }} node */
    function checkCall(node) {
      const { callee } = node;
      const [first, second] = node.arguments;
      if (!first) return;
      const name = units.kitName(callee);
      if (/^(fx|setting\.(fixed|seconds|speed|acceleration))$/.test(name)) {
        for (const argument of node.arguments.filter(units.isSurelyFixed)) {
          context.report({
            node: argument,
            message: `This is a fixed value already, and ${name}() would scale it again. It takes a plain 3 or '1.5'.`,
          });
        }
      } else if (name === 'setting.list' && second) {
        const records = definitionOf(context, second);
        if (records.type === 'ArrayExpression')
          for (const record of records.elements) checkRecord(first, record);
      } else if ((name === 'mul' || name === 'div') && units.isSurelyFixed(first)) {
        checkBare(second, (value) =>
          name === 'mul' ? `${text(first)} * ${value}` : `quotient(${text(first)}, ${value})`,
        );
      } else if (
        (name === 'sin' || name === 'cos') &&
        bareNumber(first) &&
        Math.abs(bareNumber(first)) <= 360
      ) {
        context.report({
          node,
          message: `An angle counts 65,536ths of a turn. Write ${name}(degrees(${text(first)})).`,
        });
      } else if (name === 'clamp' && units.isSurelyFixed(first)) {
        for (const limit of node.arguments.slice(1)) checkBare(limit);
      } else if (callee.type === 'MemberExpression') {
        if (memberName(callee) === 'add') checkRecord(units.fieldsNamed(callee.object), first);
        if (text(callee) === 'Object.assign') checkRecord(units.fieldsOf(first), second);
        if (text(callee).endsWith('random.chance'))
          checkBare(first, () => "a share of one, such as fx('0.25')");
      }
    }

    // The checks wait for the end of the file, as a declaration may come after the code that uses it.
    /** @type {(() => void)[]} */
    const checks = [];
    return {
      'ObjectExpression > Property': (/** @type {Node} */ node) =>
        node.type === 'Property' && units.declare(memberName(node) ?? '', node.value),
      VariableDeclarator({ id, init }) {
        if (id.type === 'Identifier' && init) units.declare(id.name, init);
      },
      BinaryExpression: (node) => checks.push(() => checkOperator(node)),
      AssignmentExpression: (node) => checks.push(() => checkOperator(node)),
      CallExpression: (node) => checks.push(() => checkCall(node)),
      'Program:exit': () => checks.forEach((check) => check()),
    };
  },
};
