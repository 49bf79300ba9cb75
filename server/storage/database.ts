import { setTimeout as sleep } from 'node:timers/promises';
import { causeOf, isLocked } from './failures.ts';
import { migrate } from './migrations.ts';
import { connectPostgres } from './postgres.ts';
import { connectSqlite, sqliteFile } from './sqlite.ts';
import type { Database, DatabaseLocation } from './tables.ts';

const LOCKED_LIMIT_MS = 15_000;
const LOCKED_PAUSE_MS = 50;

/** Connects and migrates. Throws one sentence that is safe to print. */
export async function openDatabase(location: DatabaseLocation): Promise<Database> {
  const { dataFolder, databaseUrl } = location;
  const label = databaseUrl ? postgresLabel(databaseUrl) : sqliteFile(dataFolder);
  try {
    return await whenUnlocked(async () => {
      const database = databaseUrl ? connectPostgres(databaseUrl) : connectSqlite(dataFolder);
      try {
        await migrate(database);
        return database;
      } catch (error) {
        await database.queries.destroy();
        throw error;
      }
    });
  } catch (error) {
    throw new Error(`Cannot use the database ${label}: ${causeOf(error)}.`, { cause: error });
  }
}

/** Tries again for a while if another process holds the lock. */
export async function whenUnlocked<T>(attempt: () => Promise<T>): Promise<T> {
  const giveUpAt = performance.now() + LOCKED_LIMIT_MS;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!isLocked(error) || performance.now() > giveUpAt) throw error;
      await sleep(LOCKED_PAUSE_MS);
    }
  }
}

/** Leaves out the user and the query, either of which can hold a password. */
function postgresLabel(text: string): string {
  const url = URL.parse(text);
  // An @ after the host means that a password was not escaped, and was read as something else.
  if (!url || !/^postgres(ql)?:$/.test(url.protocol) || (url.pathname + url.hash).includes('@')) {
    throw new Error(
      'The database URL must look like postgres://user:password@host:5432/name, with the password percent-encoded.',
    );
  }
  return `postgres://${url.host}${url.pathname}`;
}
