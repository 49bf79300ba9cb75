/** Whole numbers by name. Those named after one of the game's boards are ranked there. */
export type Scores = Record<string, number>;

/** How one seat did, as far as the rules decide it. */
export interface Placing {
  seat: number;
  name: string;
  /** From 1. Equal places tie. */
  place: number;
  scores: Scores;
}

/** A finished match, or one player's finished run in a drop-in game. A replay proves this much. */
export interface Outcome {
  /** Why it ended, in a word of the game's or the flow's own, such as `won` or `left`. */
  ending: string;
  ticks: number;
  standings: Placing[];
}

export interface Standing extends Placing {
  /** Empty for a bot. */
  sessionId: string;
  /** None for a bot, or for someone who played anonymously. */
  playerId?: string;
  /** The operator's own id for them, if their sign-in or the `authenticate` hook gave one. */
  userId?: string;
}

/** A known player's name in a replay. By these, the name can be changed there later. */
export interface Appearance {
  seat: number;
  name: string;
  playerId: string;
}

/** An outcome with all that the store needs. */
export interface MatchResult extends Outcome {
  game: string;
  /** Which of the game's boards it counts for. */
  variant: string;
  standings: Standing[];
  /** The replay file. Null if the match was not recorded, or outgrew what a file can hold. */
  replay: Uint8Array | null;
  /** The known players in that file, rivals too. */
  appearances?: Appearance[];
  /** Only in a rated match: the seats that count, by party. */
  ratedSides?: number[][];
}
