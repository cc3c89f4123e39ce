import { setTimeout as delay } from 'node:timers/promises';
import { readMetrics } from '../../../server/src/testing/read-metric.ts';
import type { Hello } from '../../../shared/src/protocol/messages.ts';
import { type Findings, rounded } from '../benchmark.ts';
import { newCode } from './load.ts';
import { startRelay } from './probed-server.ts';
import { Visitor } from '../../support/visitor.ts';

const DEAR_ROOMS = 190;
const STAGE_MS = { alone: 5000, connected: 30_000, 'hung up': 20_000 };
const SERIES = ['lag_seconds', 'load', 'resident_bytes', 'restarts_total'].map(
  (name) => `lockstep_referee_${name}`,
);

/** One referee, a room of the default mode, and 190 dear rooms asked for at once: first kept, then hung up on. */
export async function measureOverload(dearChoices: Hello['choices']): Promise<Required<Findings>> {
  const server = await startRelay({ REFEREES: '1' });
  const visitors: Visitor[] = [];
  const visit = (choices: Hello['choices']): Visitor =>
    visitors[visitors.push(new Visitor(server.url, { roomCode: newCode(), choices })) - 1];
  const cheap = visit({});

  async function watch(stage: keyof typeof STAGE_MS) {
    const [lagsMs, repairsMs]: number[][] = [[], []];
    for (const endMs = performance.now() + STAGE_MS[stage]; performance.now() < endMs; await delay(1100)) {
      lagsMs.push(await cheap.measureLagMs());
      repairsMs.push(await cheap.measureRepairMs());
    }
    const [lagSeconds, load, residentBytes, restarts] = await readMetrics(server.url, SERIES);
    return {
      'dear rooms': stage,
      'worst lag ms': Math.round(Math.max(...lagsMs)),
      'worst repair ms': Math.round(Math.max(...repairsMs)),
      'lag gauge s': rounded(lagSeconds, 1),
      load: rounded(load),
      'referee MB': Math.round(residentBytes / 2 ** 20),
      restarts,
      'a new room': (await visit({}).refusal) ?? 'opens',
    };
  }

  try {
    const rows = [await watch('alone')];
    const dear = Array.from({ length: DEAR_ROOMS }, () => visit(dearChoices));
    const refusals = await Promise.all(dear.map(({ refusal }) => refusal));
    if (refusals[0]) throw new Error(`A dear room was refused with ${refusals[0]}. Describe one with --set.`);
    rows.push(await watch('connected'));
    for (const visitor of dear) visitor.hangUp();
    rows.push(await watch('hung up'));
    return {
      rows,
      figures: {
        dearRoomsOpened: refusals.filter((code) => !code).length,
        overloadLagMs: Math.max(...rows.map((row) => row['worst lag ms'])),
        overloadRepairMs: Math.max(...rows.map((row) => row['worst repair ms'])),
      },
    };
  } finally {
    for (const visitor of visitors) visitor.hangUp();
    await server.stop();
  }
}
