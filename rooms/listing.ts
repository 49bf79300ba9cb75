import type { IRoomCache } from '@colyseus/core';

/** What a game tells the matchmaker and the monitor about itself. */
export interface GameStatus {
  /** NPCs or bots. */
  bots: number;
  /** A room that says `waiting` has someone to pair with. */
  phase: string;
}

export interface RoomMetadata extends GameStatus {
  /** Seats taken, reserved or kept for a dropped player. */
  players: number;
  spectators: number;
  /** Whether a player who asked now would get a seat. */
  open: boolean;
  /** The room's options, from `variantOf`. A process of the first release lists none. */
  variant?: string;
  /** The game's most players. A process of the first release lists none. */
  seats?: number;
}

/** A room as every process of the fleet sees it. It may lag: only the room itself gives seats. */
export interface Listing extends Pick<
  IRoomCache,
  'roomId' | 'processId' | 'publicAddress' | 'private' | 'clients'
> {
  /** The game's. Another process may have games that this one lacks. */
  name: string;
  metadata: RoomMetadata;
}
