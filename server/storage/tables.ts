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
    player_id: string | null;
  };
  /** One for each score that is ranked, however far down, and for each player's best: see bests.ts. */
  board_entries: BoardKey & {
    match_seq: number;
    ordinal: number;
    score: number;
    /** The score, negated where higher is better, so that every board sorts upwards. */
    sort_key: number;
    finished_at: string;
    /** Only for a player's best. */
    player_id: string | null;
    /** Only for a week's best. */
    expires_at: string | null;
  };
  /** `counts` is JSON: see tallies.ts. */
  board_tallies: BoardKey & { width: number; node: number; counts: string };
  /** `spare_from` is null while the match is on a board: see replays.ts. */
  match_replays: { match_seq: number; spare_from: number | null; file: Uint8Array };
  /** `options` is JSON. */
  room_codes: { code: string; game: string; options: string; expires_at: string };
  secrets: { name: 'signing_key'; value: string };
  players: {
    id: string;
    name: string;
    /** For searching. */
    folded_name: string;
    is_name_locked: 0 | 1;
    /** Only for someone who signs in with the operator. */
    user_id: string | null;
    /** From where they last signed in. */
    address: string | null;
    created_at: string;
    /** Null once they have finished a game. */
    expires_at: string | null;
  };
  devices: {
    id: string;
    player_id: string;
    secret_hash: string;
    label: string;
    created_at: string;
    seen_at: string;
  };
  link_codes: { player_id: string; code_hash: string; expires_at: string };
  /** So that a result that was still on its way is wiped too. */
  wipes: { player_id: string; wiped_at: string };
  /** `player_id` is empty once that player's records are wiped. */
  appearances: { match_seq: number; seat: number; name: string; player_id: string };
  hidden_names: { name: string };
  /** It outlasts its player, so that deleting oneself lifts no ban. */
  bans: {
    id: string;
    player_id: string | null;
    address: string | null;
    reason: string;
    created_at: string;
    until: string | null;
  };
  /** Those that are open. */
  reports: {
    id: string;
    reporter_id: string;
    player_id: string | null;
    match_id: string | null;
    /** As it was when reported. */
    name: string;
    reason: string;
    created_at: string;
  };
  /** `details` is JSON, and `address` is the operator's. */
  audit_log: {
    id: string;
    at: string;
    action: string;
    player_id: string | null;
    details: string;
    address: string;
  };
  /** The first three numbers are in millionths: see ratings/rows.ts. */
  ratings: {
    id: string;
    game: string;
    player_id: string;
    rating: number;
    deviation: number;
    volatility: number;
    matches: number;
    rated_at: string;
    /** When absence makes it provisional. In the past, if it is. */
    settled_until: string;
  };
  /** One for each player in each rated match, in millionths. It outlasts a match that is removed. */
  rating_changes: {
    id: string;
    rating_id: string;
    match_id: string;
    /** The same for the members of one party. */
    side: number;
    at: string;
    rating_before: number;
    rating_after: number;
    deviation_after: number;
  };
  /** `body` is JSON: see orders.ts. */
  orders: { seq: number; at: string; body: string };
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
