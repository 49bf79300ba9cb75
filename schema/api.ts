import type { Chosen, OptionValue } from '../engine/options.ts';
import type { BanNotice } from './players.ts';

/** An item of `GET /api/games`. */
export interface GameSummary {
  name: string;
  /** The most players in a room. */
  seats: number;
  rated: boolean;
  /** The values that each option takes. The first is its default. */
  options: Record<string, readonly OptionValue[]>;
}

/** An item of `GET /api/rooms`. */
export interface RoomSummary {
  roomId: string;
  /** In a fleet, it may be one that only another process has. */
  game: string;
  /** The values of the room's options, joined by slashes. */
  variant: string;
  /** The room's own word, such as `waiting`; or `empty` if only its code is kept. */
  phase: string;
  players: number;
  seats: number;
  spectators: number;
}

/** `GET /api/rooms/:code`. */
export interface RoomDetails extends RoomSummary {
  private: boolean;
}

/** `GET /api/online`: everyone in the fleet, private rooms included. */
export interface Online {
  players: number;
  spectators: number;
  /** An operator's, for a few minutes after it was made. */
  announcement?: string;
}

/** `GET /api/lobby`. */
export interface Lobby extends Online {
  /** The most inviting, in that order. */
  rooms: RoomSummary[];
  /** How many public rooms there are in all, of the games that were asked for. */
  roomCount: number;
}

export const LOBBY_ROOMS = 6;
export const MAX_LOBBY_ROOMS = 200;
export const LOBBY_REFRESH_MS = 4000;

export const lobbyPath = (games: string[], limit: number): string =>
  `/api/lobby?games=${games.join()}&limit=${limit}`;

/** The boards of `GET /api/leaderboards/:board`, which names no game: they are the race's. */
export const BOARD_NAMES = ['distance', 'lap'] as const;
export type BoardName = (typeof BOARD_NAMES)[number];
export const BOARD_SIZE = 30;

/** For an address. Empty if there are none. */
export function optionsQuery(options: Partial<Chosen>): string {
  const pairs = Object.entries(options).map((pair) =>
    pair.map((part) => encodeURIComponent(String(part))).join('='),
  );
  return pairs.length > 0 ? `?${pairs.join('&')}` : '';
}

/** Where a server has a board's best runs, from its own address. */
export function boardPath(game: string, board: string, options: Partial<Chosen> = {}): string {
  return `api/leaderboards/${game}/${board}${optionsQuery(options)}`;
}

/** An item of `GET /api/leaderboards/:game/:board`. */
export interface BoardEntry {
  rank: number;
  name: string;
  score: number;
  /** ISO 8601. */
  at: string;
  /** Null only for a run that came back onto a board when a better one was removed. */
  replayId: string | null;
}

/** Why a request was turned away. docs/protocol.md explains each. */
export type RefusalReason =
  | 'bad_options'
  | 'not_signed_in'
  | 'banned'
  | 'address_limit'
  | 'join_rate'
  | 'request_rate'
  | 'private_rooms'
  | 'wrong_guesses'
  | 'spectator_share'
  | 'server_full'
  | 'room_full'
  | 'spectators_full'
  | 'overloaded'
  | 'draining'
  | 'unavailable'
  | 'room_failed'
  | 'unknown_game'
  | 'no_open_room'
  | 'unknown_room'
  | 'expired';

export interface ApiError {
  error: string;
  message: string;
  reason?: RefusalReason;
  /** With the reason `banned`. */
  ban?: BanNotice;
}
