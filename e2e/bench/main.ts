// `npm run bench -- NAME` runs the file NAME.bench.ts, from this folder or a game's folder inside it.
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Benchmark } from './benchmark.ts';

const SUFFIX = '.bench.ts';

const files = readdirSync(import.meta.dirname, { recursive: true, encoding: 'utf8' }).filter((file) =>
  file.endsWith(SUFFIX),
);
const [name, ...args] = process.argv.slice(2).filter((argument) => argument !== '--json');
const file = files.find((candidate) => basename(candidate, SUFFIX) === name);

if (!file) {
  const names = files.map((candidate) => basename(candidate, SUFFIX)).sort();
  console.error(`Name a benchmark: npm run bench -- ${names.join('|')} [--json]`);
  process.exit(2);
}

try {
  const { run }: { run: Benchmark } = await import(pathToFileURL(join(import.meta.dirname, file)).href);
  const report = await run(args);
  if (report && process.argv.includes('--json')) {
    console.log(JSON.stringify({ ...report.figures, rows: report.rows }, null, 2));
  } else if (report) {
    console.table(report.rows);
    for (const [figure, value] of Object.entries(report.figures ?? {})) console.log(`${figure}: ${value}`);
  }
} catch (error) {
  console.error(`The ${name} benchmark failed: ${(error as Error).message}`);
  process.exit(2);
}
