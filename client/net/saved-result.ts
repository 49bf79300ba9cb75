/** How a player's run or match went, as it is stored. */
export interface SavedResult {
  /** From 1. */
  place: number;
  /** By name. Those named after a board have a rank too. */
  scores: Record<string, number>;
  ranks: Record<string, number | null>;
  replayId: string | null;
}
