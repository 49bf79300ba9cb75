import type { GameFacts } from '../../engine/facts.ts';
import type { MatchResult, Scores, Standing } from '../../engine/result.ts';
import { idFor, newId } from './ids.ts';
import { timeIn } from './time.ts';

/** Results that end together, as in a drain, share a transaction and its one flush to disk. */
export const BATCH_MATCHES = 1000;
const BATCH_BYTES = 4 * 1024 * 1024;

export interface RankedStanding extends Standing {
  /** For each board that ranks it: the score, negated if higher is better there. */
  sortKeys: Scores;
}

/** A result with all that storing it takes, so that a process without its game can do that. */
export interface MatchRecord extends MatchResult {
  /** Chosen before the first try, so that a retry finds the match if it was stored after all. */
  id: string;
  /** When it ended, in ISO 8601. */
  at: string;
  /** Without it, as good as `at`. */
  startedAt?: string;
  /** It was stored before there were players, and so is on the all-time boards without one. */
  predatesPlayers?: boolean;
  standings: RankedStanding[];
}

export function recordOf(result: MatchResult, game?: GameFacts, key?: string): MatchRecord {
  const { boards = {}, tickMs = 0 } = game ?? {};
  return {
    ...result,
    id: key ? idFor(key) : newId(),
    at: timeIn(),
    startedAt: timeIn(-(result.ticks * tickMs) || 0),
    standings: result.standings.map((standing) => {
      const isBot = standing.sessionId === '';
      return { ...standing, sortKeys: isBot ? {} : sortKeysOf(standing.scores, boards) };
    }),
  };
}

export function sortKeysOf(scores: Scores, boards: GameFacts['boards']): Scores {
  const sortKeys: Scores = {};
  for (const [name, score] of Object.entries(scores)) {
    const better = boards[name]?.better;
    if (better) sortKeys[name] = better === 'higher' ? -score : score;
  }
  return sortKeys;
}

/** Why a game's result cannot be stored, if it cannot. SQLite would round the number instead. */
export function faultOf({ ticks, standings }: MatchResult): string | undefined {
  const numbers = standings.flatMap(({ seat, place, scores }) => [
    ...Object.entries({ seat, place }),
    ...Object.entries(scores),
  ]);
  const fault = [['ticks', ticks], ...numbers].find(([, value]) => !Number.isSafeInteger(value));
  return fault && `"${fault[0]}" must be a whole number, and is ${fault[1]}.`;
}

export const replayBytes = (match: MatchRecord): number => match.replay?.length ?? 0;

/** As many from the front as one transaction should take, and at least one. */
export function firstBatch(matches: readonly MatchRecord[]): MatchRecord[] {
  let bytes = 0;
  return matches
    .slice(0, BATCH_MATCHES)
    .filter((match, index) => (bytes += replayBytes(match)) <= BATCH_BYTES || index === 0);
}

export function* inBatches(matches: readonly MatchRecord[]): Generator<MatchRecord[]> {
  for (let rest = matches; rest.length > 0;) {
    const batch = firstBatch(rest);
    rest = rest.slice(batch.length);
    yield batch;
  }
}
