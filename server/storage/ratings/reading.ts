// Reads ratings: for a profile, for the queue, and as a board.
import { sql } from 'kysely';
import type { BoardRow, Profile } from '../../../schema/players.ts';
import { NEW_RATING } from '../../ratings.ts';
import { listOf } from '../bulk.ts';
import type { Queries } from '../tables.ts';
import { timeIn } from '../time.ts';
import { fromStored, ratingIdOf, ratingIn } from './rows.ts';

export async function readRatings(queries: Queries, playerId: string): Promise<Profile['ratings']> {
  const own = queries.selectFrom('ratings').selectAll().where('player_id', '=', playerId);
  const entries = (await own.execute()).map((row) => {
    const { rating, deviation } = ratingIn(row);
    return [row.game, { rating, deviation, matches: row.matches }] as const;
  });
  return Object.fromEntries(entries);
}

/** The latest first. */
export async function readRatingChanges(
  queries: Queries,
  playerId: string,
  limit = Number.MAX_SAFE_INTEGER,
) {
  const rows = await queries
    .selectFrom('rating_changes')
    .innerJoin('ratings', 'ratings.id', 'rating_id')
    .select(['match_id as matchId', 'game', 'at', 'rating_before', 'rating_after'])
    .where('player_id', '=', playerId)
    .orderBy('at', 'desc')
    .limit(limit)
    .execute();
  return rows.map(({ rating_before, rating_after, ...match }) => {
    return { ...match, before: fromStored(rating_before), after: fromStored(rating_after) };
  });
}

/** What the queue needs to know of a ticket's players. */
export interface Strength {
  /** Their mean. */
  rating: number;
  /** Those in the first player's latest rated match. */
  lastOpponents: string[];
}

/** Someone anonymous counts as new. */
export async function readStrength(
  queries: Queries,
  { game, playerIds }: { game: string; playerIds: (string | undefined)[] },
): Promise<Strength> {
  const ids = playerIds.map((playerId) => ratingIdOf(game, playerId ?? ''));
  const known = queries.selectFrom('ratings').select('rating').where('id', 'in', listOf(ids));
  const ratings = (await known.execute()).map(({ rating }) => fromStored(rating));
  const total = ids.reduce((sum, _, index) => sum + (ratings[index] ?? NEW_RATING.rating), 0);
  const { rows } = await sql<{ player_id: string }>`select player_id from rating_changes
    join ratings on ratings.id = rating_id
    where rating_id <> ${ids[0]} and match_id = (
      select match_id from rating_changes where rating_id = ${ids[0]} order by at desc limit 1
    )`.execute(queries);
  return { rating: total / ids.length, lastOpponents: rows.map((row) => row.player_id) };
}

/** Only ratings that have settled. With `around`, that player is in the middle, or there are no rows. */
export async function readRatingBoard(
  queries: Queries,
  { game, limit, around }: { game: string; limit: number; around?: string },
): Promise<BoardRow[]> {
  const settled = queries
    .selectFrom('ratings')
    .where('game', '=', game)
    .where('settled_until', '>', timeIn());
  let skipped = 0;
  if (around !== undefined) {
    const own = await settled.select('rating').where('player_id', '=', around).executeTakeFirst();
    if (!own) return [];
    const isAbove = sql<boolean>`(rating > ${own.rating}
      or rating = ${own.rating} and player_id < ${around})`;
    const { above, total } = await settled
      .select(sql<number>`count(*) filter (where ${isAbove})`.as('above'))
      .select(sql<number>`count(*)`.as('total'))
      .executeTakeFirstOrThrow();
    skipped = Math.max(0, Math.min(above - Math.floor((limit - 1) / 2), total - limit));
  }
  const rows = await settled
    .innerJoin('players', 'players.id', 'player_id')
    .select(['player_id as playerId', 'name', 'rating', 'rated_at as at'])
    .orderBy('rating', 'desc')
    .orderBy('player_id')
    .limit(limit)
    .offset(skipped)
    .execute();
  return rows.map(({ playerId, name, rating, at }, index) => {
    const score = Math.round(fromStored(rating));
    return { rank: skipped + index + 1, playerId, name, score, at, replayId: null };
  });
}
