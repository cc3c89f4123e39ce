// Engines sort alike only if swapping a comparator's arguments flips its sign. To check that, this runs the
// comparator on made-up pairs of items, in which each thing that it reads of an item is 0 or 1.
/** @import { Context, Node } from './types.ts' */
import { definitionOf, isFunction, memberName, unwrapped } from './syntax.js';

/**
 * `items` has a bit for each of the two items that an expression reads. `text` has @ in their place.
 * @typedef {{ items: number, text: string, value?: () => number }} Term
 * @typedef {Map<string, Term>} Names
 */

const BOTH = 3;
const MAX_READINGS = 5;
const MAX_CALL_DEPTH = 8;

/** @type {Record<string, (a: number, b: number) => number | boolean>} */
const OPERATORS = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '<': (a, b) => a < b,
  '>': (a, b) => a > b,
  '<=': (a, b) => a <= b,
  '>=': (a, b) => a >= b,
  '===': (a, b) => a === b,
  '!==': (a, b) => a !== b,
};
/** @type {Record<string, (a: number) => number>} */
const UNARY = { '-': (a) => -a, '+': Number, '!': (a) => Number(!a) };
const FUNCTIONS = new Map([
  ['Number', Number],
  ['Math.sign', Math.sign],
  ['Math.abs', Math.abs],
]);

/** Thrown at code that a trial cannot follow. The comparator then gets the benefit of the doubt. */
class Unknown extends Error {}

class Trial {
  /** Two bits for each reading: its value in one item, and in the other. */
  pair = 0;
  isSwapped = false;
  depth = 0;
  /** Each reading, such as `@.score`, and the items that it was taken from. @type {Map<string, number>} */
  readings = new Map();
  /** Strings and outside values, which stand for 1, 2, 3… @type {string[]} */
  constants = [];

  /** @param {Context} context */
  constructor(context) {
    this.context = context;
  }

  /** @type {(callee: Node, terms: Term[], outer?: Names) => number} */
  call(callee, terms, outer) {
    if (!isFunction(callee) || ++this.depth > MAX_CALL_DEPTH) throw new Unknown();
    const names = new Map(outer);
    callee.params.forEach((param, index) => this.bind(param, terms[index], names));
    const { body } = callee;
    const result = body.type === 'BlockStatement' ? this.run(body, names) : this.outcome(body, names);
    this.depth--;
    return result ?? 0;
  }

  /** @type {(pattern: Node | null, term: Term | undefined, names: Names) => void} */
  bind(pattern, term, names) {
    if (!pattern) return;
    if (!term) throw new Unknown();
    /** @param {unknown} key */
    const part = (key) => ({ items: term.items, text: `${term.text}.${key}` });
    if (pattern.type === 'Identifier') names.set(pattern.name, term);
    else if (pattern.type === 'ArrayPattern')
      pattern.elements.forEach((item, index) => this.bind(item, part(index), names));
    else if (pattern.type === 'ObjectPattern')
      pattern.properties.forEach((item) => this.bind(item, term, names));
    else if (pattern.type === 'Property') this.bind(pattern.value, part(memberName(pattern)), names);
    else throw new Unknown();
  }

  /** What a statement returns, if it does. @type {(node: Node | null, names: Names) => number | undefined} */
  run(node, names) {
    if (!node) return undefined;
    if (node.type === 'ReturnStatement') return node.argument ? this.outcome(node.argument, names) : 0;
    if (node.type === 'IfStatement')
      return this.run(this.value(node.test, names) ? node.consequent : node.alternate, names);
    if (node.type === 'VariableDeclaration') {
      for (const { id, init } of node.declarations) {
        const isList = id.type === 'ArrayPattern' && init?.type === 'ArrayExpression';
        const [targets, values] = isList ? [id.elements, init.elements] : [[id], [init]];
        const terms = values.map((value) => (value ? this.term(value, new Map(names)) : undefined));
        targets.forEach((target, index) => this.bind(target, terms[index], names));
      }
      return undefined;
    }
    if (node.type !== 'BlockStatement') throw new Unknown();
    const inner = new Map(names);
    for (const statement of node.body) {
      const result = this.run(statement, inner);
      if (result !== undefined) return result;
    }
    return undefined;
  }

  /** @type {(node: Node, names: Names) => Term} */
  term(node, names) {
    let items = 0;
    const words = this.context.sourceCode.getTokens(node).map(({ value }, index, tokens) => {
      const named = tokens[index - 1]?.value.endsWith('.') ? undefined : names.get(value);
      items |= named?.items ?? 0;
      return named?.text ?? value.replace(/^!$/, index > 0 ? '' : '!');
    });
    return {
      items,
      text: words
        .join('')
        .replace(/(\?\.)?\[(\d+)\]/g, '.$2')
        .replaceAll('?.', '.'),
      value: () => this.value(node, names),
    };
  }

  /** A value that may be the result, where an outside constant's sign matters. @type {Trial['value']} */
  outcome(node, names) {
    const literal = definitionOf(this.context, node.type === 'UnaryExpression' ? node.argument : node);
    if (this.term(node, names).items === 0 && !/^(Literal|UnaryExpression|Conditional)/.test(literal.type))
      throw new Unknown();
    return this.value(node, names);
  }

  /** @type {(expression: Node, names: Names) => number} */
  value(expression, names) {
    const node = unwrapped(expression);
    /** @param {Node} inner */
    const valueOf = (inner) => this.value(inner, names);
    if (node.type === 'Literal' && /number|boolean/.test(typeof node.value)) return Number(node.value);
    if (node.type === 'UnaryExpression' && UNARY[node.operator])
      return UNARY[node.operator](valueOf(node.argument));
    if (node.type === 'BinaryExpression' && OPERATORS[node.operator]) {
      return Number(OPERATORS[node.operator](valueOf(node.left), valueOf(node.right)));
    }
    if (node.type === 'LogicalExpression' && node.operator === '||')
      return valueOf(node.left) || valueOf(node.right);
    if (node.type === 'LogicalExpression' && node.operator === '&&')
      return valueOf(node.left) && valueOf(node.right);
    if (node.type === 'ConditionalExpression')
      return this.outcome(valueOf(node.test) ? node.consequent : node.alternate, names);
    const named = node.type === 'Identifier' ? names.get(node.name) : undefined;
    if (named) return named.value ? named.value() : this.read(named);

    const term = this.term(node, names);
    if (node.type === 'CallExpression') {
      const known = FUNCTIONS.get(this.context.sourceCode.getText(node.callee));
      if (known && node.arguments[0]) return known(valueOf(node.arguments[0]));
      const terms = node.arguments.map((argument) => this.term(argument, names));
      if (term.items === BOTH) return this.call(definitionOf(this.context, node.callee), terms, names);
    }
    const constant = definitionOf(this.context, node);
    return constant !== node && /^(Literal|Unary)/.test(constant.type) ? valueOf(constant) : this.read(term);
  }

  /** @param {Term} term */
  read({ items, text }) {
    if (items === BOTH) throw new Unknown();
    if (items === 0) return this.constants.indexOf(text) + 1 || this.constants.push(text);
    this.readings.set(text, (this.readings.get(text) ?? 0) | items);
    const bit = 2 * [...this.readings.keys()].indexOf(text) + Number((items === 1) === this.isSwapped);
    return (this.pair >> bit) & 1;
  }
}

/**
 * `tie` if a comparator tells equal items apart, and `swap` if it contradicts itself about unequal ones.
 * @param {Context} context
 * @param {Node} comparator
 * @returns {'tie' | 'swap' | undefined}
 */
export function contradictionIn(context, comparator) {
  const trial = new Trial(context);
  /** @param {boolean} isSwapped */
  const sign = (isSwapped) => {
    trial.isSwapped = isSwapped;
    return Math.sign(
      trial.call(
        comparator,
        [1, 2].map((items) => ({ items, text: '@' })),
      ),
    );
  };
  const failures = [];
  try {
    for (; trial.pair < 4 ** Math.min(trial.readings.size, MAX_READINGS); trial.pair++) {
      if (sign(false) + sign(true) !== 0) failures.push(trial.pair);
    }
  } catch (error) {
    if (error instanceof Unknown) return undefined;
    throw error;
  }
  // gap(a, goal) and gap(goal, b) may be one reading, spelled two ways.
  const calls = [...trial.readings].filter(([text]) => text.includes('(')).map(([, items]) => items);
  if (failures.length === 0 || (calls.includes(1) && calls.includes(2))) return undefined;
  return failures[0] === 0 ? 'tie' : 'swap';
}
