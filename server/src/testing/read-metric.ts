/** The value of one series of a relay's /metrics; 0 if it has none. */
export async function readMetric(url: string, series: string): Promise<number> {
  const lines = (await (await fetch(new URL('metrics', url))).text()).split('\n');
  return Number(lines.find((line) => line.startsWith(`${series} `))?.slice(series.length) ?? 0);
}
