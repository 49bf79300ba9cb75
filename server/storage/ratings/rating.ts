// Rates matches, in the transaction that stores them.
import { isProvisional, type RatingChange } from '../../../schema/players.ts';
import { rateSides, settledForMs } from '../../rating-rules.ts';
import { NEW_RATING } from '../../ratings.ts';
import { insertRows, listOf } from '../bulk.ts';
import type { MatchRecord } from '../match-record.ts';
import type { SavedMatch } from '../matches.ts';
import type { Queries, Tables } from '../tables.ts';
import { DAY_MS } from '../time.ts';
import { fromStored, ratingIdOf, ratingIn, toStored } from './rows.ts';

/** How far back earlier matches against the same player count. */
const MEETINGS_COUNTED_MS = DAY_MS;

type Change = Tables['rating_changes'];

/** Those who are still players, and have someone of another side to be measured against. */
function contestantsOf({ standings, ratedSides = [] }: MatchRecord) {
  const contestants = standings.flatMap(({ playerId, seat, place }, ordinal) => {
    const side = ratedSides.findIndex((seats) => seats.includes(seat));
    return playerId && side >= 0 ? { playerId, side, place, ordinal } : [];
  });
  return new Set(contestants.map(({ side }) => side)).size > 1 ? contestants : [];
}

/**
 * Rates those that are new, in order, and gives each `saved` its changes. One that was there
 * already gets those that it made then. No other process writes meanwhile, so none is lost.
 */
export async function rateMatches(queries: Queries, records: MatchRecord[], saved: SavedMatch[]) {
  const rated = records.filter((record) => contestantsOf(record).length > 0);
  if (rated.length === 0) return saved;
  const ledger = await readLedger(queries, rated);
  const withChanges = saved.map((result, index) => {
    const record = records[index];
    if (!record || !rated.includes(record)) return result;
    if (result.isNew) ledger.rate(record);
    return { ...result, ratings: ledger.changesIn(record) };
  });
  await ledger.write(queries);
  return withChanges;
}

async function readLedger(queries: Queries, records: MatchRecord[]): Promise<Ledger> {
  const ids = records.flatMap((record) =>
    contestantsOf(record).map(({ playerId }) => ratingIdOf(record.game, playerId)),
  );
  const wanted = listOf([...new Set(ids)]);
  const earliestMs = Math.min(...records.map(({ at }) => Date.parse(at)));
  const ratings = await queries
    .selectFrom('ratings')
    .selectAll()
    .where('id', 'in', wanted)
    .execute();
  const changes = await queries
    .selectFrom('rating_changes')
    .selectAll()
    .where('rating_id', 'in', wanted)
    .where('at', '>=', new Date(earliestMs - MEETINGS_COUNTED_MS).toISOString())
    .execute();
  return new Ledger(ratings, changes);
}

/** Some players' ratings and their latest changes, in memory. */
class Ledger {
  private readonly ratings: Map<string, Tables['ratings']>;
  /** By rating, and then by match. */
  private readonly changes = new Map<string, Map<string, Change>>();
  private readonly added: Change[] = [];

  constructor(ratings: Tables['ratings'][], changes: Change[]) {
    this.ratings = new Map(ratings.map((row) => [row.id, row]));
    for (const change of changes) this.changesOf(change.rating_id).set(change.match_id, change);
  }

  rate(record: MatchRecord): void {
    const { game, at, id: match_id } = record;
    const atMs = Date.parse(at);
    const contestants = contestantsOf(record).map((each) => {
      const id = ratingIdOf(game, each.playerId);
      const row = this.ratings.get(id);
      return { ...each, id, row, rating: row ? ratingIn(row, atMs) : NEW_RATING };
    });
    const rated = rateSides(contestants, (a, b) => this.meetings(a.id, b.id, atMs));
    for (const { id, playerId, side, row, rating, after } of rated) {
      // A result that comes late must not make its player look absent.
      const rated_at = row && row.rated_at > at ? row.rated_at : at;
      this.ratings.set(id, {
        id,
        game,
        player_id: playerId,
        rating: toStored(after.rating),
        deviation: toStored(after.deviation),
        volatility: toStored(after.volatility),
        matches: (row?.matches ?? 0) + 1,
        rated_at,
        settled_until: new Date(Date.parse(rated_at) + settledForMs(after)).toISOString(),
      });
      const change = {
        ...{ id: `${match_id}/${playerId}`, rating_id: id, match_id, side, at },
        rating_before: toStored(rating.rating),
        rating_after: toStored(after.rating),
        deviation_after: toStored(after.deviation),
      };
      this.changesOf(id).set(match_id, change);
      this.added.push(change);
    }
  }

  /** By the index of the standing. */
  changesIn(record: MatchRecord): Record<number, RatingChange> {
    const changes: Record<number, RatingChange> = {};
    for (const { playerId, ordinal } of contestantsOf(record)) {
      const change = this.changesOf(ratingIdOf(record.game, playerId)).get(record.id);
      if (!change) continue;
      changes[ordinal] = {
        before: fromStored(change.rating_before),
        after: fromStored(change.rating_after),
        isProvisional: isProvisional({ deviation: fromStored(change.deviation_after) }),
      };
    }
    return changes;
  }

  async write(queries: Queries): Promise<void> {
    const ids = new Set(this.added.map((change) => change.rating_id));
    const rows = [...ids].flatMap((id) => this.ratings.get(id) ?? []);
    if (rows.length === 0) return;
    await keepRatings(queries, rows);
    await insertRows(queries, 'rating_changes', this.added).execute();
  }

  private meetings(a: string, b: string, atMs: number): number {
    const theirs = this.changesOf(b);
    return [...this.changesOf(a).values()].filter(({ match_id, side, at }) => {
      const isRecent = atMs - Date.parse(at) < MEETINGS_COUNTED_MS;
      return isRecent && theirs.has(match_id) && theirs.get(match_id)?.side !== side;
    }).length;
  }

  private changesOf(ratingId: string): Map<string, Change> {
    const changes = this.changes.get(ratingId) ?? new Map<string, Change>();
    this.changes.set(ratingId, changes);
    return changes;
  }
}

/** Each takes the place of one that has counted fewer matches. */
export async function keepRatings(queries: Queries, rows: Tables['ratings'][]): Promise<void> {
  await insertRows(queries, 'ratings', rows)
    .onConflict((conflict) =>
      conflict
        .column('id')
        .doUpdateSet((row) => ({
          rating: row.ref('excluded.rating'),
          deviation: row.ref('excluded.deviation'),
          volatility: row.ref('excluded.volatility'),
          matches: row.ref('excluded.matches'),
          rated_at: row.ref('excluded.rated_at'),
          settled_until: row.ref('excluded.settled_until'),
        }))
        .whereRef('ratings.matches', '<', 'excluded.matches'),
    )
    .execute();
}
