import { fileOf } from '../../assets/gltf-file.ts';
import { COSTLY_LOOKS, FIGURES_ONLY, LOOKS } from '../../assets/looks.ts';
import { SHAPES } from '../../assets/shapes.ts';
import { IS_SOAK } from '../../support/soak.ts';
import { expect, test } from './fixtures.ts';

/** Of the pixels that a model covers. Some along its edges may fall either way. */
const MOST_WRONG = 0.02;

test("a model looks as in Three.js's own loader, as a figure and in a crowd", async ({ range }) => {
  const files = { ...SHAPES, ...LOOKS, ...FIGURES_ONLY, ...(IS_SOAK ? COSTLY_LOOKS : {}) };
  for (const [name, write] of Object.entries(files)) {
    const twins = [false, true].map((isPlain) => [...fileOf((file) => write(file, isPlain))]);
    const { failures, covered, figure, crowd } = await range.evaluate((both) => likenessOf(...both), twins);
    expect.soft(covered, name).toBeGreaterThan(200);
    expect.soft(figure, `${name}, as a figure`).toBeLessThan(MOST_WRONG);
    expect.soft(failures, name).toHaveLength(name in FIGURES_ONLY ? 1 : 0);
    if (!(name in FIGURES_ONLY)) expect.soft(crowd, `${name}, in a crowd`).toBeLessThan(MOST_WRONG);
  }
});
