import { TICK_MS } from '../../games/car-race/constants.ts';
import { percentile } from '../support/statistics.ts';
import { figure, table } from '../support/table.ts';
import type { Conditions } from './heat.ts';
import type { Tally } from './tally.ts';

const FAR_CONTACT_UNITS = 4;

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
  { name: '… NPCs or bots alone', digits: 2, of: (t) => percentile(t.npcErrors, 95), target: 1 },
  { name: '… players alone', digits: 2, of: (t) => percentile(t.humanErrors, 95), target: 1 },
  { name: 'contacts drawn over 4 units apart, %', digits: 1, of: (t) => (100 * farContacts(t)) / t.contactGaps.length, target: 1 },
  { name: 'control after a cut, worst, ms', digits: 0, of: (t) => percentile(t.recoveriesMs.cut, 100), target: 1000 },
  { name: 'control after silence, worst, ms', digits: 0, of: (t) => percentile(t.recoveriesMs.silence, 100), target: 1000 },
  { name: 'presses timed', digits: 0, of: (t) => t.responsesMs.length },
  { name: 'inputs', digits: 0, of: (t) => t.inputs },
  { name: 'contacts', digits: 0, of: (t) => t.contactGaps.length },
];

/** With a column for each result. */
export function resultTable(results: Result[]): string {
  const heads = results.map(
    ({ conditions }) => `${conditions.roundTripMs} ${conditions.predict ? 'on' : 'off'}`,
  );
  const rows = FIGURES.map((row) => [
    row.name,
    row.target === undefined ? '' : `< ${Number(row.target.toFixed(1))}`,
    ...results.map(({ tally }) => figure(row.of(tally), row.digits)),
  ]);
  return table(['round trip in ms, prediction', 'target', ...heads], rows);
}

/** By name. A figure that could not be measured counts as missed. */
export function missedTargets(tally: Tally): string[] {
  return FIGURES.filter((row) => row.target !== undefined && !(row.of(tally) < row.target)).map(
    ({ name }) => name,
  );
}
