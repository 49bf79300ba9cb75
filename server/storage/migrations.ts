import { randomBytes } from 'node:crypto';
import { sql } from 'kysely';
import type { Database, Queries } from './tables.ts';
import { tally } from './tallies.ts';

const SIGNING_KEY_BYTES = 32;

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
  async (queries) => {
    const statements = [
      sql`create table secrets (name text primary key, value text not null)`,
      sql`insert into secrets values ('signing_key', ${randomBytes(SIGNING_KEY_BYTES).toString('hex')})`,
      sql`create table players (
        id text primary key,
        name text not null,
        folded_name text not null,
        is_name_locked integer not null,
        user_id text,
        address text,
        created_at text not null,
        expires_at text
      )`,
      sql`create index players_by_expiry on players (expires_at) where expires_at is not null`,
      sql`create index players_with_locked_names on players (id) where is_name_locked = 1`,
      sql`create table devices (
        id text primary key,
        player_id text not null references players (id) on delete cascade,
        secret_hash text not null unique,
        label text not null,
        created_at text not null,
        seen_at text not null
      )`,
      sql`create index devices_by_player on devices (player_id)`,
      sql`create table link_codes (
        player_id text primary key references players (id) on delete cascade,
        code_hash text not null unique,
        expires_at text not null
      )`,
      sql`create table wipes (player_id text primary key, wiped_at text not null)`,
      sql`alter table standings add column player_id text`,
      sql`create index standings_by_player on standings (player_id, match_seq)
        where player_id is not null`,
      sql`alter table board_entries add column player_id text`,
      sql`alter table board_entries add column expires_at text`,
      sql`create index board_entries_by_player on board_entries (player_id, game, board, variant)
        where player_id is not null`,
      sql`create index board_entries_by_expiry on board_entries (expires_at)
        where expires_at is not null`,
      sql`create table appearances (
        match_seq integer not null references match_replays (match_seq) on delete cascade,
        seat integer not null,
        name text not null,
        player_id text not null,
        primary key (match_seq, seat, name)
      )`,
      sql`create index appearances_by_player on appearances (player_id)`,
      sql`create table hidden_names (name text primary key)`,
      sql`create table bans (
        id text primary key,
        player_id text,
        address text,
        reason text not null,
        created_at text not null,
        until text
      )`,
      sql`create index bans_by_player on bans (player_id)`,
      sql`create table reports (
        id text primary key,
        reporter_id text not null references players (id) on delete cascade,
        player_id text references players (id) on delete cascade,
        match_id text references matches (id) on delete cascade,
        name text not null,
        reason text not null,
        created_at text not null
      )`,
      sql`create index reports_by_reporter on reports (reporter_id)`,
      sql`create index reports_by_player on reports (player_id)`,
      sql`create index reports_by_match on reports (match_id)`,
      sql`create table audit_log (
        id text primary key,
        at text not null,
        action text not null,
        player_id text,
        details text not null,
        address text not null
      )`,
      sql`create index audit_log_by_time on audit_log (at)`,
      sql`create index audit_log_by_player on audit_log (player_id, at)`,
      sql`create table ratings (
        id text primary key,
        game text not null,
        player_id text not null references players (id) on delete cascade,
        rating bigint not null,
        deviation bigint not null,
        volatility bigint not null,
        matches integer not null,
        rated_at text not null,
        settled_until text not null
      )`,
      sql`create index ratings_by_player on ratings (player_id)`,
      sql`create index ratings_in_order on ratings (game, rating desc, player_id, settled_until)`,
      sql`create table rating_changes (
        id text primary key,
        rating_id text not null references ratings (id) on delete cascade,
        match_id text not null,
        side integer not null,
        at text not null,
        rating_before bigint not null,
        rating_after bigint not null,
        deviation_after bigint not null
      )`,
      sql`create index rating_changes_by_rating on rating_changes (rating_id, at)`,
      sql`create index rating_changes_by_match on rating_changes (match_id)`,
      sql`create table orders (seq integer primary key, at text not null, body text not null)`,
      sql`alter table imported_runs add column last_before_players integer not null default 0`,
      sql`update imported_runs set last_before_players = (select coalesce(max(seq), 0) from runs)`,
      // What is stored already goes on the all-time boards, as far as it has its replay.
      sql`insert into board_entries
        select match_seq, ordinal, game, board || '@all', variant, score, sort_key, finished_at,
          null, null
        from board_entries where match_seq in (select match_seq from match_replays)`,
      sql`update match_replays set spare_from = null
        where match_seq in (select match_seq from board_entries)`,
    ];
    for (const statement of statements) await statement.execute(queries);
    const early = await queries
      .selectFrom('board_entries')
      .select(['game', 'board', 'variant', 'sort_key'])
      .where('board', 'like', '%@all')
      .execute();
    await tally(queries, early);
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
