import type { FinishedRun } from '../games/car-race/race.ts';
import { BOARD_SIZE } from '../schema/api.ts';
import type { RunResult } from '../schema/messages.ts';
import type { StoredResult } from './services.ts';

/** How long a player waits for storage before being told that the score is not safe yet. */
const PATIENCE_MS = 2000;

export type TellResult = (type: 'run_over' | 'run_saved', result: RunResult) => void;

/**
 * Tells a player how a run ended, only after it is stored or storage has had its chance.
 * `saving` is absent for a run that is not kept. Resolves once `run_over` has been sent.
 */
export async function reportRun(
  run: FinishedRun,
  saving: Promise<StoredResult> | undefined,
  tell: TellResult,
): Promise<void> {
  const { score, reason, laps } = run;
  const unsaved: RunResult = {
    score,
    reason,
    laps,
    bestLapMs: run.bestLapMs || null,
    rank: null,
    lapRank: null,
    replayId: null,
    saved: false,
    pending: false,
  };
  if (!saving) return tell('run_over', unsaved);

  const outcome = saving.then(
    ({ ranks: [ranks], replayId }): RunResult => {
      const [rank, lapRank] = [ranks?.distance ?? null, ranks?.lap ?? null];
      const isOnBoard = Math.min(rank ?? Infinity, lapRank ?? Infinity) <= BOARD_SIZE;
      return { ...unsaved, rank, lapRank, replayId: isOnBoard ? replayId : null, saved: true };
    },
    () => unsaved,
  );
  let timer: NodeJS.Timeout | undefined;
  const impatience = new Promise<RunResult>((resolve) => {
    timer = setTimeout(resolve, PATIENCE_MS, { ...unsaved, pending: true });
  });
  const first = await Promise.race([outcome, impatience]);
  clearTimeout(timer);
  tell('run_over', first);
  if (first.pending) void outcome.then((last) => last.saved && tell('run_saved', last));
}
