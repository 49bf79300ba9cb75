import { setTimeout as sleep } from 'node:timers/promises';
import { isLocked } from './failures.ts';

const LOCKED_LIMIT_MS = 15_000;
const LOCKED_PAUSE_MS = 50;

/** Tries again for a while if another process holds the lock. */
export async function whenUnlocked<T>(
  attempt: () => Promise<T>,
  limitMs = LOCKED_LIMIT_MS,
): Promise<T> {
  const giveUpAt = performance.now() + limitMs;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!isLocked(error) || performance.now() > giveUpAt) throw error;
      await sleep(LOCKED_PAUSE_MS);
    }
  }
}
