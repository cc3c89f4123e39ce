// The determinism lint; .oxlintrc.json says where each rule applies.
// It is JavaScript because oxlint loads it with plain Node, and Node 20 cannot read TypeScript.
import { noDataFraction } from './data-files.js';
import { noFixedSlip } from './fixed-slips.js';
import { noAsync, noHostGlobal, noLocale } from './host.js';
import { noGameImport, noModuleImport, noOutsideImport, noPrivateImport } from './imports.js';
import { noModuleState } from './module-state.js';
import { noFloat, noInexactMath, noInexactOperator } from './numbers.js';
import { noUnstableOrder } from './order.js';

export default {
  meta: { name: 'lockstep' },
  rules: {
    'no-async': noAsync,
    'no-data-fraction': noDataFraction,
    'no-fixed-slip': noFixedSlip,
    'no-float': noFloat,
    'no-game-import': noGameImport,
    'no-host-global': noHostGlobal,
    'no-inexact-math': noInexactMath,
    'no-inexact-operator': noInexactOperator,
    'no-locale': noLocale,
    'no-module-import': noModuleImport,
    'no-module-state': noModuleState,
    'no-outside-import': noOutsideImport,
    'no-private-import': noPrivateImport,
    'no-unstable-order': noUnstableOrder,
  },
};
