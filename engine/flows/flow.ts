import type { Game } from '../game.ts';
import type { LivePlay } from '../live-play.ts';
import type { Chosen } from '../options.ts';
import type { Player } from '../player.ts';
import type { MatchResult } from '../result.ts';
import type { SeatEvent } from '../seats.ts';

export type Phase = 'waiting' | 'countdown' | 'playing' | 'over';

/** The match, as its flow may use it. */
export interface FlowHost {
  readonly game: Game;
  readonly tick: number;
  readonly players: (Player | null)[];
  readonly live: LivePlay<unknown>;
  /** The room's. A match of a series may have others. */
  options: Chosen;
  /** Set it when something changes that clients or the matchmaker should hear of at once. */
  hasNews: boolean;
  /** A new world for the players. `withBots`: bots fill the empty seats, if the game has any. */
  restart(withBots: boolean, options?: Chosen): void;
  apply(event: SeatEvent): void;
  /** One tick of the world. */
  advance(): void;
  /** Hands on whatever has just ended. */
  collectResults(): void;
}

/** When a game's world moves, and what becomes of it as people come and go. */
export interface Flow {
  /** Plain data, for saving. */
  readonly state: unknown;
  readonly phase: Phase;
  /** Whether stopping now would cut a game short. */
  readonly isInPlay: boolean;
  readonly botCount: number;
  /** The one person here, if others are needed for a real match. */
  readonly lonePlayer: Player | undefined;
  /** Someone who asked for any room would have to wait too long here. */
  readonly isBusy?: boolean;

  /** The player is in `players` already. */
  onSit(seat: number, player: Player): void;
  /** The player is no longer in `players`. */
  onStand(seat: number, player: Player): void;
  /** `player.awayUntil` has changed, and the world has been told. */
  onPresence?(seat: number, player: Player): void;
  onReady?(seat: number): void;
  /** Between two matches: begins the countdown, with whoever is here. */
  start?(): void;
  onResult(result: MatchResult): void;
  /** The room is closing, and everyone is about to be stood up. */
  onAbandon?(): void;
  step(): void;
}
