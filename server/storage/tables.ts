import type { Kysely } from 'kysely';

/** Each variant of a game has its own boards. */
export interface BoardKey {
  game: string;
  board: string;
  variant: string;
}

/** Times are ISO 8601 in UTC, which sorts as text. */
export interface Tables {
  matches: {
    /** The order of storing, from 1. */
    seq: number;
    id: string;
    game: string;
    variant: string;
    ending: string;
    ticks: number;
    finished_at: string;
  };
  standings: {
    match_seq: number;
    /** Its index among the match's standings. */
    ordinal: number;
    seat: number;
    session_id: string;
    name: string;
    place: number;
    /** JSON. */
    scores: string;
  };
  /** One for each score that is ranked, however far down. */
  board_entries: BoardKey & {
    match_seq: number;
    ordinal: number;
    score: number;
    /** The score, negated where higher is better, so that every board sorts upwards. */
    sort_key: number;
    finished_at: string;
  };
  /** `counts` is JSON: see tallies.ts. */
  board_tallies: BoardKey & { width: number; node: number; counts: string };
  /** `spare_from` is null while the match is on a board: see replays.ts. */
  match_replays: { match_seq: number; spare_from: number | null; file: Uint8Array };
  /** `options` is JSON. */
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
  close(): Promise<void>;
}

export interface DatabaseLocation {
  dataFolder: string;
  databaseUrl?: string | undefined;
}
