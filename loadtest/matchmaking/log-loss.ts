// How well the ratings foretell real races.
import { itemAt } from '../../engine/item-at.ts';
import { NEW_RATING, rate, type Rating, winChance } from '../../server/ratings.ts';
import { mean } from '../support/statistics.ts';

/** The seasons before it only teach. */
const FIRST_SCORED_DATE = '2002';
const COLUMNS = ['date', 'position', 'driver'];

/** By date, the classified finishers. Throws unless the text has those columns. */
function racesIn(csv: string) {
  const lines = csv.trim().split(/\r?\n/);
  const [head = [], ...rows] = lines.map((line) => line.split(',').map((cell) => cell.trim()));
  const indices = COLUMNS.map((name) => head.indexOf(name));
  if (indices.includes(-1)) throw new Error(`The results need the columns ${COLUMNS.join(', ')}.`);
  const races = new Map<string, { driver: string; place: number }[]>();
  for (const row of rows) {
    const [date = '', position = '', driver = ''] = indices.map((index) => row[index]);
    if (!/^[1-9]\d*$/.test(position)) continue;
    races.set(date, [...(races.get(date) ?? []), { driver, place: Number(position) }]);
  }
  return [...races].sort(([a], [b]) => a.localeCompare(b));
}

/** Foretells every pair of finishers in each race, and then learns from that race. */
export function logLossOf(csv: string) {
  const ratings = new Map<string, Rating>();
  const chances: number[] = [];
  for (const [date, finishers] of racesIn(csv)) {
    const before = finishers.map(({ driver }) => ratings.get(driver) ?? NEW_RATING);
    const places = finishers.map(({ place }) => place);
    for (const [a, own] of date >= FIRST_SCORED_DATE ? before.entries() : []) {
      const beaten = before.filter((_, b) => itemAt(places, a) < itemAt(places, b));
      chances.push(...beaten.map((other) => winChance(own, other)));
    }
    rate(before, places).forEach((after, at) => ratings.set(itemAt(finishers, at).driver, after));
  }
  return {
    pairs: chances.length,
    logLoss: mean(chances.map((chance) => -Math.log(chance))),
    rightShare: mean(chances.map((chance) => (1 + Math.sign(chance - 0.5)) / 2)),
  };
}
