// The production pacer beside two simple ones, on each network profile or on `--trace FILE`.
// A trace holds each frame's one-way delay in ms, one a line. `--dump` prints each draw's playhead instead.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { NETWORK_PROFILES, SimulatedNetwork } from '../../shared/src/lockstep/network-profiles.ts';
import { Pacer } from '../../shared/src/lockstep/pacer.ts';
import { type Benchmark, median, rounded } from './benchmark.ts';

const FRAME_MS = 1000 / 15;
const DRAW_MS = 1000 / 60;
const FIRST_DRAW_MS = 3;
const WARM_UP_DRAWS = 300;
const PROFILE_FRAMES = 9000;
const FIXED_BUFFER_FRAMES = 3;

/** Gives the playhead for each draw, from when each frame arrives. Frame k is sent at k × FRAME_MS. */
type Policy = (arrivalsMs: readonly number[]) => number[];

const drawMs = (draw: number): number => FIRST_DRAW_MS + draw * DRAW_MS;

function eachDraw(
  arrivalsMs: readonly number[],
  playheadAt: (newest: number, nowMs: number) => number,
): number[] {
  const playheads: number[] = [];
  let newest = 0;
  for (let draw = 0; drawMs(draw) < arrivalsMs.length * FRAME_MS; draw++) {
    while (arrivalsMs[newest + 1] <= drawMs(draw)) newest++;
    playheads.push(playheadAt(newest, drawMs(draw)));
  }
  return playheads;
}

const adaptive: Policy = (arrivalsMs) => {
  const pacer = new Pacer(FRAME_MS, 0);
  let delivered = 0;
  return eachDraw(arrivalsMs, (newest, nowMs) => {
    while (delivered < newest) pacer.onFrame(++delivered, arrivalsMs[delivered]);
    return pacer.advance(nowMs);
  });
};

/** Starts to blend toward each frame the moment it arrives. */
const onArrival: Policy = (arrivalsMs) =>
  eachDraw(arrivalsMs, (newest, nowMs) => newest - 1 + Math.min(1, (nowMs - arrivalsMs[newest]) / FRAME_MS));

/** Plays each frame a fixed time after the quickest that the network ever is. */
const fixedBuffer: Policy = (arrivalsMs) => {
  const floorMs = arrivalsMs.reduce((least, ms, frame) => Math.min(least, ms - frame * FRAME_MS), Infinity);
  return eachDraw(arrivalsMs, (newest, nowMs) =>
    Math.min(newest, (nowMs - floorMs) / FRAME_MS - FIXED_BUFFER_FRAMES),
  );
};

const POLICIES = { adaptive, 'on arrival': onArrival, 'fixed buffer': fixedBuffer };

function score(playheads: readonly number[]): Record<string, number> {
  const draws = playheads
    .map((playhead, draw) => ({
      lagMs: drawMs(draw) - playhead * FRAME_MS,
      step: playhead - playheads[draw - 1],
    }))
    .slice(WARM_UP_DRAWS);
  const uneven = draws.filter(({ step }) => Math.abs((step * FRAME_MS) / DRAW_MS - 1) > 0.25);
  return {
    lagMs: Math.round(median(draws.map(({ lagMs }) => lagMs))),
    unevenPercent: rounded((100 * uneven.length) / draws.length),
    leaps: draws.filter(({ step }) => step > 1.001).length,
  };
}

function profileArrivals(): [name: string, arrivalsMs: number[]][] {
  return Object.entries(NETWORK_PROFILES).map(([name, profile]) => {
    const link = new SimulatedNetwork(profile, 1);
    return [name, Array.from({ length: PROFILE_FRAMES }, (_, frame) => link.deliveryMs(frame * FRAME_MS))];
  });
}

function traceArrivals(file: string): number[] {
  const lines = readFileSync(resolve(process.env.INIT_CWD ?? '', file), 'utf8').split('\n');
  const arrivalsMs: number[] = [];
  lines.forEach((line, index) => {
    const text = line.split('#')[0].trim();
    if (!text) return;
    if (!Number.isFinite(Number(text))) throw new Error(`line ${index + 1} of ${file} is not a delay in ms.`);
    arrivalsMs.push(Math.max(arrivalsMs.at(-1) ?? 0, arrivalsMs.length * FRAME_MS + Number(text)));
  });
  return arrivalsMs;
}

export const run: Benchmark = (args) => {
  const { trace, dump } = parseArgs({
    args,
    options: { trace: { type: 'string' }, dump: { type: 'boolean' } },
  }).values;
  if (dump) {
    if (!trace) throw new Error('--dump needs --trace FILE.');
    console.log(adaptive(traceArrivals(trace)).join('\n'));
    return undefined;
  }
  const links = trace ? [[trace, traceArrivals(trace)] as const] : profileArrivals();
  const rows = links.flatMap(([link, arrivalsMs]) => {
    if (arrivalsMs.length * FRAME_MS <= drawMs(WARM_UP_DRAWS))
      throw new Error(`${link} must cover more than 5 s.`);
    return Object.entries(POLICIES).map(([pacer, policy]) => ({ link, pacer, ...score(policy(arrivalsMs)) }));
  });
  return { rows };
};
