// Rules that keep the machine out: its clock, its scheduler, its language and whatever else it offers.
/** @import { Node, Rule } from './types.ts' */
import { globalUses, onMemberRead } from './syntax.js';

/** A list of what is allowed also covers globals that browsers have yet to add. Other rules judge Math and floats. */
const HARMLESS_GLOBAL = new RegExp(
  `^(${[
    'undefined|NaN|Infinity|arguments|isNaN|isFinite|parseInt|parseFloat',
    'Array|BigInt|Boolean|JSON|Map|Math|Number|Object|RegExp|Set|String|Symbol',
    '(Range|Type)?Error|ArrayBuffer|DataView|(Big)?(Int|Uint|Float)\\d+(Clamped)?Array',
  ].join('|')})$`,
);

/** @type {[RegExp, string][]} */
const GLOBAL_CURES = [
  [/^(Date|performance|Temporal)$/, 'reads a clock. Use tick.number, or count ticks in the state.'],
  [
    /^((set|clear)(Timeout|Interval|Immediate)|request\w+(Frame|Callback)|queueMicrotask|Promise)$/,
    'runs code outside a tick. Keep a countdown of ticks in the state.',
  ],
  [/^console$/, 'is for while you work: it prints on every tick, for every player and the relay. Remove it.'],
  [/^crypto$/, 'differs for each player. Use tick.random.'],
  [/^Intl$/, "depends on the player's language. Format text in the view."],
  [/^(Weak(Ref|Map|Set)|FinalizationRegistry)$/, 'keeps state by object. Declare a field on the row.'],
  [/^(globalThis|window|self|global)$/, 'hides what it reaches. Name the global itself, or declare state.'],
];
const OTHER_GLOBAL = 'is not the same for every player. Use settings for input and tick.emit() for effects.';

/** @type {Rule} */
export const noHostGlobal = {
  create(context) {
    return {
      Program() {
        for (const node of globalUses(context).filter(({ name }) => !HARMLESS_GLOBAL.test(name))) {
          const cure = GLOBAL_CURES.find(([pattern]) => pattern.test(node.name))?.[1] ?? OTHER_GLOBAL;
          context.report({ node, message: `${node.name} ${cure}` });
        }
      },
      MetaProperty(node) {
        if (node.meta.name === 'import') context.report({ node, message: `import.meta ${OTHER_GLOBAL}` });
      },
    };
  },
};

/** @type {Rule} */
export const noAsync = {
  create(context) {
    /** @param {Node} node */
    const report = (node) =>
      context.report({ node, message: 'A tick cannot wait. Keep a countdown of ticks in the state.' });
    return {
      ':function[async=true]': report,
      AwaitExpression: report,
      'ForOfStatement[await=true]': report,
      ImportExpression: (node) =>
        context.report({ node, message: 'import() finishes at no fixed tick. Use a static import.' }),
    };
  },
};

/** @type {Rule} */
export const noLocale = {
  create: (context) =>
    onMemberRead((name, node) => {
      if (!/^(toLocale\w+|localeCompare)$/.test(name)) return;
      const cure = name === 'localeCompare' ? 'Compare with < and >.' : 'Format text in the view.';
      context.report({ node, message: `${name} depends on the player's language. ${cure}` });
    }),
};
