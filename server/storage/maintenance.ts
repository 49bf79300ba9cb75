// What the operator's commands do to a store. Servers may go on running meanwhile.
import { existsSync } from 'node:fs';
import { BOARD_NAMES, type BoardName } from '../../schema/api.ts';
import { readBoard, tally, topRuns } from './boards.ts';
import { openDatabase, whenUnlocked } from './database.ts';
import { dropUnlistedReplays, findRun, insertReplay, insertRuns } from './runs.ts';
import { sqliteFile } from './sqlite.ts';
import type { Database, DatabaseLocation, Queries, RunRow } from './tables.ts';

const COPY_BATCH_RUNS = 500;

export type RunChoice = { id: string } | { board: BoardName; rank: number };

/** Returns the run, and how many entries the boards now have without a replay. */
export function removeRun(location: DatabaseLocation, choice: RunChoice) {
  return withDatabase(location, (database) =>
    whenUnlocked(() =>
      database.write(async (queries) => {
        const run = await chosenRun(queries, choice);
        await queries.deleteFrom('runs').where('id', '=', run.id).execute();
        await tally(queries, [run], -1);
        const boards = await Promise.all(BOARD_NAMES.map((board) => readBoard(queries, board)));
        return { run, unproven: boards.flat().filter((entry) => !entry.replayId).length };
      }),
    ),
  );
}

async function chosenRun(queries: Queries, choice: RunChoice) {
  if ('id' in choice) {
    const run = await findRun(queries, choice.id);
    if (!run) throw new Error(`No run has the id ${choice.id}.`);
    return run;
  }
  const run = (await topRuns(queries, choice.board).selectAll().execute())[choice.rank - 1];
  if (!run) throw new Error(`The ${choice.board} board has no entry at rank ${choice.rank}.`);
  return run;
}

/** Adds the runs that `to` lacks, with their replays, so it can be repeated or taken up again. */
export function copyStore(from: DatabaseLocation, to: DatabaseLocation) {
  return withDatabase(from, ({ queries }) =>
    withDatabase(to, async (target) => {
      const counts = { copied: 0, present: 0 };
      for (let after = 0; ;) {
        const runs = await queries
          .selectFrom('runs')
          .leftJoin('replays', 'run_id', 'id')
          .selectAll('runs')
          .select('file')
          .where('seq', '>', after)
          .orderBy('seq')
          .limit(COPY_BATCH_RUNS)
          .execute();
        const last = runs.at(-1);
        if (!last) return counts;
        after = last.seq;
        const copied = await whenUnlocked(() => target.write((into) => addMissing(into, runs)));
        counts.copied += copied;
        counts.present += runs.length - copied;
      }
    }),
  );
}

async function addMissing(queries: Queries, runs: (RunRow & { file: Uint8Array | null })[]) {
  const ids = runs.map((run) => run.id);
  const present = await queries.selectFrom('runs').select('id').where('id', 'in', ids).execute();
  const missing = runs.filter((run) => !present.some(({ id }) => id === run.id));
  if (missing.length === 0) return 0;
  await insertRuns(queries, missing);
  for (const { id, file } of missing) if (file) await insertReplay(queries, id, file);
  await dropUnlistedReplays(queries);
  return missing.length;
}

async function withDatabase<T>(
  location: DatabaseLocation,
  work: (database: Database) => Promise<T>,
): Promise<T> {
  // Opening would make an empty store, and so hide a mistyped folder.
  if (!location.databaseUrl && !existsSync(sqliteFile(location.dataFolder))) {
    throw new Error(`There is no store at ${sqliteFile(location.dataFolder)}: check --data.`);
  }
  const database = await openDatabase(location);
  try {
    return await work(database);
  } finally {
    await database.queries.destroy();
  }
}
