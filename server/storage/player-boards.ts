// Reads the boards that have one row a player.
import { sql } from 'kysely';
import type { BoardRow, Period } from '../../schema/players.ts';
import { boardOfPeriod } from './bests.ts';
import { entriesOf, ORDER, ranksOf, topEntries, withNames } from './boards.ts';
import type { BoardKey, Queries } from './tables.ts';

export interface BoardRequest extends BoardKey {
  period: Period;
  limit: number;
  /** A player, whose row is then in the middle. No rows, if they have none. */
  around?: string;
}

export async function readPlayerBoard(
  queries: Queries,
  request: BoardRequest,
): Promise<BoardRow[]> {
  const { game, variant, period, limit, around } = request;
  const key = { game, board: boardOfPeriod(request.board, period), variant };
  if (around === undefined)
    return numbered(await rowsOf(queries, topEntries(queries, key, limit)), 1);

  const own = await entriesOf(queries, key)
    .selectAll()
    .where('player_id', '=', around)
    .executeTakeFirst();
  if (!own) return [];
  const [rank = 1] = await ranksOf(queries, [own]);
  const columns = sql.raw(ORDER.join());
  const place = sql.join(ORDER.map((column) => own[column]));
  const fromOwn = await rowsOf(
    queries,
    topEntries(queries, key, limit).where(sql<boolean>`(${columns}) >= (${place})`),
  );
  const above = await rowsOf(
    queries,
    entriesOf(queries, key)
      .where(sql<boolean>`(${columns}) < (${place})`)
      .orderBy(sql.raw(ORDER.map((column) => `${column} desc`).join()))
      .limit(Math.max(Math.floor((limit - 1) / 2), limit - fromOwn.length)),
  );
  return numbered([...above, ...fromOwn].slice(0, limit), rank - above.length);
}

function rowsOf(queries: Queries, entries: ReturnType<typeof entriesOf>) {
  return withNames(queries, entries).select('entry.player_id as playerId').execute();
}

function numbered(rows: Awaited<ReturnType<typeof rowsOf>>, firstRank: number): BoardRow[] {
  return rows.map(({ playerId, name, score, at, id }, index) => {
    return { rank: firstRank + index, playerId, name, score, at, replayId: id };
  });
}
