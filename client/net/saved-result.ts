/** How a player's run or match went, as it is stored. */
export interface SavedResult {
  /** From 1. */
  place: number;
  /** By name. */
  scores: Record<string, number>;
  replayId: string | null;
}
