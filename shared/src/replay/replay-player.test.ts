import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { GameEvent } from '../rules/game.ts';
import { Simulation } from '../rules/simulation.ts';
import { randomRecording } from '../testing/random-recording.ts';
import { testGame } from '../testing/test-game.ts';
import { Keyframes } from './keyframes.ts';
import { Projection } from './projection.ts';
import type { Replay } from './replay-file.ts';
import { REPLAY_SPEEDS, ReplayPlayer } from './replay-player.ts';

const tenMinutes: Replay = {
  ...randomRecording(testGame, { seconds: 600 }),
  loads: [],
  lostFrames: 0,
  otherVersions: [],
  projection: Projection.between(testGame.layout, testGame.layout),
};
const short: Replay = { ...tenMinutes, frames: tenMinutes.frames.slice(0, 150) };

/** A player, and a function that draws at 60 a second with time for 50 frames in each draw. */
function watch(replay: Replay): { player: ReplayPlayer; draw: (count?: number) => void } {
  const player = new ReplayPlayer(replay);
  let nowMs = 0;
  const draw = (count = 1): void => {
    for (let done = 0; done < count; done++, nowMs += 1000 / 60) {
      let framesLeft = 50;
      player.draw(nowMs, () => --framesLeft > 0);
    }
  };
  draw();
  return { player, draw };
}

describe('the replay player', () => {
  it.each(REPLAY_SPEEDS)('plays at %f times speed', (speed) => {
    const { player, draw } = watch(tenMinutes);
    player.speed = speed;
    draw(120);
    expect(player.position).toBeCloseTo(30 * speed);
  });

  it('delivers each event once, pauses at the end, and then starts again', () => {
    const { player, draw } = watch(short);
    const simulation = new Simulation(short.match);
    const events: GameEvent[] = [];
    player.onEvent = (event, isMuted) => void (isMuted || events.push(event));
    draw(700);
    expect(events).toEqual(short.frames.flatMap((frame) => simulation.step(frame)));
    expect(events.length).toBeGreaterThan(5);
    expect(player).toMatchObject({ position: 150, isPaused: true, notices: [] });
    player.togglePause();
    draw(5);
    expect(player.position).toBeCloseTo(1);
  });

  it('steps by whole frames in both directions, and stays paused', () => {
    const { player, draw } = watch(short);
    draw(62);
    const frames = ([1, 1, -1, -1, -1] as const).map((direction) => {
      player.step(direction);
      draw(3);
      return player.playback.playhead;
    });
    expect(frames).toEqual([16, 17, 16, 15, 14]);
  });

  it('shows progress on a seek past what it has scouted', () => {
    const { player, draw } = watch(tenMinutes);
    player.togglePause();
    player.seek(8000);
    draw(80);
    expect(player.status).toBe('catching-up');
    expect(player.progress).toBeCloseTo(0.5, 1);
    draw(85);
    expect([player.status, player.playback.frame]).toEqual(['playing', 8000]);
  });

  it('once it has scouted ten minutes, reaches any frame in one draw, silently, with its state and names', () => {
    const { player, draw } = watch(tenMinutes);
    player.togglePause();
    draw(200);
    const property = fc.property(fc.integer({ min: 1, max: 9000 }), (frame) => {
      const isFar = Math.abs(frame - player.position) > 1;
      player.onEvent = (_, isMuted) => expect(isMuted || !isFar).toBe(true);
      player.seek(frame);
      draw();
      const hasJoined = tenMinutes.frames
        .slice(0, frame)
        .some(({ changes }) => changes.some(({ seat }) => seat === 3));
      expect(player.playback.simulation.checksum()).toBe(tenMinutes.checksums[frame - 1]);
      expect(player.playback.names[3]).toBe(hasJoined ? 'Player 4' : '');
    });
    fc.assert(property, { numRuns: 150 });
  });

  it('says where it diverges, and plays on', () => {
    const { player, draw } = watch({ ...short, checksums: short.checksums.with(99, 0) });
    draw(700);
    expect(player.notices).toEqual([expect.stringContaining('Diverged at frame 100')]);
    expect(player.position).toBe(150);
  });

  it('ends before a frame on which the rules throw, and says why', () => {
    const { player, draw } = watch({ ...short, match: { ...short.match, settings: { throwAtTick: 201 } } });
    player.seek(150);
    draw(9);
    expect(player).toMatchObject({ status: 'playing', position: 100, endFrame: 100 });
    expect(player.notices).toEqual(['The rules threw at frame 101: a planted fault']);
  });
});

describe('keyframes', () => {
  it('stay within their memory, evenly spread', () => {
    const keyframes = new Keyframes(100_000);
    for (let frame = 0; frame <= 9000; frame++) {
      keyframes.offer(frame, () => ({ snapshot: new Int32Array(250).fill(frame), names: [] }));
      expect(keyframes.sizeBytes).toBeLessThanOrEqual(100_000);
    }
    expect([0, 127, 128, 9000].map((frame) => keyframes.before(frame).snapshot[0])).toEqual([
      0, 0, 128, 8960,
    ]);
  });
});
