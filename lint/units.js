// What one file shows of which numbers are fixed values. To TypeScript, they are all just numbers.
/** @import { Context, Node } from './types.ts' */
import { ENTRY_POINTS, fromRoot, importedPath } from './project.js';
import { constantText, definitionOf, isFunction, memberName, unwrapped, variableOf } from './syntax.js';

const FIXED_RESULT = /^(fx|sqrt|sin|cos|distance|dot)$/;
const FIXED_FIELD = /^(fixed|setting\.(fixed|speed|acceleration))$/;
/** Their result is in the units of their arguments. */
const SAME_UNITS = /^(Math\.(abs|min|max)|clamp|approach|length)$/;
const GIVES_ROW = /^(add|at|get|find|findLast)$/;
const VISITS_ROWS = /^(forEach|map|flatMap|filter|find|findLast|some|every)$/;

export class Units {
  /** The fields of each table and list that the file declares, and of `state` and `settings`. @type {Map<string, Node>} */
  declared = new Map();
  /** Guards against a constant that is defined by itself. @type {Set<Node>} */
  open = new Set();
  needsProof = false;

  /** @param {Context} context */
  constructor(context) {
    this.context = context;
  }

  /**
   * The name of one of the kit's exports, however it was imported: `fx`, `setting.list`. Also `Math.abs`.
   * @type {(expression: Node) => string}
   */
  kitName(expression) {
    const node = unwrapped(expression);
    if (node.type === 'MemberExpression') {
      const owner = this.kitName(node.object);
      return owner && `${owner}.${memberName(node)}`.replace('*.', '');
    }
    if (node.type !== 'Identifier') return '';
    const definition = variableOf(this.context, node)?.defs[0].node;
    if (!definition) return node.name === 'Math' ? node.name : '';
    if (definition.parent?.type !== 'ImportDeclaration') return '';
    const path = importedPath(fromRoot(this.context.filename), definition.parent.source.value);
    if (![...ENTRY_POINTS.values()].includes(path)) return '';
    return definition.type === 'ImportSpecifier' ? this.context.sourceCode.getText(definition.imported) : '*';
  }

  /** Notes `name: value` or `const name = value`, if it declares fields. @type {(name: string, value: Node) => void} */
  declare(name, value) {
    const node = this.withoutWrappers(value);
    const [maker, args] =
      node.type === 'CallExpression' ? [this.kitName(node.callee), node.arguments] : ['', []];
    const fields = maker === 'table' ? args[1] : maker === 'setting.list' && args[0];
    if (fields) this.declared.set(name, fields);
    else if (/^(state|settings)$/.test(name) && node.type === 'ObjectExpression')
      this.declared.set(name, node);
  }

  /** @type {(expression: Node) => Node} */
  withoutWrappers(expression) {
    const node = definitionOf(this.context, expression);
    const isWrapper =
      node.type === 'CallExpression' && /^(choosable|addedLater)$/.test(this.kitName(node.callee));
    return isWrapper && node.arguments[0] ? this.withoutWrappers(node.arguments[0]) : node;
  }

  /** An object literal's values by name, spreads included. @type {(object: Node | undefined) => Map<string, Node>} */
  entries(object) {
    const node = object && definitionOf(this.context, object);
    if (node?.type !== 'ObjectExpression') return new Map();
    return new Map(
      node.properties.flatMap((part) =>
        part.type === 'Property' ? [[memberName(part) ?? '', part.value]] : [...this.entries(part.argument)],
      ),
    );
  }

  /** @type {(fields: Node | undefined, name: string | undefined) => boolean} */
  isFixedField(fields, name) {
    const field = this.entries(fields).get(name ?? '');
    const node = field && this.withoutWrappers(field);
    return !!node && FIXED_FIELD.test(this.kitName(node.type === 'CallExpression' ? node.callee : node));
  }

  /** The fields of `state.units`, `units` or `tick.settings`. @type {(expression: Node) => Node | undefined} */
  fieldsNamed(expression) {
    const node = definitionOf(this.context, expression);
    return this.declared.get((node.type === 'Identifier' ? node.name : memberName(node)) ?? '');
  }

  /** The fields of a row, of the state or of the settings. @type {(expression: Node) => Node | undefined} */
  fieldsOf(expression) {
    const node = definitionOf(this.context, expression);
    /** @type {(call: Node | null, methods: RegExp) => Node | undefined} */
    const rowsOf = (call, methods) => {
      const callee = call?.type === 'CallExpression' ? unwrapped(call.callee) : undefined;
      const isMatch = callee?.type === 'MemberExpression' && methods.test(memberName(callee) ?? '');
      return isMatch ? this.fieldsNamed(callee.object) : undefined;
    };
    const definition = variableOf(this.context, node)?.defs[0];
    if (!definition) return rowsOf(node, GIVES_ROW) ?? this.fieldsNamed(node);
    const type = this.typeOf(definition.name);
    if (type?.type === 'TSTypeReference' && this.kitName(type.typeName) === 'RowOf') {
      const table = type.typeArguments?.params[1];
      return table?.type === 'TSLiteralType'
        ? this.declared.get(constantText(table.literal) ?? '')
        : undefined;
    }
    const owner = definition.name.parent;
    const loop = owner.type === 'VariableDeclarator' ? owner.parent.parent : undefined;
    if (loop?.type === 'ForOfStatement' && loop.left === owner.parent) return this.fieldsNamed(loop.right);
    const isRow = isFunction(owner) && owner.params[0] === definition.name;
    return (isRow ? rowsOf(owner.parent, VISITS_ROWS) : undefined) ?? this.fieldsNamed(node);
  }

  /** A name's annotation or a function's return type, past an alias in this file. @type {(node: Node) => Node | undefined} */
  typeOf(node) {
    const annotation =
      'returnType' in node ? node.returnType : 'typeAnnotation' in node && node.typeAnnotation;
    const type = annotation && annotation.type === 'TSTypeAnnotation' ? annotation.typeAnnotation : undefined;
    const alias = type?.type === 'TSTypeReference' && variableOf(this.context, type.typeName)?.defs[0].node;
    return alias && alias.type === 'TSTypeAliasDeclaration' ? alias.typeAnnotation : type;
  }

  /** @param {Node} node */
  isTypedFixed(node) {
    const type = this.typeOf(node);
    return type?.type === 'TSTypeReference' && this.kitName(type.typeName) === 'Fixed';
  }

  /** The value of a number that is written out, with its sign. @type {(expression: Node) => number | undefined} */
  literal(expression) {
    const node = definitionOf(this.context, expression);
    const isNegative = node.type === 'UnaryExpression' && node.operator === '-';
    const digits = isNegative ? definitionOf(this.context, node.argument) : node;
    if (digits.type !== 'Literal' || typeof digits.value !== 'number') return undefined;
    return isNegative ? -digits.value : digits.value;
  }

  /** False also when the file does not show. @type {(expression: Node) => boolean} */
  isFixed = (expression) => {
    const node = unwrapped(expression);
    if (this.open.has(node)) return false;
    this.open.add(node);
    const result = this.judge(node);
    this.open.delete(node);
    return result;
  };

  /** The same, but without assuming that mul() and its kin were given fixed values. @type {(expression: Node) => boolean} */
  isSurelyFixed = (expression) => {
    this.needsProof = true;
    const result = this.isFixed(expression);
    this.needsProof = false;
    return result;
  };

  /** @type {(node: Node) => boolean} */
  judge(node) {
    if (this.kitName(node) === 'ONE') return true;
    switch (node.type) {
      case 'Identifier':
        return this.isFixedVariable(node);
      case 'MemberExpression': {
        const constant = definitionOf(this.context, node);
        const isField = this.isFixedField(this.fieldsOf(node.object), memberName(node));
        return isField || (constant !== node && this.isFixed(constant));
      }
      case 'UnaryExpression':
        return node.operator === '-' && this.isFixed(node.argument);
      case 'ConditionalExpression':
        return this.isFixed(node.consequent) || this.isFixed(node.alternate);
      case 'BinaryExpression':
        if (node.operator === '*')
          return (
            this.isFixed(node.left) !== this.isFixed(node.right) &&
            [node.left, node.right].some(
              (side) => this.literal(side) !== undefined || this.kitName(side) === 'ONE',
            )
          );
        // A long shift may be meant to give whole units, or cells.
        if (node.operator === '>>') return this.isFixed(node.left) && (this.literal(node.right) ?? 16) < 8;
        return /^[+-]$/.test(node.operator) && (this.isFixed(node.left) || this.isFixed(node.right));
      case 'CallExpression': {
        const name = this.kitName(node.callee);
        // These also scale whole numbers: mul(damage, bonus) is whole if damage is.
        if (/^(mul|div|lerp)$/.test(name)) {
          if (this.needsProof) return node.arguments.every(this.isFixed);
          return name === 'div' || node.arguments.every((argument) => !this.literal(argument));
        }
        if (SAME_UNITS.test(name)) return node.arguments.some(this.isFixed);
        const callee = definitionOf(this.context, node.callee);
        return FIXED_RESULT.test(name) || (isFunction(callee) && this.isTypedFixed(callee));
      }
      default:
        return false;
    }
  }

  /** @type {(node: Node) => boolean} */
  isFixedVariable(node) {
    const definition = variableOf(this.context, node)?.defs[0];
    if (!definition) return false;
    const { name, node: declarator } = definition;
    if (this.typeOf(name)) return this.isTypedFixed(name);
    if (declarator.type !== 'VariableDeclarator' || !declarator.init) return false;
    const { id, init } = declarator;
    if (id === name) return this.isFixed(init);
    if (name.parent.parent === id) return this.isFixedField(this.fieldsOf(init), memberName(name.parent));
    const isList = id.type === 'ArrayPattern' && init.type === 'ArrayExpression';
    const element = isList && init.elements[id.elements.findIndex((item) => item === name)];
    return !!element && this.isFixed(element);
  }
}
