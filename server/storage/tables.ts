import type { Kysely } from 'kysely';
import type { BoardName } from '../../schema/api.ts';

export interface RunRow {
  /** The order of storing, from 1. */
  seq: number;
  /** Chosen before the first try, so that a retry finds the run if it was stored after all. */
  id: string;
  name: string;
  track: string;
  reason: string;
  score: number;
  laps: number;
  best_lap_ms: number | null;
  ticks: number;
  /** ISO 8601 in UTC, which sorts as text. */
  finished_at: string;
}

export interface Tables {
  runs: RunRow;
  replays: { run_id: string; file: Uint8Array };
  /** How many runs have a result from `bucket × width` up to the next bucket. */
  tallies: { board: BoardName; width: number; bucket: number; runs: number };
  room_codes: { code: string; game: string; options: string; expires_at: string };
  migrations: { version: number };
}

export type Queries = Kysely<Tables>;

/** All that differs between SQLite and PostgreSQL. */
export interface Database {
  readonly queries: Queries;
  readonly bytesType: 'blob' | 'bytea';
  /** A transaction beside which no other process writes. */
  write<T>(work: (transaction: Queries) => Promise<T>): Promise<T>;
}

export interface DatabaseLocation {
  dataFolder: string;
  databaseUrl?: string | undefined;
}
