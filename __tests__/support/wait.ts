import { setTimeout as sleep } from 'node:timers/promises';

export { sleep };

const POLL_MS = 10;
/** A check that asks a server or a page takes CPU from whatever it waits for. */
const ASKING_POLL_MS = 50;

/** Resolves with the first truthy result. The deadline only bounds a failure: it is no target. */
export async function until<T>(check: () => T | Promise<T>, deadlineMs = 30_000) {
  const giveUpAt = Date.now() + deadlineMs;
  for (;;) {
    const checked = check();
    const result = await checked;
    if (result) return result;
    if (Date.now() > giveUpAt) throw new Error(`Still false after ${deadlineMs} ms: ${check}`);
    await sleep(checked === result ? POLL_MS : ASKING_POLL_MS);
  }
}
