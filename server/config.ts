import type { Logger } from 'pino';
import type { RoomClass } from '../rooms/hosted-room.ts';
import { cleanBasePath, cleanFrameAncestors, cleanJwksUrl, cleanRedisUrl } from './addresses.ts';
import type { Hooks } from './hooks.ts';

/** How an arcade is served. All but the last three are the flags of `coinop serve`. */
export interface Settings {
  /** 0 picks a free one. */
  port: number;
  host: string;
  /** The folder of the SQLite file. */
  data: string;
  /** A PostgreSQL URL, in place of SQLite. */
  database?: string;
  /** The URL of the Redis that a fleet shares. */
  redis?: string;
  /** Where clients reach this process, as HOST[:PORT][/PATH]. */
  publicAddress?: string;
  /** Everything is served under this path, such as `/arcade`. */
  basePath: string;
  /** The origins of the sites that may show the page in a frame. */
  frameAncestors: readonly string[];
  /** With the next two: accept the operator's own sign-in tokens, signed by the keys at this URL. */
  jwksUrl?: string;
  jwtIssuer?: string;
  jwtAudience?: string;
  /** A file of words that no name may hold, one a line. */
  blockedWords?: string;
  maxRooms: number;
  /** Connections per address; 0 for no limits. */
  ipLimit: number;
  /** Whether to believe X-Forwarded-For. */
  trustProxy: boolean;
  /** How long games go on once the arcade is told to stop. */
  drainSeconds: number;
  /** Above 0, a stop stores the rooms that cannot move, for a start within this long to resume. */
  parkSeconds: number;
  logLevel: 'debug' | 'info' | 'warn' | 'error';
  /** For `/admin`, `/monitor` and `/metrics`. Without it, nobody can open them. */
  adminPassword?: string;
  /** The folder of a built page. Without it, only the API and the rooms are served. */
  page?: string;
  /** A pino logger, in place of one that writes to stdout at `logLevel`. */
  log?: Logger;
}

export const DEFAULTS: Settings = {
  port: 2567,
  host: '127.0.0.1',
  data: './data',
  basePath: '',
  frameAncestors: [],
  // Full races take about half a core at this many: see docs/performance.md.
  maxRooms: 300,
  ipLimit: 64,
  trustProxy: false,
  drainSeconds: 30,
  parkSeconds: 0,
  logLevel: 'info',
};

/** With defaults for what is left out. Throws if they cannot work. */
export function settingsFrom(given: Partial<Settings>): Settings {
  const stated = Object.entries(given).filter(([, value]) => value !== undefined);
  const settings = { ...DEFAULTS, ...Object.fromEntries(stated) };
  const redis = settings.redis && cleanRedisUrl(settings.redis);
  if (redis && !settings.publicAddress) {
    throw new Error('--redis needs --public-address: where clients reach this process.');
  }
  const basePath = cleanBasePath(settings.basePath);
  return {
    ...settings,
    redis,
    basePath,
    jwksUrl: cleanJwksUrl(settings),
    frameAncestors: cleanFrameAncestors(settings.frameAncestors),
  };
}

/** What a server runs. It names no game itself. */
export interface Lineup extends Hooks {
  games: readonly RoomClass[];
  /** Those of `games` that the first release has too. Its processes do not tell a fleet theirs. */
  firstReleaseGames?: readonly string[];
}
