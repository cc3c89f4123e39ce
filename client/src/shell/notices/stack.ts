const stacks = new WeakMap<Error, string | undefined>();

/** An error's stack. In dev, later calls give it with the lines of the source. */
export function stackOf(error: Error): string | undefined {
  if (!stacks.has(error)) {
    stacks.set(error, error.stack);
    if (import.meta.env.DEV) {
      import('./source-stack.ts')
        .then(async ({ sourceStack }) => stacks.set(error, await sourceStack(error.stack ?? '')))
        .catch(console.warn);
    }
  }
  return stacks.get(error);
}
