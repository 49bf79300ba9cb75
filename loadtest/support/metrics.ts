import type { ServerProcess } from './server-process.ts';

/** By series, as in `coinop_rooms{game="car_race"}`. */
export type Metrics = Map<string, number>;

export async function readMetrics({ url, adminPassword }: ServerProcess): Promise<Metrics> {
  const headers = { authorization: `Basic ${btoa(`admin:${adminPassword}`)}` };
  const response = await fetch(new URL('/metrics', url), { headers });
  if (!response.ok) throw new Error(`/metrics answered ${response.status}.`);
  const samples = (await response.text()).matchAll(/^([^#].*) (\S+)$/gm);
  return new Map(Array.from(samples, ([, series = '', value]) => [series, Number(value)]));
}

export function growth(before: Metrics, after: Metrics): Metrics {
  return new Map([...after].map(([series, value]) => [series, value - (before.get(series) ?? 0)]));
}

function matching(metrics: Metrics, name: string, label: string) {
  return [...metrics].filter(([series]) => series.split('{')[0] === name && series.includes(label));
}

/** Of all series with this name, or of those with this label. */
export function sumOf(metrics: Metrics, name: string, label = ''): number {
  return matching(metrics, name, label).reduce((sum, [, value]) => sum + value, 0);
}

/** The edge of the histogram's bucket that holds the 99th percentile of the race's ticks. */
export function raceLatenessP99Ms(metrics: Metrics): number {
  const buckets = matching(metrics, 'coinop_tick_lateness_seconds_bucket', 'hz="24"');
  const ticks = buckets.at(-1)?.[1] ?? 0;
  const [series = ''] = buckets.find(([, count]) => count > 0 && count >= 0.99 * ticks) ?? [];
  return 1000 * Number(/le="(.+?)"/.exec(series)?.[1]?.replace('Inf', 'Infinity'));
}
