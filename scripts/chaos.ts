// `npm run chaos -- --seeds 10000 --from 0` runs the whole-system test on as many seeds as you like.
import { parseArgs } from 'node:util';
import { runChaos } from '../shared/src/testing/chaos/chaos.ts';

const options = {
  seeds: { type: 'string', default: '1000' },
  from: { type: 'string', default: '0' },
} as const;
const { values, positionals } = parseArgs({ options, strict: false });
const [count, first] = [values.seeds, values.from].map((text) =>
  /^\d+$/.test(String(text)) ? Number(text) : NaN,
);
if (!(count > 0 && first >= 0) || positionals.length > 0 || Object.keys(values).length > 2) {
  console.error('Usage: npm run chaos -- [--seeds COUNT] [--from FIRST_SEED]');
  process.exit(2);
}

let failed = 0;
for (let seed = first; seed < first + count; seed++) {
  try {
    runChaos(seed);
  } catch (error) {
    failed++;
    console.error(count === 1 ? error : (error as Error).message);
  }
}
console.log(`${count - failed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
