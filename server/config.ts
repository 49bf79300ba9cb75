import type { LevelWithSilent } from 'pino';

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

export interface ServeConfig extends ServeFlags {
  adminPassword: string;
}
