import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { Kysely, type SqliteDatabase, SqliteDialect, type SqliteStatement } from 'kysely';
import Libsql from 'libsql';
import type { Database, Tables } from './tables.ts';

/** Reads and closing wait behind a blocked write, so this is short and callers try again. */
const LOCK_WAIT_MS = 250;

export const sqliteFile = (dataFolder: string): string => join(dataFolder, 'coinop.sqlite');

export function connectSqlite(dataFolder: string): Database {
  mkdirSync(dataFolder, { recursive: true });
  const file = new Libsql(sqliteFile(dataFolder), { timeout: LOCK_WAIT_MS });
  try {
    file.exec('pragma journal_mode = wal; pragma synchronous = full; pragma foreign_keys = on');
  } catch (error) {
    file.close();
    throw error;
  }
  const queries = new Kysely<Tables>({ dialect: new SqliteDialect({ database: forKysely(file) }) });
  return { queries, bytesType: 'blob', write: (work) => queries.transaction().execute(work) };
}

function forKysely(file: Libsql.Database): SqliteDatabase {
  // Kysely's plain `begin` takes no lock. A prepared one that met a lock would stay active in
  // libsql and make every later commit fail, so this goes through `exec`.
  const begin = {
    reader: false,
    run() {
      file.exec('begin immediate');
      return { changes: 0, lastInsertRowid: 0 };
    },
  };
  // Each holds native memory that the garbage collector does not see, so they are reused.
  const statements = new Map<string, unknown>([['begin', begin]]);
  return {
    close: () => file.close(),
    get inTransaction() {
      return file.inTransaction;
    },
    prepare(text) {
      if (!statements.has(text)) statements.set(text, file.prepare(text));
      return statements.get(text) as SqliteStatement;
    },
  };
}
