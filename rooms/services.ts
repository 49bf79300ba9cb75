import type { Logger } from 'pino';
import type { MatchResult } from '../engine/result.ts';
import type { BoardStanding, RatingChange } from '../schema/players.ts';
import type { Listing } from './listing.ts';
import type { Ticker } from './ticker.ts';

export interface StoredResult {
  /** Where the replay is served, if it was kept. It is the match's id. */
  replayId: string | null;
  /** For each standing, in order: by board, the place of its score among all that are stored. */
  ranks: Record<string, number>[];
  /** By the index of each standing of a known player: where they now stand, by board. */
  boards?: Record<number, Record<string, BoardStanding>>;
  /** By the index of each standing that was rated. */
  ratings?: Record<number, RatingChange>;
}

export interface ResultStore {
  /**
   * `stored` resolves once the result is durably stored, however many tries that takes. It rejects
   * if this process will not see that, as when too many results are waiting already. Of results with
   * the same `key`, only the first is stored.
   */
  save(result: MatchResult, key?: string): { matchId: string; stored: Promise<StoredResult> };
}

/** What rooms report, for the operator's metrics. */
export interface RoomObserver {
  bytesSent(count: number): void;
  inputReceived(isLate: boolean): void;
  reconnected(game: string): void;
}

/** What the server hands every room. */
export interface RoomServices {
  ticker: Ticker;
  results: ResultStore;
  observer: RoomObserver;
  /** Counts one more seat against an address, and returns how to give it back. None if over. */
  claimForAddress(address: string): (() => void) | undefined;
  /** How many of a public room's places for spectators one address may take. */
  spectatorsPerAddress: number;
  /** The fleet's rooms of this kind that have a seeker, as of a moment ago. */
  seekingRooms(game: string, variant: string): Promise<Listing[]>;
  /** A name as it may be shown, from one as it was typed. */
  allowName(typed: string): string;
  log: Logger;
}
