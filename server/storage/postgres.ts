import { Kysely, PostgresDialect, sql } from 'kysely';
import pg from 'pg';
import type { Database, Tables } from './tables.ts';

/** "coinop" in ASCII. Advisory locks are per database. */
const WRITE_LOCK = 0x636f696e6f70;
const CONNECTIONS = 4;
const CONNECT_WAIT_MS = 5000;
const LOCK_WAIT_MS = 5000;
/** A peer that is silent for this long is given up, by either side, and its lock with it. */
const SILENCE_LIMIT_MS = 10_000;

export function connectPostgres(url: string): Database {
  const pool = new pg.Pool({
    connectionString: url,
    application_name: 'coinop',
    max: CONNECTIONS,
    connectionTimeoutMillis: CONNECT_WAIT_MS,
    lock_timeout: LOCK_WAIT_MS,
    query_timeout: SILENCE_LIMIT_MS,
    idle_in_transaction_session_timeout: SILENCE_LIMIT_MS,
  });
  // A broken connection fails its query or is replaced. Unheard, its event would end the thread.
  const ignore = () => undefined;
  pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));

  const queries = new Kysely<Tables>({ dialect: new PostgresDialect({ pool }) });
  return {
    queries,
    bytesType: 'bytea',
    write: (work) =>
      queries
        .transaction()
        .setIsolationLevel('read committed')
        .execute(async (transaction) => {
          await sql`select pg_advisory_xact_lock(${WRITE_LOCK})`.execute(transaction);
          return work(transaction);
        }),
  };
}
