import { setTimeout as sleep } from 'node:timers/promises';

export { sleep };

const POLL_MS = 10;

/** Resolves with the first truthy result. The deadline only bounds a failure: it is no target. */
export async function until<T>(check: () => T | Promise<T>, deadlineMs = 30_000) {
  const giveUpAt = Date.now() + deadlineMs;
  for (;;) {
    const result = await check();
    if (result) return result;
    if (Date.now() > giveUpAt) throw new Error(`Still false after ${deadlineMs} ms: ${check}`);
    await sleep(POLL_MS);
  }
}
