// The replay of a match that is on a board, or is someone's best, is always kept. Every other is
// "spare". Spare replays are counted as if laid end to end, in the order in which they became spare,
// and `spare_from` is the byte at which one would begin. So the budget takes no sum over the table.
import { sql } from 'kysely';
import { DEFAULT_NAME } from '../../schema/names.ts';
import { IS_BEST } from './bests.ts';
import { boardsOf, matchesAtTop } from './boards.ts';
import { insertRows, listOf, selectRows } from './bulk.ts';
import type { MatchRecord } from './match-record.ts';
import type { BoardKey, Queries, Tables } from './tables.ts';

export const SPARE_REPLAY_BYTES = 256 * 1024 * 1024;

export interface NewReplay extends Pick<MatchRecord, 'replay' | 'appearances'> {
  matchSeq: number;
  isOnBoard: boolean;
}

const FILE_BYTES = sql<number>`length(file)`.as('bytes');

/**
 * For matches whose entries have just been added. `displaced` are matches that have lost a place,
 * and may have no other. Drops the oldest spare replays to make room.
 */
export async function addReplays(
  queries: Queries,
  replays: NewReplay[],
  displaced: number[],
  budgetBytes = SPARE_REPLAY_BYTES,
): Promise<void> {
  const unneeded = displaced.length > 0 ? await offTheirBoards(queries, displaced) : [];
  let end = await endOfSpares(queries);
  const layDown = (bytes: number) => (end += bytes) - bytes;

  const added = replays.flatMap(({ matchSeq, replay: file, isOnBoard }) =>
    file ? { match_seq: matchSeq, spare_from: isOnBoard ? null : layDown(file.length), file } : [],
  );
  const appearances = replays.flatMap(({ matchSeq: match_seq, replay, appearances = [] }) =>
    appearances.flatMap(({ seat, name, playerId: player_id }) =>
      replay ? { match_seq, seat, name, player_id } : [],
    ),
  );
  const spares = unneeded.map(({ match_seq, bytes }) => ({
    match_seq,
    spare_from: layDown(bytes),
  }));
  if (added.length > 0) await insertFiles(queries, added);
  if (appearances.length > 0) await insertRows(queries, 'appearances', appearances).execute();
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

/** For matches that have lost a place on a board, and may have no other. */
export const releaseReplays = (queries: Queries, matchSeqs: number[]): Promise<void> =>
  addReplays(queries, [], matchSeqs);

/** Of these matches' replays, those that were on a board, and are on none any more. */
async function offTheirBoards(queries: Queries, matchSeqs: number[]) {
  const noBests = await queries
    .selectFrom('match_replays as replay')
    .leftJoin('board_entries as entry', 'entry.match_seq', 'replay.match_seq')
    .select(['replay.match_seq', FILE_BYTES, 'game', 'board', 'variant'])
    .where('replay.match_seq', 'in', listOf(matchSeqs))
    // Not `is null`, for which SQLite would read every kept replay through that column's index.
    .where(sql`coalesce(spare_from, -1)`, '<', 0)
    .where(
      sql`(select count(*) from board_entries where match_seq = replay.match_seq and ${IS_BEST})`,
      '=',
      0,
    )
    .execute();
  const keys = boardsOf(noBests.filter((row) => row.board !== null) as BoardKey[]);
  const onBoards = new Set(await matchesAtTop(queries, keys));
  const unneeded = noBests.filter((row) => !onBoards.has(row.match_seq));
  return [...new Map(unneeded.map((row) => [row.match_seq, row])).values()];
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
    select match_seq, cast(spare_from as bigint), substr(
      coalesce(${joined}, (select file from match_replays where match_seq = 0)),
      cast(start as integer), cast(bytes as integer)
    )
    from (${selectRows(cuts)}) as cut`.execute(queries);
}

/** For matches that have moved up onto a board: their replays are no longer spare. */
export async function protectReplays(queries: Queries, matchSeqs: number[]): Promise<void> {
  if (matchSeqs.length === 0) return;
  await queries
    .updateTable('match_replays')
    .set({ spare_from: null })
    .where('match_seq', 'in', listOf(matchSeqs))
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

export interface StoredReplay {
  game: string;
  /** As it was recorded. */
  file: Uint8Array;
  /** Those of known players, each with the name that they have now, if they still exist. */
  names: { seat: number; recorded: string; current: string }[];
}

export async function readReplay(queries: Queries, id: string): Promise<StoredReplay | undefined> {
  const row = await queries
    .selectFrom('matches')
    .innerJoin('match_replays', 'match_seq', 'seq')
    .select(['seq', 'game', 'file'])
    .where('id', '=', id)
    .executeTakeFirst();
  if (!row) return;
  const names = await queries
    .selectFrom('appearances')
    .leftJoin('players', 'id', 'player_id')
    .select(['seat', 'appearances.name as recorded'])
    .select(sql<string>`coalesce(players.name, ${DEFAULT_NAME})`.as('current'))
    .where('match_seq', '=', row.seq)
    .execute();
  // libsql gives an ArrayBuffer, and pg a Buffer.
  return { game: row.game, file: new Uint8Array(row.file), names };
}
