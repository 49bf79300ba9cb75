/** A public room in which one person would like an opponent, and which can seat one. */
export interface Seeker {
  /** They play against bots meanwhile, and so are not asked to move. */
  isPractising: boolean;
  /** They have been there for long enough to be no one who just joins and leaves. */
  isSteady: boolean;
  /** Others keep joining and leaving, so the room takes only a steady opponent. */
  isWary: boolean;
}

export interface RoomMetadata {
  /** NPCs or bots. */
  bots: number;
  phase: string;
  /** Seats taken, reserved or kept for a dropped player. */
  players: number;
  spectators: number;
  /** Whether a player who asked now would get a seat. */
  open: boolean;
  /** The room's options, from `variantOf`. A process of the first release lists none. */
  variant?: string;
  /** The game's most players. A process of the first release lists none. */
  seats?: number;
  seeker?: Seeker;
}

/** A room as every process of the fleet sees it. It may lag: only the room itself gives seats. */
export interface Listing {
  roomId: string;
  processId: string;
  publicAddress?: string;
  private: boolean;
  clients: number;
  /** It rises with each move. Of two processes that list one room, the higher version owns it. */
  version?: number;
  /** The game's. Another process may have games that this one lacks. */
  name: string;
  metadata: RoomMetadata;
}
