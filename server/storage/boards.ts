// Every ranked score is an entry of a board. The best BOARD_SIZE entries are "on the board".
import { type Expression, sql, type SqlBool } from 'kysely';
import { itemAt } from '../../engine/item-at.ts';
import { BOARD_SIZE, type BoardEntry } from '../../schema/api.ts';
import { insertRows, listOf, rowsOf } from './bulk.ts';
import type { BoardKey, Queries, Tables } from './tables.ts';
import { countAsGoodOrBetter, tally } from './tallies.ts';

export type Entry = Tables['board_entries'];

/** The earlier wins a tie. */
export const ORDER = ['sort_key', 'finished_at', 'match_seq', 'ordinal'] as const;

/** For a subquery within a query on `board_entries as entry`. */
const SAME_BOARD = sql`game = entry.game and board = entry.board and variant = entry.variant`;

/** Whether the match of `board_entries as entry` is on that entry's board. */
export const IS_ON_BOARD = sql<boolean>`entry.match_seq in (
  select match_seq from board_entries where ${SAME_BOARD}
  order by ${sql.raw(ORDER.join())} limit ${sql.lit(BOARD_SIZE)}
)`;

export function entriesOf(queries: Queries, { game, board, variant }: BoardKey) {
  return queries.selectFrom('board_entries').where((row) => row.and({ game, board, variant }));
}

export function topEntries(queries: Queries, key: BoardKey, count = BOARD_SIZE) {
  return entriesOf(queries, key).orderBy(sql.raw(ORDER.join())).limit(count);
}

/** Those few entries in order, each under the name that its player has now. */
export function withNames(queries: Queries, entries: ReturnType<typeof entriesOf>) {
  return queries
    .selectFrom(entries.selectAll().as('entry'))
    .innerJoin('matches', 'seq', 'entry.match_seq')
    .innerJoin('standings', (join) =>
      join
        .onRef('standings.match_seq', '=', 'seq')
        .onRef('standings.ordinal', '=', 'entry.ordinal'),
    )
    .leftJoin('players', 'players.id', 'standings.player_id')
    .select(({ fn }) => fn.coalesce('players.name', 'standings.name').as('name'))
    .select(['score', 'entry.finished_at as at', 'matches.id'])
    .orderBy(sql`sort_key, entry.finished_at, seq, entry.ordinal`);
}

export async function readBoard(queries: Queries, key: BoardKey): Promise<BoardEntry[]> {
  const rows = await withNames(queries, topEntries(queries, key))
    .leftJoin('match_replays', 'match_replays.match_seq', 'seq')
    .select('match_replays.match_seq as kept')
    .execute();
  return rows.map(({ name, score, at, id, kept }, index) => {
    return { rank: index + 1, name, score, at, replayId: kept ? id : null };
  });
}

/** `removed` are entries as they are stored. */
export async function changeEntries(queries: Queries, added: Entry[], removed: Entry[]) {
  if (removed.length > 0) {
    const keys = removed.map(({ match_seq, ordinal, board }) => ({ match_seq, ordinal, board }));
    await sql`delete from board_entries
      where (match_seq, ordinal, board) in ${rowsOf(keys)}`.execute(queries);
  }
  if (added.length > 0) await insertRows(queries, 'board_entries', added).execute();
  await tally(queries, added, removed);
}

/** Each board that one of these entries is of, once. */
export function boardsOf(entries: readonly BoardKey[]): BoardKey[] {
  const keys = entries.map(({ game, board, variant }) => ({ game, board, variant }));
  return [...new Map(keys.map((key) => [JSON.stringify(key), key])).values()];
}

/** A new entry is nearly always the last of its ties, so the later ones are the few to count. */
const LATER_TIES = sql<number>`(
  select count(*) from board_entries
  where ${SAME_BOARD} and sort_key = entry.sort_key
    and (finished_at, match_seq, ordinal) > (entry.finished_at, entry.match_seq, entry.ordinal)
)`;

export type RankedEntry = Entry & { rank: number };

/** Each entry that meets the condition, with its place among all the entries of its board. */
export async function ranksOf(
  queries: Queries,
  condition: Expression<SqlBool>,
): Promise<RankedEntry[]> {
  const entries = await queries
    .selectFrom('board_entries as entry')
    .selectAll()
    .select(LATER_TIES.as('laterTies'))
    .where(condition)
    .execute();
  if (entries.length === 0) return [];
  const counts = await countAsGoodOrBetter(queries, entries);
  return entries.map((entry, index) => ({
    ...entry,
    rank: itemAt(counts, index) - entry.laterTies,
  }));
}

export const ofMatches = (seqs: number[]) => sql<boolean>`match_seq in ${listOf(seqs)}`;
