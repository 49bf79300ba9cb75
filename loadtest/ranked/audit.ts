// Compares what the bots were told with what the database has.
import { itemAt } from '../../engine/item-at.ts';
import type { MatchOver } from '../../schema/messages.ts';
import { type Check, none } from '../soak/checks.ts';
import { queryPostgres } from '../store/scratch-postgres.ts';
import { mean } from '../support/statistics.ts';
import { figure } from '../support/table.ts';

/** With a handful of matches each, luck still has its say. */
const LEAST_CORRELATION = 0.6;
const STORED_PER_POINT = 1e6;

export interface Entrant {
  playerId?: string;
  skill: number;
  /** By match, the last word on it. */
  results: Map<string, MatchOver>;
}

interface Change {
  match_id: string;
  player_id: string;
  before: number;
  after: number;
}

function ranksOf(values: number[]): number[] {
  const sorted = values.toSorted((a, b) => a - b);
  return values.map((value) => (sorted.indexOf(value) + sorted.lastIndexOf(value)) / 2);
}

/** Spearman's: 1 if both lists put everyone in the same order. */
export function rankCorrelation(first: number[], second: number[]): number {
  const centred = (ranks: number[]) => ranks.map((rank) => rank - (ranks.length - 1) / 2);
  const [a, b] = [centred(ranksOf(first)), centred(ranksOf(second))];
  const product = (x: number[], y: number[]) => mean(x.map((each, at) => each * itemAt(y, at)));
  return product(a, b) / Math.sqrt(product(a, a) * product(b, b));
}

export async function audit(databaseUrl: string, entrants: Entrant[]) {
  const read = <Row>(text: string) => queryPostgres(databaseUrl, text) as Promise<Row[]>;
  const points = (column: string) => `${column}::float8 / ${STORED_PER_POINT}`;
  const matches = await read<{ id: string }>('select id from matches');
  const ratings = await read<{ player_id: string; rating: number; matches: number }>(
    `select player_id, ${points('rating')} as rating, matches from ratings`,
  );
  const changes = await read<Change>(`select match_id, player_id,
      ${points('rating_before')} as before, ${points('rating_after')} as after
    from rating_changes join ratings on ratings.id = rating_id
      join matches on matches.id = match_id order by seq`);

  const notRatedOnce = matches.filter(
    ({ id }) => changes.filter((change) => change.match_id === id).length !== 2,
  );
  const brokenChains = ratings.filter(({ player_id, rating, matches: count }) => {
    const own = changes.filter((change) => change.player_id === player_id);
    const follows = own.every(({ before }, at) => before === (own[at - 1]?.after ?? 1500));
    return !follows || own.length !== count || own.at(-1)?.after !== rating;
  });
  const untrue = entrants.flatMap(({ playerId, results }) =>
    [...results].filter(([matchId, { saved, rating }]) => {
      const stored = changes.find(
        (each) => each.match_id === matchId && each.player_id === playerId,
      );
      return (
        saved && (!stored || stored.before !== rating?.before || stored.after !== rating.after)
      );
    }),
  );
  const ratingOf = ({ playerId }: Entrant) => ratings.find((row) => row.player_id === playerId);
  const correlation = rankCorrelation(
    entrants.map(({ skill }) => skill),
    entrants.map((entrant) => ratingOf(entrant)?.rating ?? 1500),
  );
  const checks: Check[] = [
    none('stored matches not rated exactly once', notRatedOnce.length),
    none('ratings that do not follow from their changes', brokenChains.length),
    none('results told otherwise than they are stored', untrue.length),
    none('bots without a rating', entrants.filter((entrant) => !ratingOf(entrant)).length),
    [
      `rank correlation of skill and rating, at least ${LEAST_CORRELATION}`,
      figure(correlation, 2),
      correlation >= LEAST_CORRELATION,
    ],
  ];
  return { matchCount: matches.length, checks };
}
