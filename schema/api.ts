import type { GameName } from '../games/catalog.ts';

/** An item of `GET /api/rooms`. */
export interface RoomSummary {
  roomId: string;
  game: GameName;
  players: number;
  seats: number;
  spectators: number;
}

/** `GET /api/online`: everyone in the fleet, private rooms included. */
export interface Online {
  players: number;
  spectators: number;
}

export const BOARD_NAMES = ['distance', 'lap'] as const;
export type BoardName = (typeof BOARD_NAMES)[number];
export const BOARD_SIZE = 30;

/** An item of `GET /api/leaderboards/:board`. */
export interface BoardEntry {
  rank: number;
  name: string;
  /** Metres or milliseconds. */
  score: number;
  /** ISO 8601. */
  at: string;
  /** Null only for a run that came back onto a board when a better one was removed. */
  replayId: string | null;
}

export interface ApiError {
  error: string;
  message: string;
}
