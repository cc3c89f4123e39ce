import * as v from 'valibot';

const schema = v.object({
  PORT: v.optional(v.pipe(v.string(), v.digits(), v.transform(Number), v.maxValue(65535)), '3000'),
  HOST: v.optional(v.string()),
  REFEREE: v.optional(v.picklist(['on', 'off']), 'on'),
});

export type Settings = v.InferOutput<typeof schema>;

/** A reason not to start, which is told in one line. */
export class StartError extends Error {}

export function readSettings(environment: Readonly<Record<string, string | undefined>>): Settings {
  const result = v.safeParse(schema, environment);
  if (result.success) return result.output;
  throw new StartError(`The setting ${v.getDotPath(result.issues[0])} is wrong: ${result.issues[0].message}`);
}
