// The replay of a match that is on a board is always kept. Every other is "spare". Spare replays
// are counted as if laid end to end, in the order in which they became spare, and `spare_from` is
// the byte at which one would begin. So keeping to the budget takes no sum over the table.
import { sql } from 'kysely';
import { IS_ON_BOARD, topEntries } from './boards.ts';
import { listOf, selectRows } from './bulk.ts';
import type { BoardKey, Queries, Tables } from './tables.ts';

export const SPARE_REPLAY_BYTES = 256 * 1024 * 1024;

export interface NewReplay {
  matchSeq: number;
  file: Uint8Array | null;
  isOnBoard: boolean;
}

const FILE_BYTES = sql<number>`length(file)`.as('bytes');

/** For matches whose entries have just been added. Drops the oldest spare replays to make room. */
export async function addReplays(
  queries: Queries,
  replays: NewReplay[],
  budgetBytes: number,
): Promise<void> {
  const displaced = replays.some((replay) => replay.isOnBoard) ? await offTheirBoards(queries) : [];
  let end = await endOfSpares(queries);
  const layDown = (bytes: number) => (end += bytes) - bytes;

  const added = replays.flatMap(({ matchSeq, file, isOnBoard }) =>
    file ? { match_seq: matchSeq, spare_from: isOnBoard ? null : layDown(file.length), file } : [],
  );
  const spares = displaced.map(({ match_seq, bytes }) => ({
    match_seq,
    spare_from: layDown(bytes),
  }));
  if (added.length > 0) await insertFiles(queries, added);
  if (spares.length > 0) {
    await sql`update match_replays set spare_from = spare.spare_from
      from (${selectRows(spares)}) as spare
      where match_replays.match_seq = spare.match_seq`.execute(queries);
  }
  if (end > budgetBytes) {
    await queries
      .deleteFrom('match_replays')
      .where('spare_from', '<', end - budgetBytes)
      .execute();
  }
}

/** The replays that were on a board, and are on none any more. */
function offTheirBoards(queries: Queries) {
  const entriesOnBoards = sql`(
    select count(*) from board_entries as entry
    where entry.match_seq = match_replays.match_seq and ${IS_ON_BOARD}
  )`;
  return queries
    .selectFrom('match_replays')
    .select(['match_seq', FILE_BYTES])
    .where('spare_from', 'is', null)
    .where(entriesOnBoards, '=', 0)
    .execute();
}

async function endOfSpares(queries: Queries): Promise<number> {
  const last = await queries
    .selectFrom('match_replays')
    .select(['spare_from', FILE_BYTES])
    .where('spare_from', '>=', 0)
    .orderBy('spare_from', 'desc')
    .limit(1)
    .executeTakeFirst();
  return (last?.spare_from ?? 0) + (last?.bytes ?? 0);
}

/** JSON holds no bytes, so the files travel joined in one parameter, and the database cuts it. */
async function insertFiles(queries: Queries, rows: Tables['match_replays'][]): Promise<void> {
  let next = 1;
  const cuts = rows.map(({ match_seq, spare_from, file: { length: bytes } }) => {
    return { match_seq, spare_from, start: (next += bytes) - bytes, bytes };
  });
  const joined = Buffer.concat(rows.map((row) => row.file));
  // The `coalesce` tells PostgreSQL that the parameter is bytes, in words that SQLite has too.
  await sql`insert into match_replays (match_seq, spare_from, file)
    select match_seq, spare_from, substr(
      coalesce(${joined}, (select file from match_replays where match_seq = 0)),
      cast(start as integer), cast(bytes as integer)
    )
    from (${selectRows(cuts)}) as cut`.execute(queries);
}

/** After a removal: the replays of the matches that have moved up are no longer spare. */
export async function protectReplaysOn(queries: Queries, board: BoardKey): Promise<void> {
  await queries
    .updateTable('match_replays')
    .set({ spare_from: null })
    .where('match_seq', 'in', topEntries(queries, board).select('match_seq'))
    .execute();
}

/** Those of these matches that have a replay. */
export async function withReplays(queries: Queries, matchSeqs: number[]): Promise<Set<number>> {
  const rows = await queries
    .selectFrom('match_replays')
    .select('match_seq')
    .where('match_seq', 'in', listOf(matchSeqs))
    .execute();
  return new Set(rows.map((row) => row.match_seq));
}

export async function readReplay(queries: Queries, id: string): Promise<Uint8Array | undefined> {
  const row = await queries
    .selectFrom('matches')
    .innerJoin('match_replays', 'match_seq', 'seq')
    .select('file')
    .where('id', '=', id)
    .executeTakeFirst();
  // libsql gives an ArrayBuffer, and pg a Buffer.
  return row && new Uint8Array(row.file);
}
