import { expect, it } from 'vitest';
import { Course } from './course.ts';

it('passes over a lesson until it is due, and counts only the time for which it was shown', () => {
  let isDue = false;
  const first = { text: 'First', isDue: () => isDue, isLearnt: () => false };
  const second = { text: 'Second', isLearnt: () => false };
  const course = new Course([first, second]);
  expect(course.show(29)).toBe(second);
  isDue = true;
  expect([course.show(29), course.show(1), course.show(1), course.show(1)]).toEqual([
    first,
    first,
    second,
    undefined,
  ]);
});

it('never goes back to a lesson that was learnt, even out of turn', () => {
  let isLearnt = true;
  const first = { text: 'First', isLearnt: () => false };
  const course = new Course([first, { text: 'Second', isLearnt: () => isLearnt }]);
  course.show(30);
  isLearnt = false;
  expect(course.show(1)).toBeUndefined();
});
