import { describe, expect, it } from 'vitest';
import { Random } from '../../math/random.ts';
import type { Frame, SeatChange } from '../../rules/frame.ts';
import { chooseSettings } from '../../rules/settings.ts';
import { Simulation } from '../../rules/simulation.ts';
import { arena } from './index.ts';

const CHANGES: Record<number, SeatChange> = {
  1: { seat: 0, kind: 'join' },
  2: { seat: 1, kind: 'join' },
  40: { seat: 1, kind: 'away' },
  60: { seat: 0, kind: 'leave' },
  80: { seat: 7, kind: 'join' },
  90: { seat: 0, kind: 'join' },
  110: { seat: 1, kind: 'back' },
};

const random = Random.fromSeed(5);
const FRAMES = Array.from({ length: 150 }, (_, index): Frame => ({
  number: index + 1,
  changes: CHANGES[index + 1] ? [CHANGES[index + 1]] : [],
  inputs: [0, 1, 7].map((seat) => ({ seat, packed: random.between(0, arena.inputCodec.valueCount - 1) })),
}));

describe.each(['deathmatch', 'horde'])('a %s brawl', (mode) => {
  const settings = chooseSettings(arena.settings, { mode, bots: '7', wave: '3', shotDamage: '50' });
  const start = (seed = 1): Simulation<typeof arena> => new Simulation({ game: arena, settings, seed });
  const idsOf = ({ state }: Simulation<typeof arena>): number[] =>
    [...state.fighters, ...state.shots, ...state.monsters].map(({ id }) => id);

  it('keeps its ids, order and checksums when each frame runs in a fresh simulation with dirty buffers', () => {
    const unbroken = start();
    let snapshot = unbroken.snapshot();
    for (const frame of FRAMES) {
      const fresh = start(2);
      fresh.restore(snapshot);
      for (const buffer of fresh.buffers) buffer.fill(random.bits());
      expect(fresh.step(frame)).toEqual(unbroken.step(frame));
      expect(fresh.checksum()).toBe(unbroken.checksum());
      expect(idsOf(fresh)).toEqual(idsOf(unbroken));
      snapshot = fresh.snapshot();
    }
    expect(Math.max(...[...unbroken.state.fighters].map(({ score }) => score))).toBeGreaterThan(0);
  });

  it('is not disturbed by another that is stepped in turn with it', () => {
    const [alone, beside, other] = [start(), start(), start(2)];
    for (const frame of FRAMES) alone.step(frame);
    for (const frame of FRAMES) {
      beside.step(frame);
      other.step(frame);
    }
    expect(beside.checksum()).toBe(alone.checksum());
    expect(other.checksum()).not.toBe(alone.checksum());
  });
});
