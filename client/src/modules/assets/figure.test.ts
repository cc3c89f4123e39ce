import { Box3, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { Figure } from './figure.ts';
import { Model } from './model.ts';
import { partsOf } from './parts.ts';
import { Pose } from './pose.ts';
import { pillarFile, pillarModel } from './test-rig.ts';

const clock = { tick: 45, ticksAhead: 1.5, ticksPerSecond: 30 };

function topAfter(animate, model = pillarModel(), figure = new Figure(model)) {
  const pose = new Pose(clock, model);
  animate(pose);
  figure.show(pose);
  return figure.getObjectByName('Top');
}

const boundsOf = (figure) => new Box3().setFromObject((figure.updateMatrixWorld(), figure), true);
const colorsOf = (figure) =>
  partsOf(figure).map(({ material }) => [material.name, material.color.getHexString()]);

describe('a pose', () => {
  it.each([
    ['nothing', () => {}, 1],
    ['a loop at the playhead', (pose) => pose.loop('Rise'), 2.5],
    ['a loop past its end', (pose) => pose.loop('Rise', 4.5), 1.5],
    ['a loop before its start', (pose) => pose.loop('Rise', -0.5), 2.5],
    ['half of a loop', (pose) => pose.loop('Rise', 1, 0.5), 1.5],
    ['a count of ticks', (pose) => pose.once('Rise', pose.secondsOf(31.5)), 2],
    ['a clip fitted to the rules', (pose) => pose.once('Rise', 0.25, 1), 1.5],
    ['a clip that has yet to start', (pose) => pose.once('Rise', -0.1), 1],
    ['a clip that is over', (pose) => pose.once('Rise', 2.1), 1],
    ['a clip half faded out', (pose) => pose.once('Rise', 1.925), 1 + 1.925 / 2],
    ['a clip that is held', (pose) => pose.hold('Rise', 9), 3],
    ['a clip that covers another', (pose) => (pose.at('Rise', 1), pose.at('Bow', 0)), 1],
    ['a clip that fades into itself', (pose) => (pose.at('Rise', 1), pose.at('Rise', 0, 0.25)), 2.5],
  ])('of %s puts the bone where it should be', (_, animate, y) => {
    expect(topAfter(animate).position.y).toBeCloseTo(y, 5);
  });

  it('is the same to the last bit, whatever was shown before', () => {
    const at = (seconds) => (pose) => {
      if (seconds > 1) pose.loop('Sway', seconds);
      pose.loop('Rise', seconds, 0.7);
      pose.once('Bow', seconds - 0.5, 3);
      pose.loop('Sway', seconds, 0.3);
    };
    const model = pillarModel();
    const numbersAfter = (...times) => {
      const figure = new Figure(model);
      const top = times.map((seconds) => topAfter(at(seconds), model, figure)).at(-1);
      return [...top.position, ...top.quaternion];
    };
    const joinedLate = numbersAfter(0.6);
    expect(numbersAfter(0, 0.2, 0.4, 0.6)).toEqual(joinedLate);
    expect(numbersAfter(3.4, 9, 0.6, 0.6)).toEqual(joinedLate);
    expect(numbersAfter(0.61)).not.toEqual(joinedLate);
  });

  it('passes over a wrong clip, and lists the right ones once', () => {
    const faults = [];
    const animate = (pose) => (pose.at('Rise', 1), pose.loop('rise'), pose.once('rise', 0.5));
    expect(topAfter(animate, pillarModel({}, faults)).position.y).toBe(3);
    expect(faults).toEqual(["has no clip 'rise'. Its clips are: Rise, Bow, Sway."]);
  });
});

describe('a figure', () => {
  it('has the height asked for, and stands as it was modelled', () => {
    const model = pillarModel({ height: 6, lift: -1 });
    const figure = new Figure(model);
    expect([boundsOf(figure).min.y, boundsOf(figure).max.y]).toEqual([-1, 5]);
    const top = topAfter((pose) => pose.at('Bow', 1), model, figure);
    expect(top.getWorldPosition(new Vector3()).z).toBeCloseTo(4);
  });

  it('is a box until its file has come, and keeps its tint', () => {
    const model = new Model({ height: 4, tinted: ['Cloth'] }, () => {});
    const [figure, other] = [new Figure(model), new Figure(model)];
    figure.tint('#00ff00');
    expect(boundsOf(figure).max.y).toBe(4);
    expect(colorsOf(figure)).toEqual([['', '00ff00']]);
    model.fill(pillarFile());
    expect(Object.fromEntries(colorsOf(figure))).toEqual({ Felt: 'ff0000', Cloth: '00ff00' });
    expect(Object.fromEntries(colorsOf(other))).toEqual({ Felt: 'ff0000', Cloth: 'ffffff' });
    expect(partsOf(figure)[1].geometry).toBe(partsOf(other)[1].geometry);
  });

  it('leaves out hidden parts, and lists the names for a wrong one', () => {
    const faults = [];
    expect(colorsOf(new Figure(pillarModel({ hidden: ['Hat', 'Cape'] }, faults)))).toEqual([
      ['Cloth', 'ffffff'],
    ]);
    expect(faults).toEqual(["has no material or part 'Cape'. It has: Felt, Hat, Cloth."]);
  });
});
