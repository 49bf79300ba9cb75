/** What the queue reports, for the operator's metrics. */
export interface QueueObserver {
  /** A ticket of this process has got its seats. */
  waited(game: string, seconds: number): void;
  /** This process has made a rated match. */
  matched(game: string, gapPoints: number): void;
}
