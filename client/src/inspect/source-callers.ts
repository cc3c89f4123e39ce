import { type Caller, callersIn } from '@lockstep-arena/shared/inspect';

export async function sourceCallers(stack: string): Promise<Caller[]> {
  if (!import.meta.env.DEV) return [];
  const { sourceLine, sourceStack } = await import('../shell/notices/source-stack.ts');
  const callers = callersIn(await sourceStack(stack));
  return Promise.all(
    callers.map(async (each) => ({ ...each, code: await sourceLine(stack, each.file, each.line) })),
  );
}
