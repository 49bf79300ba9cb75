import { TICK_MS } from '../../games/car-race/constants.ts';
import type { Conditions } from './heat.ts';
import type { Tally } from './tally.ts';

const FAR_CONTACT_UNITS = 4;
/** The targets hold for this round trip, with prediction on. */
export const TARGET_ROUND_TRIP_MS = 150;

export interface Result {
  conditions: Conditions;
  tally: Tally;
}

interface Figure {
  name: string;
  digits: number;
  /** NaN without samples. */
  of(tally: Tally): number;
  /** The figure is to stay under this. */
  target?: number;
}

function percentile(values: number[], percent: number): number {
  return Float64Array.from(values).sort()[Math.ceil((percent / 100) * values.length) - 1] ?? NaN;
}

const farContacts = (tally: Tally) =>
  tally.contactGaps.filter((gap) => gap > FAR_CONTACT_UNITS).length;

// prettier-ignore
const FIGURES: Figure[] = [
  { name: 'measured round trip, ms', digits: 0, of: (t) => percentile(t.roundTripsMs, 50) },
  { name: 'press to response, p50, ms', digits: 0, of: (t) => percentile(t.responsesMs, 50) },
  { name: 'press to response, p95, ms', digits: 0, of: (t) => percentile(t.responsesMs, 95), target: TICK_MS },
  { name: 'late inputs, %', digits: 2, of: (t) => (100 * t.lateInputs) / t.inputs, target: 1 },
  { name: 'own correction, p99, units', digits: 3, of: (t) => percentile(t.corrections, 99), target: 0.1 },
  { name: 'rival error, p95, units', digits: 2, of: (t) => percentile(t.npcErrors.concat(t.humanErrors), 95), target: 1 },
  { name: '… NPCs alone', digits: 2, of: (t) => percentile(t.npcErrors, 95), target: 1 },
  { name: '… players alone', digits: 2, of: (t) => percentile(t.humanErrors, 95), target: 1 },
  { name: 'contacts drawn over 4 units apart, %', digits: 1, of: (t) => (100 * farContacts(t)) / t.contactGaps.length, target: 1 },
  { name: 'control after a cut, worst, ms', digits: 0, of: (t) => percentile(t.recoveriesMs.cut, 100), target: 1000 },
  { name: 'control after silence, worst, ms', digits: 0, of: (t) => percentile(t.recoveriesMs.silence, 100), target: 1000 },
  { name: 'presses timed', digits: 0, of: (t) => t.responsesMs.length },
  { name: 'inputs', digits: 0, of: (t) => t.inputs },
  { name: 'contacts', digits: 0, of: (t) => t.contactGaps.length },
];

/** A Markdown table with a column for each result, and the names of the targets that were missed. */
export function report(results: Result[]): { table: string; missed: string[] } {
  const heads = results.map(
    ({ conditions }) => `${conditions.roundTripMs} ${conditions.predict ? 'on' : 'off'}`,
  );
  const rows = FIGURES.map((figure) => [
    figure.name,
    figure.target === undefined ? '' : `< ${Number(figure.target.toFixed(1))}`,
    ...results.map(({ tally }) => figure.of(tally).toFixed(figure.digits).replace('NaN', '–')),
  ]);
  const head = ['round trip in ms, prediction', 'target', ...heads];
  const widths = head.map((_, column) =>
    Math.max(...[head, ...rows].map((row) => row[column]?.length ?? 0)),
  );
  const line = (row: string[]) =>
    `| ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(' | ')} |`;
  const table = [head, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join('\n');

  const judged = results.filter(
    ({ conditions }) => conditions.predict && conditions.roundTripMs === TARGET_ROUND_TRIP_MS,
  );
  const missed = FIGURES.filter((figure) =>
    judged.some(({ tally }) => figure.target !== undefined && !(figure.of(tally) < figure.target)),
  );
  return { table, missed: missed.map(({ name }) => name) };
}
