/** @import { Node, Rule } from './types.ts' */
import { globalUses, memberName, onMemberRead } from './syntax.js';

const MAKE_FIXED = "Make a fixed value with fx('1.5').";
const FLOAT_SOURCES = new Map([
  ['toFloat', 'It is for views. In rules, keep the fixed value and use mul() and div().'],
  ['parseFloat', MAKE_FIXED],
  ['EPSILON', 'Fixed values are exact: compare them with ===.'],
  ['MIN_VALUE', 'The smallest fixed step is 1.'],
  ['Float16Array', 'Use Int32Array.'],
  ['Float32Array', 'Use Int32Array.'],
  ['Float64Array', 'Use Int32Array.'],
]);

/** @type {Rule} */
export const noFloat = {
  create(context) {
    /** @type {(name: string, node: Node) => void} */
    const checkName = (name, node) => {
      const cure = FLOAT_SOURCES.get(name);
      if (cure) context.report({ node, message: `${name} brings floats into the rules. ${cure}` });
    };
    return {
      ...onMemberRead(checkName),
      Program: () => globalUses(context).forEach((node) => checkName(node.name, node)),
      ImportSpecifier(node) {
        // The kit's own error messages show fixed values as decimals.
        const isInKit = /[\\/]src[\\/](math|state)[\\/][^\\/]+$/.test(context.filename);
        if (node.imported.type === 'Identifier' && !isInKit) checkName(node.imported.name, node);
      },
      Literal(node) {
        // `2.0` is whole, but whoever writes it means fx(2).
        if (typeof node.value !== 'number' || (Number.isInteger(node.value) && !node.raw?.includes('.')))
          return;
        const decimal = node.value.toLocaleString('en', { useGrouping: false, maximumFractionDigits: 20 });
        const isFactor = 'operator' in node.parent && ['*', '*='].includes(node.parent.operator);
        const cure = isFactor ? `mul(value, fx('${decimal}'))` : `fx('${decimal}')`;
        context.report({ node, message: `${node.raw} is a float. Write ${cure}.` });
      },
    };
  },
};

const DIVIDE = 'Use div() on fixed values, or quotient() to divide by a whole number.';
const MULTIPLY = 'Multiply instead: mul(x, x) on fixed values, x * x or 1 << n on whole numbers.';

/** @type {Rule} */
export const noInexactOperator = {
  create(context) {
    /** @param {Node & { operator: string }} node */
    const check = (node) => {
      const { operator } = node;
      if (operator.startsWith('/'))
        context.report({ node, message: `${operator} makes fractions. ${DIVIDE}` });
      if (operator.startsWith('**')) {
        context.report({ node, message: `${operator} differs between engines. ${MULTIPLY}` });
      }
    };
    return { BinaryExpression: check, AssignmentExpression: check };
  },
};

const EXACT_MATH = ['abs', 'ceil', 'clz32', 'floor', 'imul', 'max', 'min', 'round', 'sign', 'trunc'];
const MATH_CURES = new Map([
  ['random', 'Use tick.random.'],
  ['sin', "Use the kit's sin()."],
  ['cos', "Use the kit's cos()."],
  ['tan', 'Use div(sin(angle), cos(angle)).'],
  ['atan', 'Use angleOf().'],
  ['atan2', 'Use angleOf().'],
  ['sqrt', "Use the kit's sqrt() or length()."],
  ['hypot', 'Use length().'],
  ['pow', MULTIPLY],
  ['PI', 'Use HALF_TURN or degrees().'],
]);

/** @type {Rule} */
export const noInexactMath = {
  create(context) {
    /** @type {(node: Node, name: string | undefined) => void} */
    const check = (node, name) => {
      if (name === undefined) {
        const message = `The lint cannot tell which part of Math this reaches. Name one of Math.${EXACT_MATH.join(', ')}.`;
        context.report({ node, message });
      } else if (!EXACT_MATH.includes(name)) {
        const cure = MATH_CURES.get(name) ?? 'Use mul(), div() and sqrt(), or a table of integers.';
        context.report({ node, message: `Math.${name} is not exact integer math. ${cure}` });
      }
    };
    return {
      Program() {
        for (const math of globalUses(context).filter(({ name }) => name === 'Math')) {
          const { parent } = math;
          if (parent.type === 'VariableDeclarator' && parent.id.type === 'ObjectPattern') {
            for (const property of parent.id.properties) check(property, memberName(property));
          } else {
            check(math, parent.type === 'MemberExpression' ? memberName(parent) : undefined);
          }
        }
      },
    };
  },
};
