/** The values of these series in one reading of a relay's /metrics; 0 for any that it lacks. */
export async function readMetrics(url: string, names: readonly string[]): Promise<number[]> {
  const lines = (await (await fetch(new URL('metrics', url))).text()).split('\n');
  return names.map((name) =>
    Number(lines.find((line) => line.startsWith(`${name} `))?.slice(name.length) ?? 0),
  );
}

export async function readMetric(url: string, name: string): Promise<number> {
  return (await readMetrics(url, [name]))[0];
}
