import type { RequestHandler } from 'express';
import type { LevelWithSilent } from 'pino';
import type { RoomClass } from '../rooms/hosted-room.ts';

/** The flags of `coinop serve`. docs/operating.md explains them. */
export interface ServeFlags {
  port: number;
  host: string;
  data: string;
  database?: string;
  redis?: string;
  publicAddress?: string;
  maxRooms: number;
  ipLimit: number;
  trustProxy: boolean;
  drainSeconds: number;
  logLevel: LevelWithSilent;
}

/** The games that a server runs. It names none itself. */
export interface Arcade {
  games: readonly RoomClass[];
  /** More routes under `/api`, such as a game's circuits. */
  apiRoutes?: RequestHandler;
  /** Those of `games` that the first release has too. Its processes do not tell a fleet theirs. */
  firstReleaseGames?: readonly string[];
}

export interface ServeConfig extends ServeFlags, Arcade {
  adminPassword: string;
}
