import { describe, expect, it } from 'vitest';
import { fx, int, defineGame } from '../index.ts';
import type { DesyncEvidence } from '../lockstep/history.ts';
import { ScriptedMatch } from '../testing/scripted-match.ts';
import { testGame } from '../testing/test-game.ts';
import { decodeDesyncReport, encodeDesyncReport } from './desync-report.ts';
import { explain } from './explain.ts';
import { decodeReplay } from './replay-file.ts';

const frameSent = {
  number: 10,
  changes: [],
  inputs: [{ seat: 0, packed: testGame.inputCodec.pack({ move: 2 }) }],
};

/** Evidence from a client that ran `frameHere`, and whose state `spoil` then changed. */
function evidenceOf(
  frameHere = frameSent,
  spoil?: (match: ScriptedMatch<typeof testGame>) => void,
): DesyncEvidence {
  const [good, bad] = [0, 1].map(() => new ScriptedMatch(testGame).join(0).input(0, { warp: true }).run(9));
  const before = good.simulation.snapshot();
  good.simulation.step(frameSent);
  bad.simulation.step(frameHere);
  spoil?.(bad);
  const [actual, expectedChecksum] = [bad.simulation.snapshot(), good.simulation.checksum()];
  return { match: good.simulation.match, before, actual, frameHere, frameSent, expectedChecksum };
}

const moved = evidenceOf(frameSent, ({ state }) => void (state.walkers.get(1)!.x = fx('12.5')));

describe('explaining a desync', () => {
  it('blames the rules when the inputs were the same, and names the field with both values', () => {
    expect(explain(moved).slice(0, 2)).toEqual([
      'The first frame that differs is 10. The inputs were the same, so the rules differed.',
      'frame 10: walkers[id=1].x 12.5 here, 0.06665 expected',
    ]);
  });

  it('blames the inputs when the frame changed on its way, and names the input', () => {
    const lines = explain(
      evidenceOf({ ...frameSent, inputs: [{ seat: 0, packed: testGame.inputCodec.pack({ move: -1 }) }] }),
    );
    expect(lines[0]).toContain('The inputs differed');
    expect(lines[1]).toBe('frame 10: seat 0 input.move -1 here, 2 expected');
    expect(lines.join()).toContain('walkers[id=1].x');
  });

  it('keeps a long list short', () => {
    const crowded = evidenceOf(frameSent, (match) => {
      for (let count = 0; count < 16; count++) match.state.crumbs.add();
      match.simulation.store.endTick();
    });
    expect(explain(crowded)).toContain('and 5 more');
  });

  it('calls no value expected unless it has reproduced the expected checksum', () => {
    const third = explain({ ...moved, expectedChecksum: 1 }).join('\n');
    const same = explain({ ...evidenceOf(), expectedChecksum: 1 }).join('\n');
    expect(third).toContain('walkers[id=1].x 12.5 here, 0.06665 when run again');
    expect(same).toContain('walkers[id=1].x went from 0 to 0.06665');
    expect(third + same).not.toMatch(/expected$/m);
  });

  it('names a value that the declaration cannot hold', () => {
    expect(explain({ ...moved, actual: moved.actual.with(1, -5) }).join()).toContain(
      'kit.nextId cannot be -5',
    );
  });
});

describe('a desync report file', () => {
  const report = { ...moved, loadedFrame: 4, userAgent: 'Firefox/153' };
  const file = encodeDesyncReport(report);

  it('holds all the evidence', () => {
    expect(decodeDesyncReport(file, [testGame])).toEqual({ ...report, projection: expect.anything() });
  });

  it('is refused if cut short, opened as a replay, or made with other fields', () => {
    const changed = defineGame({ id: 'test', seats: 4, input: {}, state: { other: int() }, step() {} });
    expect(() => decodeDesyncReport(file.subarray(0, -1), [testGame])).toThrow('cut short');
    expect(() => decodeReplay(file, [testGame])).toThrow('is a desync report, not a replay');
    expect(() => decodeDesyncReport(file, [changed])).toThrow('Check out the version that made it');
  });
});
