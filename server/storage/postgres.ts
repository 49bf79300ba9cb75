import { Kysely, PostgresDialect, type PostgresPoolClient } from 'kysely';
import pg from 'pg';
import { itemAt } from '../../engine/item-at.ts';
import { isAboutTls, lacksTls } from './failures.ts';
import type { PostgresAddress } from './postgres-url.ts';
import type { Database, Queries, Tables } from './tables.ts';

/** "coinop" in ASCII. Advisory locks are per database. */
const WRITE_LOCK = 0x636f696e6f70;
const READING_CONNECTIONS = 3;
const CONNECT_WAIT_MS = 5000;
const LOCK_WAIT_MS = 5000;
/** A peer that is silent for this long is given up, by either side, and its lock with it. */
const SILENCE_LIMIT_MS = 10_000;

export function connectPostgres(address: PostgresAddress, silenceMs = SILENCE_LIMIT_MS): Database {
  const readers = new Connections(address, READING_CONNECTIONS, silenceMs);
  // Only one, so that after a failed write no other stale connection is left to be tried.
  const writer = new Connections(address, 1, silenceMs);
  // The settings are the transaction's own, since PgBouncer refuses them for a connection.
  // Compiling a plan (jit) would take longer than any of our queries does.
  const begin = `begin isolation level read committed;
    set local lock_timeout = ${LOCK_WAIT_MS};
    set local idle_in_transaction_session_timeout = ${silenceMs};
    set local jit = off;
    select pg_advisory_xact_lock(${WRITE_LOCK})`;

  return {
    queries: queriesThrough((text, values) => readers.use((client) => client.query(text, values))),
    bytesType: 'bytea',
    // A failure ends the connection, and that rolls the transaction back.
    write: (work) =>
      writer.use(async (client) => {
        await client.query(begin);
        const result = await work(queriesThrough((text, values) => client.query(text, values)));
        await client.query('commit');
        return result;
      }),
    async close() {
      await Promise.all([readers.end(), writer.end()]);
    },
  };
}

/** Kysely's own pooling would reuse a connection that has gone silent or read-only. */
function queriesThrough(query: (text: string, values: unknown[]) => Promise<unknown>): Queries {
  // For bulk.ts, which must suit SQLite too. As plain JSON, a row is parsed again for each column.
  const inBinary = (text: string) => text.replaceAll('json_each(', 'jsonb_each(');
  const client = {
    query: (text: string, values: unknown[]) => query(inBinary(text), values),
    release() {},
  } as PostgresPoolClient;
  const pool = { connect: () => Promise.resolve(client), end: () => Promise.resolve() };
  return new Kysely<Tables>({ dialect: new PostgresDialect({ pool }) });
}

/** Connections that are reused only for as long as nothing fails on them. */
class Connections {
  /** One for each of the address's URLs. */
  private readonly pools: pg.Pool[];
  private lastWorking: pg.Pool;

  constructor({ urls }: PostgresAddress, max: number, silenceMs: number) {
    const types = new pg.TypeOverrides();
    // Otherwise a bigint comes as a string. Ours are all safe integers.
    types.setTypeParser(pg.types.builtins.INT8, Number);
    // A broken connection fails its query or is replaced. Unheard, its event would end the thread.
    const ignore = () => undefined;
    this.pools = urls.map((connectionString) =>
      new pg.Pool({
        connectionString,
        application_name: 'coinop',
        max,
        types,
        connectionTimeoutMillis: CONNECT_WAIT_MS,
        query_timeout: silenceMs,
      })
        .on('error', ignore)
        .on('connect', (client) => client.on('error', ignore)),
    );
    this.lastWorking = itemAt(this.pools, 0);
  }

  async use<T>(work: (client: pg.PoolClient) => Promise<T>): Promise<T> {
    const client = await this.connect();
    try {
      const result = await work(client);
      client.release();
      return result;
    } catch (error) {
      client.release(true);
      throw error;
    }
  }

  async end(): Promise<void> {
    await Promise.all(this.pools.map((pool) => pool.end()));
  }

  private async connect(): Promise<pg.PoolClient> {
    const other = this.pools.find((pool) => pool !== this.lastWorking);
    try {
      return await this.lastWorking.connect();
    } catch (refusal) {
      if (!other || !isAboutTls(refusal)) throw refusal;
      const client = await other.connect().catch((error: unknown) => {
        throw lacksTls(error) ? refusal : error;
      });
      this.lastWorking = other;
      return client;
    }
  }
}
