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
  return {
    queries,
    bytesType: 'blob',
    write: (work) => queries.transaction().execute(work),
    close: () => queries.destroy(),
  };
}

function forKysely(file: Libsql.Database): SqliteDatabase {
  // A prepared statement that met a lock would stay active in libsql and make every later commit
  // fail. So every write takes the lock first, through `exec`. Kysely's plain `begin` takes none.
  const begin = {
    reader: false,
    run() {
      file.exec('begin immediate');
      return { changes: 0, lastInsertRowid: 0 };
    },
  };

  function prepare(text: string) {
    const statement = file.prepare(text);
    const run = (values: unknown[]) => statement.run(values);
    return {
      reader: statement.reader,
      all: (values: unknown[]) => statement.all(values),
      run: (values: unknown[]) =>
        file.inTransaction ? run(values) : file.transaction(run).immediate(values),
    };
  }

  // Each holds native memory that the garbage collector does not see, so they are reused.
  const statements = new Map<string, unknown>([['begin', begin]]);
  return {
    close: () => file.close(),
    get inTransaction() {
      return file.inTransaction;
    },
    prepare(text) {
      if (!statements.has(text)) statements.set(text, prepare(text));
      return statements.get(text) as SqliteStatement;
    },
  };
}
