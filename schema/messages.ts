import type { BanNotice, BoardStanding } from './players.ts';

export interface JoinOptions {
  name?: string;
  spectate?: boolean;
  ranked?: boolean;
}

/** What a client may send, always with `sendBytes`. */
export type ClientMessage = 'input' | 'name' | 'ready' | 'clock' | 'resync' | 'command' | 'host';

/** What the host of a series may ask for. It is sent as JSON, in `host`. */
export interface HostRequest {
  /** For the next matches. Those that are left out stay as they are. */
  options?: Record<string, unknown>;
  /** Begins a cup: the value of the changing option for each of its matches. */
  cup?: unknown[];
  /** Whether the host takes a seat. */
  plays?: boolean;
  /** A session id. */
  remove?: string;
}

/** A match or a run has ended, and is stored or has had its chance to be. */
export interface MatchOver {
  /** Null for a match that is not kept. */
  matchId: string | null;
  /** From 1. */
  place: number;
  /** The player's own, by name. */
  scores: Record<string, number>;
  saved: boolean;
  /** Not stored yet, but still being tried: `match_saved` follows if that succeeds. */
  pending: boolean;
  replayId: string | null;
  /** Null for a match that is not rated, and while it is `pending`. */
  rating: { before: number; after: number } | null;
  /** With a rating: it has not settled yet. */
  provisional?: boolean;
  /** By board. Only for a known player, once it is stored. */
  boards?: Record<string, BoardStanding>;
}

/**
 * Why a room closes. `reclaimed`: it was idle, and the server needed its place for another.
 * `called_off`: the queue made its match, and someone did not come or left before it began.
 */
export type RoomEnd =
  'empty' | 'operator' | 'idle' | 'reclaimed' | 'failed' | 'stopping' | 'called_off';

/** What any room may send, by type. A game with more declares them beside its state. */
export interface ServerMessages {
  /** Answers each `clock`, in order. `tick` has the fraction that has passed since the last one. */
  clock: { tick: number; lateInputs: number };
  match_over: MatchOver;
  match_saved: MatchOver;
  /** In a series, for those who only watched the match. */
  replay_saved: { replayId: string };
  /** The close code follows. This tells apart the causes that share one. */
  closing: { cause: RoomEnd };
  /** Answers `ready` when others have taken every seat meanwhile. */
  no_seat: undefined;
  /** Answers a `host` request that changed nothing, with the reason in English. */
  host_refused: { message: string };
  /** Someone waits for an opponent in that room: join it by id. */
  move: { roomId: string };
  /** The process stops in at most this many seconds. */
  draining: { seconds: number };
  /** `MOVED_CODE` follows. The game is held, and `reconnect` is worth trying for this long. */
  moving: { seconds: number };
  /** From an operator, to everyone. */
  announcement: { text: string };
  /** The close code `KICKED` follows. */
  banned: BanNotice;
}

/** How long a dropped player's seat is kept. */
export const RECONNECT_SECONDS = 20;

/** Why a socket was closed on purpose. After any other code, a client should reconnect. */
export const CloseCode = {
  LEFT: 4000,
  BAD_FRAME: 4400,
  KICKED: 4403,
  /** The host of a private room sent them away. */
  REMOVED: 4406,
  JOIN_TIMEOUT: 4408,
  /** The same seat was taken up on a newer connection. */
  REPLACED: 4409,
  ROOM_CLOSED: 4410,
  TOO_MANY_MESSAGES: 4429,
  ROOM_FAILED: 4500,
  SERVER_STOPPING: 4503,
} as const;

/** The room goes on in another process, or in the next. A client that lacks this code reconnects. */
export const MOVED_CODE = 4307;

/** The `code` of a refused join. Those above 4000 are Colyseus's own. */
export const RefusalCode = {
  BAD_OPTIONS: 400,
  NOT_SIGNED_IN: 401,
  BANNED: 403,
  OVER_LIMIT: 429,
  FULL: 503,
  UNKNOWN_GAME: 4210,
  NO_OPEN_ROOM: 4211,
  UNKNOWN_ROOM: 4212,
  EXPIRED: 4214,
} as const;
