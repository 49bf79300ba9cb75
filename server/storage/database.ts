import { sql } from 'kysely';
import { causeOf, isLocked } from './failures.ts';
import { whenUnlocked } from './locks.ts';
import { migrate } from './migrations.ts';
import { readPostgresUrl } from './postgres-url.ts';
import { connectPostgres } from './postgres.ts';
import { importOlderRuns } from './saving.ts';
import { connectSqlite, sqliteFile } from './sqlite.ts';
import type { Database, DatabaseLocation, Queries, Tables } from './tables.ts';

/** The tables that a server writes, each with any one of its columns. */
const WRITTEN: { [Table in Exclude<keyof Tables, 'migrations' | 'secrets'>]: keyof Tables[Table] } =
  {
    matches: 'seq',
    standings: 'name',
    board_entries: 'score',
    board_tallies: 'counts',
    match_replays: 'spare_from',
    room_codes: 'game',
    players: 'name',
    devices: 'label',
    link_codes: 'expires_at',
    wipes: 'wiped_at',
    appearances: 'name',
    hidden_names: 'name',
    bans: 'reason',
    reports: 'reason',
    audit_log: 'details',
    ratings: 'matches',
    rating_changes: 'side',
    orders: 'body',
  };

/** Connects, upgrades and proves that it may write. Throws one sentence that is safe to print. */
export async function openDatabase(location: DatabaseLocation): Promise<Database> {
  const { dataFolder, databaseUrl } = location;
  const postgres = databaseUrl ? readPostgresUrl(databaseUrl) : undefined;
  try {
    return await whenUnlocked(async () => {
      const database = postgres ? connectPostgres(postgres) : connectSqlite(dataFolder);
      try {
        await migrate(database);
        await proveWritable(database.queries);
        await importOlderRuns(database);
        return database;
      } catch (error) {
        await database.close();
        throw error;
      }
    });
  } catch (error) {
    const label = postgres?.label ?? sqliteFile(dataFolder);
    throw new Error(`Cannot use the database ${label}: ${causeOf(error)}.`, { cause: error });
  }
}

/** A read-only file, a standby and a missing right all refuse a write even if it changes no row. */
async function proveWritable(queries: Queries): Promise<void> {
  try {
    for (const [tableName, columnName] of Object.entries(WRITTEN)) {
      const [table, column] = [sql.id(tableName), sql.id(columnName)];
      await sql`insert into ${table} select * from ${table} where false`.execute(queries);
      await sql`update ${table} set ${column} = ${column} where false`.execute(queries);
      await sql`delete from ${table} where false`.execute(queries);
    }
  } catch (error) {
    // SQLite asks for the lock only on a file that it may write.
    if (!isLocked(error)) throw error;
  }
}
