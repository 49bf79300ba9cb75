// Every ranked score is an entry of a board. The best BOARD_SIZE entries are "on the board".
import { sql } from 'kysely';
import { BOARD_SIZE, type BoardEntry } from '../../schema/api.ts';
import { insertRows, rowsOf, selectRows } from './bulk.ts';
import type { BoardKey, Queries, Tables } from './tables.ts';
import { Tallies } from './tallies.ts';

export type Entry = Tables['board_entries'];

/** The earlier wins a tie. */
export const ORDER = ['sort_key', 'finished_at', 'match_seq', 'ordinal'] as const;

export function entriesOf(queries: Queries, { game, board, variant }: BoardKey) {
  return queries.selectFrom('board_entries').where((row) => row.and({ game, board, variant }));
}

/** The matches in these places of any of these boards. */
export async function matchesAtTop(
  queries: Queries,
  keys: BoardKey[],
  count = BOARD_SIZE,
  skip = 0,
) {
  if (keys.length === 0) return [];
  const tops = keys.map((key) => {
    return sql`select * from ${topEntries(queries, key, count).offset(skip).select('match_seq')} as top`;
  });
  const { rows } = await sql<{ match_seq: number }>`${sql.join(tops, sql` union all `)}`.execute(
    queries,
  );
  return rows.map((row) => row.match_seq);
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

/** `removed` are entries as they are stored. `tallies` must have been read for them all. */
export async function changeEntries(
  queries: Queries,
  added: Entry[],
  removed: Entry[],
  tallies?: Tallies,
) {
  if (removed.length > 0) {
    const keys = removed.map(({ match_seq, ordinal, board }) => ({ match_seq, ordinal, board }));
    await sql`delete from board_entries
      where (match_seq, ordinal, board) in ${rowsOf(keys)}`.execute(queries);
  }
  if (added.length > 0) await insertRows(queries, 'board_entries', added).execute();
  await (tallies ?? (await Tallies.read(queries, [...added, ...removed]))).change(
    queries,
    added,
    removed,
  );
}

/** Each board that one of these entries is of, once. */
export function boardsOf(entries: readonly BoardKey[]): BoardKey[] {
  const keys = entries.map(({ game, board, variant }) => ({ game, board, variant }));
  return [...new Map(keys.map((key) => [`${key.game} ${key.board} ${key.variant}`, key])).values()];
}

/** The place of each of these stored entries among all the entries of its board. */
export async function ranksOf(queries: Queries, entries: Entry[], tallies?: Tallies) {
  const read = tallies ?? (await Tallies.read(queries, entries));
  const counts = entries.map((entry) => read.around(entry));
  const tied = entries.flatMap((entry, at) => {
    const { game, board, variant, sort_key, finished_at, match_seq, ordinal } = entry;
    const isTied = (counts[at]?.equal ?? 0) > 1;
    return isTied ? { at, game, board, variant, sort_key, finished_at, match_seq, ordinal } : [];
  });
  const later = new Map(tied.length > 0 ? await laterTies(queries, tied) : []);
  return counts.map(({ better, equal }, at) => better + equal - (later.get(at) ?? 0));
}

/** A new entry is nearly always the last of its ties, so the later ones are the few to count. */
async function laterTies(queries: Queries, tied: { at: number }[]) {
  const { rows } = await sql<{ at: number; later: number }>`select at, (
      select count(*) from board_entries
      where game = entry.game and board = entry.board and variant = entry.variant
        and sort_key = entry.sort_key
        and (finished_at, match_seq, ordinal) > (entry.finished_at, entry.match_seq, entry.ordinal)
    ) as later
    from (${selectRows(tied)}) as entry`.execute(queries);
  return rows.map(({ at, later }) => [at, later] as const);
}
