// Reads what is stored about one player.
import { sql } from 'kysely';
import { itemAt } from '../../../engine/item-at.ts';
import type { Scores } from '../../../engine/result.ts';
import type { FoundPlayer } from '../../../schema/admin.ts';
import { foldName } from '../../../schema/names.ts';
import type { PersonalBest, PlayedMatch, Profile } from '../../../schema/players.ts';
import { declaredBoard, isAllTimeBest } from '../bests.ts';
import { ranksOf } from '../boards.ts';
import { readRatings } from '../ratings/reading.ts';
import type { Queries } from '../tables.ts';

const RECENT_MATCHES = 10;
const MAX_FOUND = 50;

function players(queries: Queries) {
  return queries
    .selectFrom('players')
    .select(['id', 'name', 'user_id as userId', 'address', 'created_at as createdAt']);
}

export async function readAccount(queries: Queries, playerId: string) {
  const player = await players(queries)
    .select('is_name_locked')
    .where('id', '=', playerId)
    .executeTakeFirst();
  if (!player) return;
  const devices = await queries
    .selectFrom('devices')
    .select(['id', 'label', 'created_at as createdAt', 'seen_at as seenAt'])
    .where('player_id', '=', playerId)
    .orderBy('created_at')
    .execute();
  const { is_name_locked, ...facts } = player;
  return { ...facts, isNameLocked: is_name_locked === 1, devices };
}

export type Account = NonNullable<Awaited<ReturnType<typeof readAccount>>>;

/** By a part of the name, the start of the id or its tag, or the operator's own id. */
export function searchPlayers(queries: Queries, typed: string): Promise<FoundPlayer[]> {
  const [, name = '', tag = ''] =
    /^(.*?)(?:#\s*([0-9a-f]+))?$/is.exec(typed.normalize('NFKC').trim()) ?? [];
  // Folding leaves nothing that `like` would take for a pattern.
  const folded = foldName(name);
  const byName = folded || tag ? sql`folded_name like ${`%${folded}%`}` : sql`name = ${name}`;
  return players(queries)
    .where(
      sql<boolean>`${byName} and id like ${`${tag.toLowerCase()}%`}
        or id = ${folded} or user_id = ${typed.trim()}`,
    )
    .orderBy(sql`length(folded_name)`)
    .orderBy('created_at', 'desc')
    .limit(MAX_FOUND)
    .execute();
}

/** The latest first. With `recent`: only the last few whose replays are kept. */
export async function readPlayed(
  queries: Queries,
  playerId: string,
  { recent = false, limit = Number.MAX_SAFE_INTEGER } = {},
): Promise<PlayedMatch[]> {
  const isKept = sql<boolean>`exists (select 1 from match_replays where match_seq = seq)`;
  const rows = await queries
    .selectFrom('standings as own')
    .innerJoin('matches', 'seq', 'own.match_seq')
    .select(['id as matchId', 'game', 'variant', 'ending', 'place', 'scores', 'finished_at as at'])
    .select(sql<number>`(select count(*) from standings where match_seq = seq)`.as('players'))
    .select(sql<string | null>`case when ${isKept} then id end`.as('replayId'))
    .where('player_id', '=', playerId)
    .$if(recent, (query) => query.where(isKept))
    .orderBy('own.match_seq', 'desc')
    .limit(recent ? RECENT_MATCHES : limit)
    .execute();
  return rows.map((row) => ({ ...row, scores: JSON.parse(row.scores) as Scores }));
}

async function readPersonalBests(queries: Queries, playerId: string): Promise<PersonalBest[]> {
  const bests = await queries
    .selectFrom('board_entries')
    .innerJoin('matches', 'seq', 'match_seq')
    .selectAll('board_entries')
    .select('id')
    .where('player_id', '=', playerId)
    .orderBy(sql`board_entries.game, board_entries.variant, board`)
    .execute();
  const entries = bests.filter(isAllTimeBest);
  const ranks = await ranksOf(queries, entries);
  return entries.map(({ game, board, variant, score, finished_at: at, id }, index) => {
    const rank = itemAt(ranks, index);
    return { game, board: declaredBoard(board), variant, score, rank, at, replayId: id };
  });
}

export async function readProfile(queries: Queries, id: string): Promise<Profile | undefined> {
  const player = await players(queries).where('id', '=', id).executeTakeFirst();
  if (!player) return;
  const bests = await readPersonalBests(queries, id);
  const recent = await readPlayed(queries, id, { recent: true });
  return { id, name: player.name, ratings: await readRatings(queries, id), bests, recent };
}
