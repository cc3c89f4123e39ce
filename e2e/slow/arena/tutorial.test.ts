import { expect, onTestFinished, test } from 'vitest';
import { Folder } from '../../support/folder.ts';

test("the tutorial's code applies, and passes the checks that it names", () => {
  const project = Folder.withInstalledProject();
  onTestFinished(() => project.remove());
  const tutorial = project.read('docs/tutorial.md');
  const blockCount = tutorial.match(/^(@@ |```ts)/gm).length;
  expect(project.follow(tutorial)).toBe(blockCount);

  const commands = /## .*Check it\n[^]*?```sh\n([^]*?)```/.exec(tutorial)[1].trim().split('\n');
  const output = commands.map((command) => project.run(command)).join('');
  expect(output).toContain('1 passed');
});
