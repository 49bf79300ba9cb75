import { itemAt } from '../../engine/item-at.ts';
import { BOARD_SIZE } from '../../schema/api.ts';
import { rankOf, tally, topRuns } from './boards.ts';
import type { Database, Queries, RunRow } from './tables.ts';

export interface StoredRun {
  rank: number;
  lapRank: number | null;
  replayId: string | null;
}

export interface NewRun {
  name: string;
  track: string;
  reason: string;
  score: number;
  laps: number;
  bestLapMs: number;
  ticks: number;
  replay: Uint8Array;
  id: string;
  /** When it ended, in ISO 8601. */
  at: string;
}

/** Stores runs and their replays in one transaction. A run that is there already is left alone. */
export function saveRuns(database: Database, runs: NewRun[]): Promise<StoredRun[]> {
  return database.write(async (queries) => {
    const stored: StoredRun[] = [];
    for (const run of runs) stored.push(await saveRun(queries, run));
    if (stored.some((run) => run.replayId)) await dropUnlistedReplays(queries);
    return stored;
  });
}

async function saveRun(queries: Queries, run: NewRun): Promise<StoredRun> {
  const { id } = run;
  const fields = { ...run, best_lap_ms: run.bestLapMs || null, finished_at: run.at };
  const row = (await findRun(queries, id)) ?? itemAt(await insertRuns(queries, [fields]), 0);
  const rank = await rankOf(queries, 'distance', row);
  const lapRank = (await rankOf(queries, 'lap', row)) || null;
  const isListed = Math.min(rank, lapRank ?? Infinity) <= BOARD_SIZE;
  if (isListed) await insertReplay(queries, id, run.replay);
  return { rank, lapRank, replayId: isListed ? id : null };
}

export function findRun(queries: Queries, id: string): Promise<RunRow | undefined> {
  return queries.selectFrom('runs').selectAll().where('id', '=', id).executeTakeFirst();
}

/** Takes only the columns of `runs`, and numbers the rows itself. */
export async function insertRuns(queries: Queries, runs: Omit<RunRow, 'seq'>[]): Promise<RunRow[]> {
  const { last } = await queries
    .selectFrom('runs')
    .select(({ fn }) => fn.max('seq').as('last'))
    .executeTakeFirstOrThrow();
  const rows = runs.map((run, index) => {
    const { id, name, track, reason, score, laps, best_lap_ms, ticks, finished_at } = run;
    const seq = Number(last) + 1 + index;
    return { seq, id, name, track, reason, score, laps, best_lap_ms, ticks, finished_at };
  });
  await queries.insertInto('runs').values(rows).execute();
  await tally(queries, rows, 1);
  return rows;
}

export async function insertReplay(queries: Queries, id: string, file: Uint8Array): Promise<void> {
  await queries
    .insertInto('replays')
    .values({ run_id: id, file: Buffer.from(file) })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export async function dropUnlistedReplays(queries: Queries): Promise<void> {
  await queries
    .deleteFrom('replays')
    .where('run_id', 'not in', topRuns(queries, 'distance').select('id'))
    .where('run_id', 'not in', topRuns(queries, 'lap').select('id'))
    .execute();
}

export async function readReplay(queries: Queries, id: string): Promise<Uint8Array | undefined> {
  const row = await queries
    .selectFrom('replays')
    .select('file')
    .where('run_id', '=', id)
    .executeTakeFirst();
  // libsql gives an ArrayBuffer, and pg a Buffer.
  return row && new Uint8Array(row.file);
}
