import type { Logger } from 'pino';
import type { GameName } from '../games/catalog.ts';
import type { FinishedRun } from '../games/car-race/race.ts';
import type { Ticker } from './ticker.ts';

export interface RunRecord extends FinishedRun {
  track: string;
  /** The replay file. */
  replay: Uint8Array;
}

export interface StoredRun {
  rank: number;
  lapRank: number | null;
  replayId: string | null;
}

export interface RunStore {
  /**
   * Resolves once the run is durably stored, however many tries that takes.
   * Rejects if it never will be, as when too many runs are waiting already.
   */
  save(run: RunRecord): Promise<StoredRun>;
}

/** What rooms report, for the operator's metrics. */
export interface RoomObserver {
  bytesSent(count: number): void;
  inputReceived(isLate: boolean): void;
  reconnected(game: GameName): void;
}

/** What the server hands every room. */
export interface RoomServices {
  ticker: Ticker;
  runs: RunStore;
  observer: RoomObserver;
  /** Counts one more seat against an address, and returns how to give it back. None if over. */
  claimForAddress(address: string): (() => void) | undefined;
  /** The ids of the fleet's public rooms of this game in which someone waits for an opponent. */
  waitingRooms(game: GameName): Promise<string[]>;
  log: Logger;
}
