import { join } from 'node:path';
import { decodeDesyncReport } from '../../../shared/src/replay/desync-report.ts';
import { explain } from '../../../shared/src/replay/explain.ts';
import { build, type Rolldown } from 'vite';
import { enginesToTest, expect, test } from '../../support/fixtures.ts';
import * as inNode from './tide.ts';

async function bundle(): Promise<string> {
  const lib = { entry: join(import.meta.dirname, 'tide.ts'), name: 'planted', formats: ['iife' as const] };
  const outputs = await build({ configFile: false, logLevel: 'error', build: { lib, write: false } });
  return (outputs as Rolldown.RolldownOutput[])[0].output[0].code;
}

test('a Math call in the rules is located wherever a real engine disagrees with Node', async ({ room }) => {
  const code = await bundle();
  for (const engine of enginesToTest()) {
    const { tab } = await room.open({ engine });
    await tab.goto('about:blank');
    const { heights, report } = await tab.evaluate(
      ({ source, checksums }) => {
        const inBrowser: typeof inNode = new Function(`${source}; return planted;`)();
        return { heights: inBrowser.results.heights, report: inBrowser.reportAgainst(checksums) };
      },
      { source: code, checksums: inNode.results.checksums },
    );
    // Which engines disagree depends on their versions and on the system, so the finding must follow the facts.
    const index = heights.findIndex((height, at) => height !== inNode.results.heights[at]);
    const finding = report
      ? explain(decodeDesyncReport(Uint8Array.from(report), [inNode.tide]))[1]
      : 'agrees';
    console.log(`${engine}: ${finding}`);
    expect(finding).toBe(
      index < 0
        ? 'agrees'
        : `frame ${index + 1}: height ${heights[index]} here, ${inNode.results.heights[index]} expected`,
    );
  }
});
