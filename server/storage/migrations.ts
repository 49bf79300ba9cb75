import { sql } from 'kysely';
import type { Database, Queries } from './tables.ts';

type Migration = (queries: Queries, database: Database) => Promise<void>;

/** Version n is the result of the first n. Add to the end, and never edit one. */
const MIGRATIONS: Migration[] = [
  async (queries, { bytesType }) => {
    const statements = [
      sql`create table runs (
        seq integer primary key,
        id text not null unique,
        name text not null,
        track text not null,
        reason text not null,
        score integer not null check (score > 0),
        laps integer not null,
        best_lap_ms integer,
        ticks integer not null,
        finished_at text not null
      )`,
      sql`create index runs_by_distance on runs (score desc, finished_at, seq)`,
      sql`create index runs_by_lap on runs (best_lap_ms, finished_at, seq)
        where best_lap_ms is not null`,
      sql`create table replays (
        run_id text primary key references runs (id) on delete cascade,
        file ${sql.raw(bytesType)} not null
      )`,
      sql`create table tallies (
        board text not null,
        width integer not null,
        bucket integer not null,
        runs integer not null,
        primary key (board, width, bucket)
      )`,
    ];
    for (const statement of statements) await statement.execute(queries);
  },
  async (queries, { bytesType }) => {
    const statements = [
      sql`create table matches (
        seq integer primary key,
        id text not null unique,
        game text not null,
        variant text not null,
        ending text not null,
        ticks integer not null,
        finished_at text not null
      )`,
      sql`create table standings (
        match_seq integer not null references matches (seq) on delete cascade,
        ordinal integer not null,
        seat integer not null,
        session_id text not null,
        name text not null,
        place integer not null check (place > 0),
        scores text not null,
        primary key (match_seq, ordinal)
      )`,
      sql`create index standings_by_session on standings (session_id, match_seq)`,
      sql`create table board_entries (
        match_seq integer not null references matches (seq) on delete cascade,
        ordinal integer not null,
        game text not null,
        board text not null,
        variant text not null,
        score bigint not null,
        sort_key bigint not null,
        finished_at text not null,
        primary key (match_seq, ordinal, board)
      )`,
      sql`create index board_entries_in_order
        on board_entries (game, board, variant, sort_key, finished_at, match_seq, ordinal)`,
      sql`create table board_tallies (
        game text not null,
        board text not null,
        variant text not null,
        width integer not null,
        node bigint not null,
        counts text not null,
        primary key (game, board, variant, width, node)
      )`,
      sql`create table match_replays (
        match_seq integer primary key references matches (seq) on delete cascade,
        spare_from bigint,
        file ${sql.raw(bytesType)} not null
      )`,
      sql`create index match_replays_by_age on match_replays (spare_from)`,
      sql`create table imported_runs (last_seq integer primary key)`,
      sql`insert into imported_runs values (0)`,
      sql`create table room_codes (
        code text primary key,
        game text not null,
        options text not null,
        expires_at text not null
      )`,
      sql`create index room_codes_by_expiry on room_codes (expires_at)`,
    ];
    for (const statement of statements) await statement.execute(queries);
  },
];

/**
 * Brings the tables up to date in one transaction. Kysely's own migrator takes no lock on SQLite,
 * so processes that start together would run a migration twice.
 */
export async function migrate(database: Database): Promise<void> {
  // Without the lock first, so that a server can start while another program holds it.
  const seen = await versionOf(database.queries).catch(() => 0);
  if (seen === MIGRATIONS.length) return;

  await database.write(async (queries) => {
    await sql`create table if not exists migrations (version integer primary key)`.execute(queries);
    let version = await versionOf(queries);
    if (version > MIGRATIONS.length) {
      throw new Error(`it was written by a newer Coinop (database version ${version})`);
    }
    for (const migration of MIGRATIONS.slice(version)) {
      await migration(queries, database);
      await queries.insertInto('migrations').values({ version: ++version }).execute();
    }
  });
}

async function versionOf(queries: Queries): Promise<number> {
  const rows = await queries.selectFrom('migrations').select('version').execute();
  return Math.max(0, ...rows.map((row) => row.version));
}
