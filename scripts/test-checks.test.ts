import { expect, test } from 'vitest';
import { checksOf } from './test-checks.ts';

const games = ['tag', 'robot-tag'].map((id) => ({ id, settings: {} }));

test.each([[['Tag']], [['tag', 'robot-tag']], [['--watch']]])(
  '%j is refused, and the games are named',
  (words) => {
    expect(() => checksOf(words, games)).toThrow(/There is no game '.+'\. .* has: tag, robot-tag\.\nUsage/);
  },
);

test('a game is told from one whose name holds its own', () => {
  const commands = checksOf(['tag'], games)
    .flat()
    .map(({ command }) => command)
    .join('\n');
  const title = new RegExp(/ -t "(.*)"/.exec(commands)[1]);
  expect("the golden replay of 'tag' plays").toMatch(title);
  for (const other of ['robot-tag', 'tag-team'])
    expect(`the golden replay of '${other}' plays`).not.toMatch(title);
});
