// The transactions that add matches. Each first takes in what an older process has stored.
import { causeOf } from './failures.ts';
import { whenUnlocked } from './locks.ts';
import type { MatchRecord } from './match-record.ts';
import { addMatches, type SavedMatch } from './matches.ts';
import { creditPlayers } from './players/credit.ts';
import { rateMatches } from './ratings/rating.ts';
import type { Database, Queries } from './tables.ts';
import { hasRunsToImport, importSomeRuns, mirrorRuns } from './version-1.ts';

/** `Database.write`, for work that ranks or removes matches and so must see them all. */
export function writeMatches<T>(database: Database, work: (queries: Queries) => Promise<T>) {
  return database.write(async (queries) => {
    while (await hasRunsToImport(queries)) {
      // Without the database's code, so that the results of `work` are not blamed and refused.
      await importSomeRuns(queries).catch((error: unknown) => {
        throw new Error(`Runs of an older process cannot be imported: ${causeOf(error)}`);
      });
    }
    return work(queries);
  });
}

/** Stores matches and their replays in one transaction. One that is there already is left alone. */
export function saveMatches(
  database: Database,
  records: MatchRecord[],
  spareReplayBytes?: number,
): Promise<SavedMatch[]> {
  return writeMatches(database, async (queries) => {
    const matches = await creditPlayers(queries, records);
    const saved = await addMatches(queries, matches, spareReplayBytes);
    await mirrorRuns(queries, matches, saved);
    return rateMatches(queries, matches, saved);
  });
}

/** Takes the lock only if there is something to import, and for one batch at a time. */
export async function importOlderRuns(database: Database, lockWaitMs?: number): Promise<void> {
  while (await hasRunsToImport(database.queries)) {
    await whenUnlocked(() => database.write(importSomeRuns), lockWaitMs);
  }
}
