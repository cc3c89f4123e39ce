import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { NETWORK_PROFILES, SimulatedNetwork } from './network-profiles.ts';
import { Pacer } from './pacer.ts';

interface Draw {
  nowMs: number;
  playhead: number;
  newest: number;
  /** Frames played by this draw. */
  step: number;
  speed: number;
  lagMs: number;
}

type Network = (sentMs: number) => number;

/** Plays 30 s of frames, each arriving when `network` says. */
function play(network: Network, framesPerSecond = 15, drawsPerSecond = 60, seconds = 30): Draw[] {
  const frameMs = 1000 / framesPerSecond;
  const pacer = new Pacer(frameMs, 0);
  let [newest, before, arrivalMs] = [0, 0, network(frameMs)];
  return Array.from({ length: seconds * drawsPerSecond }, (_, draw) => {
    const nowMs = 1 + (draw * 1000) / drawsPerSecond;
    while (arrivalMs <= nowMs) {
      pacer.onFrame(++newest, arrivalMs);
      arrivalMs = Math.max(arrivalMs, network((newest + 1) * frameMs));
    }
    const playhead = pacer.advance(nowMs);
    const step = playhead - before;
    before = playhead;
    return { nowMs, playhead, newest, step, speed: pacer.speed, lagMs: nowMs - playhead * frameMs };
  });
}

const after = (draws: Draw[], fromMs: number): Draw[] => draws.filter(({ nowMs }) => nowMs >= fromMs);
const most = (draws: Draw[], key: keyof Draw): number => Math.max(...draws.map((draw) => draw[key]));
const uneven = (draws: Draw[]): Draw[] => draws.filter(({ speed }) => Math.abs(speed - 1) > 0.21);
/** A 20 ms network that stalls at 10 s. */
const stalling =
  (lengthMs: number): Network =>
  (sentMs) =>
    20 + (sentMs < 10_000 ? sentMs : Math.max(sentMs, 10_000 + lengthMs));

const RATES = [10, 15, 30].flatMap((frames) => [2, 10, 30, 60, 240].map((draws) => [frames, draws]));

describe('the pacer', () => {
  it.each(RATES)(
    'trails a steady network by one frame, at %i frames and %i draws a second',
    (frames, draws) => {
      const settled = after(play(stalling(0), frames, draws), 10_000);
      expect(most(settled, 'lagMs')).toBeLessThan(20 + 1000 / frames + 10);
      expect(uneven(settled)).toEqual([]);
    },
  );

  it.each(RATES)('fast-forwards after a 2 s stall, at %i frames and %i draws a second', (frames, draws) => {
    const played = play(stalling(2000), frames, draws);
    expect(most(played, 'speed')).toBeGreaterThan(1.9);
    expect(most(played, 'speed')).toBeLessThan(4.001);
    if (draws >= 60) expect(most(played, 'step')).toBeLessThan(1.001);
    expect(most(after(played, 18_000), 'lagMs')).toBeLessThan(20 + 1000 / frames + 30);
  });

  it('leaps to near the newest frame when more than 3 s behind', () => {
    const played = play(stalling(6000));
    expect(played.filter(({ step }) => step > 1)).toHaveLength(1);
    expect(most(after(played, 16_100), 'lagMs')).toBeLessThan(200);
  });

  it('covers steady jitter with a buffer, and gives the buffer up when the jitter ends', () => {
    const network: Network = (sentMs) => sentMs + 20 + (sentMs < 20_000 ? (sentMs * 7.3) % 60 : 0);
    const played = play(network, 15, 60, 60);
    expect(uneven(after(played, 3000))).toEqual([]);
    expect(played[19 * 60].lagMs).toBeGreaterThan(125);
    expect(most(after(played, 55_000), 'lagMs')).toBeLessThan(95);
  });

  it.each([100, 400, 5000, -100, -400])('settles after a lasting change of %i ms', (changeMs) => {
    const settled = after(
      play((sentMs) => sentMs + 500 + (sentMs < 10_000 ? 0 : changeMs)),
      20_000,
    );
    expect(uneven(settled)).toEqual([]);
    expect(most(settled, 'lagMs')).toBeLessThan(500 + changeMs + 80);
  });

  it.each([0.998, 1.002])('follows a relay whose clock runs at %f of ours', (rate) => {
    const settled = after(
      play((sentMs) => sentMs * rate + 500, 15, 60, 200),
      5000,
    );
    expect(uneven(settled)).toEqual([]);
    expect(Math.max(...settled.map(({ newest, playhead }) => newest - playhead))).toBeLessThan(1.5);
  });

  it('plays evenly on nearly every draw of a home line, with little lag', () => {
    const network = new SimulatedNetwork(NETWORK_PROFILES.broadband, 1);
    const settled = after(
      play((sentMs) => network.deliveryMs(sentMs), 15, 60, 120),
      5000,
    );
    expect(uneven(settled).length / settled.length).toBeLessThan(0.003);
    expect(settled.reduce((sum, { lagMs }) => sum + lagMs, 0) / settled.length).toBeLessThan(110);
  });

  it('returns from a hidden tab with no backlog and no burst of speed', () => {
    const pacer = new Pacer(100, 0);
    pacer.advance(0);
    for (let frame = 1; frame <= 600; frame++) {
      pacer.onFrame(frame, frame * 100 + (frame % 2) * 10);
      pacer.jumpTo(frame);
    }
    pacer.onFrame(601, 60_110);
    expect(pacer.advance(60_120)).toBe(600);
    expect(pacer.advance(60_130)).toBeCloseTo(600.1, 1);
    expect(pacer.jitterMs).toBeCloseTo(5);
  });

  it('never goes back or passes the newest frame, whatever it is told', () => {
    const action = fc.tuple(
      fc.constantFrom('frames', 'draw', 'draw', 'jump'),
      fc.nat(90),
      fc.integer({ min: -5, max: 900 }),
    );
    fc.assert(
      fc.property(fc.array(action, { size: 'medium' }), (actions) => {
        const pacer = new Pacer(50, 7);
        let [nowMs, newest, playhead] = [0, 7, 7];
        for (const [kind, count, waitMs] of actions) {
          nowMs += waitMs;
          if (kind === 'frames') pacer.onFrame((newest += count), nowMs);
          if (kind === 'jump') pacer.jumpTo((playhead = newest += count));
          if (kind !== 'draw') continue;
          const next = pacer.advance(nowMs);
          expect(next).toBeGreaterThanOrEqual(playhead);
          expect(next).toBeLessThanOrEqual(newest);
          expect(pacer.speed).toSatisfy(Number.isFinite);
          playhead = next;
        }
      }),
    );
  });
});
