/** @import { Context, Node, Rule } from './types.ts' */
import { contradictionIn } from './comparator.js';
import { definitionOf, isFunction, memberName, onMemberRead, unwrapped } from './syntax.js';

const COMPARATOR = '(a, b) => a.score - b.score || a.id - b.id';
const MEND = `Subtract: ${COMPARATOR}. For text, write a < b ? -1 : a > b ? 1 : 0.`;
const CONTRADICTIONS = {
  tie: 'This comparator does not return 0 for a tie',
  swap: 'This comparator does not always change sign when a and b are swapped',
};

/**
 * The function that a sort is given, also by name or from a maker in this file: `sort(by('score'))`.
 * @param {Context} context
 * @param {Node} argument
 */
function comparatorOf(context, argument) {
  const node = definitionOf(context, argument);
  const maker = node.type === 'CallExpression' && definitionOf(context, node.callee);
  if (!maker || !isFunction(maker)) return node;
  const last = maker.body.type === 'BlockStatement' ? maker.body.body.at(-1) : maker.body;
  const made = last?.type === 'ReturnStatement' ? last.argument : last;
  return made && isFunction(made) ? made : node;
}

/** @type {Rule} */
export const noUnstableOrder = {
  create(context) {
    /** @type {(argument: Node | undefined) => string | undefined} */
    const faultOf = (argument) => {
      const comparator = argument && comparatorOf(context, argument);
      const words = comparator ? context.sourceCode.getTokens(comparator).map(({ value }) => value) : [];
      if (!comparator || words.join() === 'undefined')
        return `Without a comparator, arrays sort as text. Pass one: ${COMPARATOR}.`;
      if (words.includes('random')) {
        return 'Each engine calls a comparator in its own order. To shuffle, swap items using tick.random.between().';
      }
      const contradiction = contradictionIn(context, comparator);
      return contradiction && `${CONTRADICTIONS[contradiction]}, so engines sort differently. ${MEND}`;
    };
    return {
      ForInStatement: (node) =>
        context.report({
          node,
          message: 'for…in also visits inherited keys, in no fixed order. Use for…of on a table or an array.',
        }),
      ...onMemberRead((name, node) => {
        if (name !== 'sort' && name !== 'toSorted') return;
        const { parent } = node;
        const isCalled = parent?.type === 'CallExpression' && unwrapped(parent.callee) === node;
        const isBorrowed = parent && ['call', 'apply', 'bind'].includes(memberName(parent) ?? '');
        if (!isCalled && !isBorrowed) return;
        const message = faultOf(isCalled ? parent.arguments[0] : undefined);
        if (message) context.report({ node, message });
      }),
    };
  },
};
