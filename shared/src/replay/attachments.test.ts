import { describe, expect, it } from 'vitest';
import { History } from '../lockstep/history.ts';
import { Playback } from '../lockstep/playback.ts';
import { Recorder } from '../lockstep/recorder.ts';
import { packState, unpackState } from '../protocol/state-codec.ts';
import { withAttached } from '../state/attachment.ts';
import { makeAttachedGame } from '../testing/attached-game.ts';
import { ScriptedMatch, syncTest } from '../testing/index.ts';
import { decodeDesyncReport, encodeDesyncReport } from './desync-report.ts';
import { explain } from './explain.ts';
import { caveatsOf, decodeReplay, encodeReplay } from './replay-file.ts';
import { ReplayPlayer } from './replay-player.ts';
import { faultOf } from './replay-run.ts';

const frameAt = (number) => ({ number, changes: [], inputs: [] });

/** What a client keeps, having joined at frame 20. */
function lateJoiner(game) {
  const early = new ScriptedMatch(game).run(20).simulation;
  const playback = new Playback(early.match, () => {});
  playback.load(unpackState(game, packState(early).bytes), []);
  early.dispose();
  const [recorder, history] = [new Recorder(playback), new History(playback)];
  const onSimulated = (frame, checksum) => {
    recorder.add(frame, checksum);
    history.add(frame);
  };
  const runTo = (frame) => playback.advanceTo(frame, { take: frameAt, onSimulated }, false, () => true);
  return { playback, recorder, history, runTo };
}

describe('an attachment', () => {
  it('comes with a packed state, and is not saved again for any frame', () => {
    const { game, counts } = makeAttachedGame();
    const { playback, runTo } = lateJoiner(game);
    const { saves } = counts;
    runTo(200);
    expect(counts.saves).toBe(saves);
    expect(playback.simulation.checksum()).toBe(new ScriptedMatch(game).run(200).simulation.checksum());
    expect(Object.keys(playback.current)).toEqual(['cups']);
  });

  it('is refused by name, with nothing changed, if any of its words is damaged or missing', () => {
    const { simulation } = new ScriptedMatch(makeAttachedGame().game).run(5);
    const [whole, { length }] = [simulation.snapshot(), simulation.store.snapshot()];
    for (let at = length; at < whole.length; at++) {
      expect(() => simulation.restore(whole.with(at, whole[at] ^ 1))).toThrow('state.dice is not as it was');
      if (at > length) expect(() => simulation.restore(whole.slice(0, at))).toThrow('state.dice');
    }
    const strange = withAttached(
      simulation.store.layout,
      whole.slice(0, length),
      new Map([['dice', Uint8Array.of(1)]]),
    );
    expect(() => simulation.restore(strange)).toThrow(/state.dice cannot be loaded.*not dice/);
    expect(simulation.snapshot()).toEqual(whole);
  });

  it('is in a replay that starts late, and in its keyframes, and is freed with them', () => {
    const { game, counts } = makeAttachedGame();
    const { playback, recorder, runTo } = lateJoiner(game);
    runTo(120);
    playback.simulation.dispose();
    const replay = decodeReplay(encodeReplay(recorder.recording()), [game]);
    expect(faultOf(replay)).toBeUndefined();
    const player = new ReplayPlayer(replay);
    for (const frame of [110, 30, 77, 21]) {
      player.seek(frame);
      player.draw(0, () => true);
      expect(player.playback.simulation.checksum()).toBe(replay.checksums[frame - 21]);
    }
    player.close();
    expect(counts.open).toBe(0);
  });

  it('of another version is named, and its bytes are left out', () => {
    const { recorder, runTo } = lateJoiner(makeAttachedGame().game);
    runTo(30);
    const replay = decodeReplay(encodeReplay(recorder.recording()), [makeAttachedGame('Dice 2').game]);
    expect(caveatsOf(replay)).toEqual([
      'The file was made with Dice 1, and this project has Dice 2. It may not play as recorded.',
    ]);
    expect(faultOf(replay)).toContain('Diverged at frame 21');
  });

  it('that goes wrong is named by the row and field that it reached', () => {
    const { game } = makeAttachedGame();
    const { playback, recorder, history, runTo } = lateJoiner(game);
    runTo(50);
    playback.simulation.state.dice.place++;
    runTo(55);
    const expected = new ScriptedMatch(game).run(51).simulation.checksum();
    const evidence = history.evidence(frameAt(51), expected, recorder.recording());
    const file = encodeDesyncReport({ ...evidence, userAgent: '' });
    const named = /^frame 51: cups\[id=1\].roll \d+ here, \d+ expected$/;
    expect(explain(evidence)[1]).toMatch(named);
    expect(explain(decodeDesyncReport(file, [game]))[1]).toMatch(named);
    expect(explain(evidence, 1).at(-1)).toMatch(/^frame 51: cups\[id=1\].roll went from/);
    expect(() => decodeDesyncReport(file, [makeAttachedGame('Dice 2').game])).toThrow('made with Dice 1');
  });

  it('passes the sync test only if it saves all that it depends on', () => {
    const { game, counts } = makeAttachedGame();
    syncTest(game, { seconds: 1 });
    expect(counts.open).toBe(0);
    const { open } = game.state.dice;
    game.state.dice.open = (host) => Object.assign(open(host), { save: () => Uint8Array.of(1, 7, 7) });
    expect(() => syncTest(game, { seconds: 1 })).toThrow('frame 2: cups[id=1].roll');
  });
});
