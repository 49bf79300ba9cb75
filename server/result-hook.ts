import type { Logger } from 'pino';
import type { Hooks } from './hooks.ts';
import type { MatchRecord } from './storage/match-record.ts';

/** Tells the host of stored results. Neither a slow hook nor a failing one holds up a game. */
export class ResultHook {
  private readonly running = new Set<Promise<unknown>>();

  constructor(
    private readonly onResult: Hooks['onResult'],
    private readonly log: Logger,
  ) {}

  tell(record: MatchRecord, replayId: string | null): void {
    const { onResult } = this;
    if (!onResult) return;
    const { id: matchId, game, variant, ending, ticks, at } = record;
    const standings = record.standings.map(
      ({ seat, sessionId, playerId, userId, name, place, scores }) => {
        return { seat, sessionId, playerId, userId, name, place, scores: { ...scores } };
      },
    );
    const call = Promise.resolve({ matchId, game, variant, ending, ticks, standings, at, replayId })
      .then(onResult)
      .catch((error: unknown) =>
        this.log.error({ err: error, matchId }, 'The onResult hook failed'),
      )
      .finally(() => this.running.delete(call));
    this.running.add(call);
  }

  /** Resolves once every call so far has ended. */
  async finished(): Promise<void> {
    await Promise.all(this.running);
  }
}
