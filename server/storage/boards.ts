// Every ranked score is an entry of a board. The best BOARD_SIZE entries are "on the board".
import { sql } from 'kysely';
import { itemAt } from '../../engine/item-at.ts';
import { BOARD_SIZE, type BoardEntry } from '../../schema/api.ts';
import { insertRows, listOf } from './bulk.ts';
import type { BoardKey, Queries, Tables } from './tables.ts';
import { countAsGoodOrBetter, tally } from './tallies.ts';

export type Entry = Tables['board_entries'];

/** The earlier wins a tie. */
const ORDER = sql`sort_key, finished_at, match_seq, ordinal`;

/** For a subquery within a query on `board_entries as entry`. */
const SAME_BOARD = sql`game = entry.game and board = entry.board and variant = entry.variant`;

/** Whether the match of `board_entries as entry` is on that entry's board. */
export const IS_ON_BOARD = sql<boolean>`entry.match_seq in (
  select match_seq from board_entries where ${SAME_BOARD}
  order by ${ORDER} limit ${sql.lit(BOARD_SIZE)}
)`;

export function topEntries(queries: Queries, { game, board, variant }: BoardKey) {
  return queries
    .selectFrom('board_entries')
    .where((row) => row.and({ game, board, variant }))
    .orderBy(ORDER)
    .limit(BOARD_SIZE);
}

export async function readBoard(queries: Queries, key: BoardKey): Promise<BoardEntry[]> {
  const rows = await queries
    .selectFrom(topEntries(queries, key).selectAll().as('entry'))
    .innerJoin('matches', 'seq', 'entry.match_seq')
    .innerJoin('standings', (join) =>
      join
        .onRef('standings.match_seq', '=', 'seq')
        .onRef('standings.ordinal', '=', 'entry.ordinal'),
    )
    .leftJoin('match_replays', 'match_replays.match_seq', 'seq')
    .select(['name', 'score', 'entry.finished_at as at', 'id', 'match_replays.match_seq as kept'])
    .orderBy(sql`sort_key, entry.finished_at, seq, entry.ordinal`)
    .execute();
  return rows.map(({ name, score, at, id, kept }, index) => {
    return { rank: index + 1, name, score, at, replayId: kept ? id : null };
  });
}

export async function addEntries(queries: Queries, entries: Entry[]): Promise<void> {
  if (entries.length === 0) return;
  await insertRows(queries, 'board_entries', entries).execute();
  await tally(queries, entries, 1);
}

/** Takes a match off its boards, and returns the entries that it had. */
export async function removeEntries(queries: Queries, matchSeq: number): Promise<Entry[]> {
  const entries = await queries
    .deleteFrom('board_entries')
    .where('match_seq', '=', matchSeq)
    .returningAll()
    .execute();
  if (entries.length > 0) await tally(queries, entries, -1);
  return entries;
}

/** A new entry is nearly always the last of its ties, so the later ones are the few to count. */
const LATER_TIES = sql<number>`(
  select count(*) from board_entries
  where ${SAME_BOARD} and sort_key = entry.sort_key
    and (finished_at, match_seq, ordinal) > (entry.finished_at, entry.match_seq, entry.ordinal)
)`;

/** The place of each entry of these matches among all the entries of its board. */
export async function ranksOf(queries: Queries, matchSeqs: number[]) {
  const entries = await queries
    .selectFrom('board_entries as entry')
    .select(['match_seq', 'ordinal', 'game', 'board', 'variant', 'sort_key'])
    .select(LATER_TIES.as('laterTies'))
    .where('match_seq', 'in', listOf(matchSeqs))
    .execute();
  if (entries.length === 0) return [];
  const counts = await countAsGoodOrBetter(queries, entries);
  return entries.map(({ match_seq, ordinal, board, laterTies }, index) => {
    return { match_seq, ordinal, board, rank: itemAt(counts, index) - laterTies };
  });
}
