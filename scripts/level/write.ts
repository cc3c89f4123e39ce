import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import type { Level } from '@lockstep-arena/shared/level';
import { dataPathOf, headerOf, levelsIn } from '../../server/src/level-files.ts';
import { convert } from './convert.ts';

/** Returns what to tell the user. A refusal leaves the old data as it was. */
export async function writeLevel(root: string, file: string): Promise<string> {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) throw new Error('There is no such file.');
  if (!/\.glb$/i.test(file)) throw new Error('A level is one .glb file. Export it as "glTF Binary (.glb)".');
  const source = relative(root, file).replaceAll('\\', '/');
  const data = dataPathOf(source);
  if (!data || !existsSync(dirname(join(root, data))))
    throw new Error("The view draws this file too, so put it in your game's client/src/games/ID/assets.");
  const rival = levelsIn(root).find((each) => each.data === data && each.source !== source);
  if (rival && existsSync(join(root, rival.source)))
    throw new Error(`${data} is made from ${rival.source}. Rename one of the two, or delete that one.`);

  const bytes = readFileSync(file);
  const level = await convert(bytes);
  writeFileSync(join(root, data), `${headerOf(source, bytes)}\n${codeOf(level)}`);
  return `Wrote ${data}\n${summaryOf(level)}`;
}

/** One line for each node, so that a diff shows what has moved. */
function codeOf({ stamp, solids, sensors, markers, grid }: Level): string {
  const typeOf = (nodes: Level['markers']): string =>
    [...new Set(nodes.map(({ name }) => JSON.stringify(name)))].join(' | ') || 'never';
  const listOf = (items: readonly object[]): string =>
    `[\n${items.map((item) => `    ${JSON.stringify(item)},\n`).join('')}  ]`;
  return `import type { Level } from '@lockstep-arena/shared/level';

export const level: ${grid ? 'Required<' : ''}Level<${typeOf(markers)}, ${typeOf(sensors)}>${grid ? '>' : ''} = {
  stamp: ${stamp},
  solids: ${listOf(solids)},
  sensors: ${listOf(sensors)},
  markers: ${listOf(markers)},${grid ? `\n  grid: ${JSON.stringify(grid)},` : ''}
};
`;
}

function summaryOf({ solids, sensors, markers, grid }: Level): string {
  const tally = (names: string[]): string =>
    [...new Set(names)].map((name) => `${names.filter((each) => each === name).length} ${name}`).join(', ');
  const kinds = solids.map(({ shape }) =>
    shape.kind === 'mesh' ? `mesh of ${shape.triangles.split(',').length / 3} triangles` : shape.kind,
  );
  return Object.entries({
    solids: tally(kinds),
    sensors: tally(sensors.map(({ name }) => name)),
    markers: tally(markers.map(({ name }) => name)),
    grid: grid && `${grid.columns} by ${grid.rows}, with ${grid.cells.replaceAll('#', '').length} cells open`,
  })
    .map(([part, count]) => `  ${part}: ${count || 'none'}`)
    .join('\n');
}
