/** @import { Node, Rule } from './types.ts' */
import { memberName, onMemberRead, unwrapped } from './syntax.js';

const COMPARATOR = '(a, b) => a.score - b.score || a.id - b.id';

/** @type {Rule} */
export const noUnstableOrder = {
  create(context) {
    /** @type {(comparator: Node | undefined) => string | undefined} */
    const faultOf = (comparator) => {
      const text = comparator ? context.sourceCode.getText(comparator) : 'undefined';
      if (text === 'undefined') return `Without a comparator, arrays sort as text. Pass one: ${COMPARATOR}.`;
      if (!/\brandom\b/.test(text)) return undefined;
      return 'Each engine calls a comparator in its own order. To shuffle, swap items using tick.random.between().';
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
