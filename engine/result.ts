/** Whole numbers by name. Those named after one of the game's boards are ranked there. */
export type Scores = Record<string, number>;

/** How one seat did. */
export interface Standing {
  seat: number;
  /** Empty for a bot. */
  sessionId: string;
  name: string;
  /** From 1. Equal places tie. */
  place: number;
  scores: Scores;
}

/** A finished match, or one player's finished run in a drop-in game. */
export interface MatchResult {
  game: string;
  variant: string;
  /** Why it ended, in a word of the game's or the flow's own, such as `won` or `left`. */
  ending: string;
  ticks: number;
  standings: Standing[];
  /** The replay file. Null if the match outgrew what a file can hold. */
  replay: Uint8Array | null;
}
