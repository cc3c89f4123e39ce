import { distance, fx } from '@lockstep-arena/shared';
import { ScriptedMatch, syncTest } from '@lockstep-arena/shared/testing';
import { expect, it, vi } from 'vitest';
import { Rapier } from './engine.ts';
import { engineUsage } from './index.ts';
import { yard } from './test-yard.ts';

const checksumAfter = (frames) => {
  const { simulation } = new ScriptedMatch(yard).run(frames);
  simulation.dispose();
  return simulation.checksum();
};

it('goes on alike from a state saved after any frame, and frees every world', () => {
  const { worlds } = engineUsage();
  expect(syncTest(yard, { seconds: 6 }).unreached).toEqual([]);
  expect(engineUsage().worlds).toBe(worlds);
});

it('starts afresh from the rows when it has no bytes', () => {
  const match = new ScriptedMatch(yard).run(30);
  match.simulation.restore(match.simulation.store.snapshot());
  expect([...match.run(30).state.stack].at(-1).y / 65536).toBeCloseTo(9.5, 1);
});

it('refuses bytes that are not a world, and keeps the one that it has', () => {
  const match = new ScriptedMatch(yard).run(20);
  const bytes = match.state.world.save();
  const { worlds } = engineUsage();
  for (const length of [0, 3, 8, 200, bytes.length >> 1, bytes.length - 1])
    expect(() => match.state.world.load(bytes.slice(0, length), () => match.simulation)).toThrow(
      'The physics engine cannot read this world.',
    );
  expect(engineUsage().worlds).toBe(worlds);
  expect(match.run(20).simulation.checksum()).toBe(checksumAfter(40));
});

it('ends only the world in which the engine traps, twenty times over', () => {
  const neighbour = new ScriptedMatch(yard).run(20);
  const victim = new ScriptedMatch(yard).run(1);
  const start = victim.simulation.snapshot();
  const { step } = Rapier.PhysicsPipeline.prototype;
  // With its bodies taken from under it, the engine panics deep in its step.
  const spy = vi.spyOn(Rapier.PhysicsPipeline.prototype, 'step').mockImplementation(function (...parts) {
    step.apply(this, parts.with(5, new Rapier.RigidBodySet()));
  });
  for (let count = 0; count < 20; count++) {
    victim.simulation.restore(start);
    expect(() => victim.run()).toThrow('The rules threw at frame 2: The physics engine failed');
  }
  spy.mockRestore();
  expect(() => victim.run()).toThrow('The physics engine failed');
  victim.simulation.dispose();
  expect(neighbour.run(20).simulation.checksum()).toBe(checksumAfter(40));
});

it('is rebuilt from the rows of an uploaded save, and a stack still stands', () => {
  const match = new ScriptedMatch(yard).run(20);
  const loaded = new ScriptedMatch(yard, { from: match.save(), isUploaded: true }).run(60);
  const before = [...match.state.stack];
  expect(loaded.state.stack.count).toBe(10);
  [...loaded.state.stack].forEach((crate, level) =>
    expect(distance(crate, before[level])).toBeLessThan(fx('0.05')),
  );
  for (const { simulation } of [match, loaded]) simulation.dispose();
});
