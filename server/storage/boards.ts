import { BOARD_NAMES, BOARD_SIZE, type BoardEntry, type BoardName } from '../../schema/api.ts';
import type { Queries, RunRow, Tables } from './tables.ts';

const BOARDS = {
  distance: { column: 'score', order: 'desc', better: '>' },
  lap: { column: 'best_lap_ms', order: 'asc', better: '<' },
} as const satisfies Record<BoardName, object>;

/** Results are tallied singly and in buckets this wide, so a rank is a sum of few rows. */
const BUCKET_WIDTH = 512;

export function topRuns(queries: Queries, board: BoardName) {
  const { column, order } = BOARDS[board];
  return queries
    .selectFrom('runs')
    .where(column, 'is not', null)
    .orderBy(column, order)
    .orderBy('finished_at')
    .orderBy('seq')
    .limit(BOARD_SIZE);
}

export async function readBoard(queries: Queries, board: BoardName): Promise<BoardEntry[]> {
  const rows = await topRuns(queries, board)
    .leftJoin('replays', 'run_id', 'id')
    .select(['name', `${BOARDS[board].column} as score`, 'finished_at as at', 'run_id as replayId'])
    .$narrowType<{ score: number }>()
    .execute();
  return rows.map((row, index) => ({ rank: index + 1, ...row }));
}

/** Counts runs in (1) or out (−1). */
export async function tally(queries: Queries, runs: RunRow[], change: 1 | -1): Promise<void> {
  // PostgreSQL lets one statement change a row only once, so equal buckets are added up first.
  const rows = new Map<string, Tables['tallies']>();
  for (const board of BOARD_NAMES) {
    for (const result of runs.flatMap((run) => run[BOARDS[board].column] ?? [])) {
      for (const width of [1, BUCKET_WIDTH]) {
        const bucket = Math.floor(result / width);
        const key = [board, width, bucket].join();
        rows.set(key, { board, width, bucket, runs: (rows.get(key)?.runs ?? 0) + change });
      }
    }
  }
  await queries
    .insertInto('tallies')
    .values([...rows.values()])
    .onConflict((conflict) =>
      conflict
        .columns(['board', 'width', 'bucket'])
        .doUpdateSet((row) => ({ runs: row('tallies.runs', '+', row.ref('excluded.runs')) })),
    )
    .execute();
}

/** A stored run's place among all runs, or 0 if it has no result for this board. */
export async function rankOf(queries: Queries, board: BoardName, run: RunRow): Promise<number> {
  const { column, better } = BOARDS[board];
  const result = run[column];
  if (result === null) return 0;
  const bucket = Math.floor(result / BUCKET_WIDTH);
  const tallied = (width: number) =>
    queries
      .selectFrom('tallies')
      .select(({ fn }) => fn.sum('runs').as('runs'))
      .where('board', '=', board)
      .where('width', '=', width);

  const counts = await queries
    .selectNoFrom([
      tallied(BUCKET_WIDTH).where('bucket', better, bucket).as('inBetterBuckets'),
      tallied(1)
        .where('bucket', `${better}=`, result)
        .where((row) =>
          row.between('bucket', bucket * BUCKET_WIDTH, (bucket + 1) * BUCKET_WIDTH - 1),
        )
        .as('asGoodInBucket'),
      // A new run is nearly always the last of its ties, so the later ones are the few to count.
      queries
        .selectFrom('runs')
        .select(({ fn }) => fn.countAll().as('runs'))
        .where(column, '=', result)
        .where((row) =>
          row(row.refTuple('finished_at', 'seq'), '>', row.tuple(run.finished_at, run.seq)),
        )
        .as('laterTies'),
    ])
    .executeTakeFirstOrThrow();
  return Number(counts.inBetterBuckets) + Number(counts.asGoodInBucket) - Number(counts.laterTies);
}
