/** For Redis or another process to answer. It keeps a refusal under a second. */
export const DEADLINE_MS = 700;

export class DeadlineError extends Error {}

export function withDeadline<T>(work: Promise<T>, deadlineMs = DEADLINE_MS): Promise<T> {
  return new Promise((resolve, reject) => {
    const giveUp = () => reject(new DeadlineError(`no answer within ${deadlineMs} ms`));
    // After a stall of our own, timers run before the sockets are read, where the answer may be.
    const timer = setTimeout(() => setImmediate(giveUp), deadlineMs);
    void work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Waits until `work` has ended, however it ends, but for no longer than this. */
export async function waitAtMost(deadlineMs: number, work: Promise<unknown>): Promise<void> {
  await withDeadline(work, deadlineMs).catch(() => {});
}

/** Unlike the one in `timers/promises`, it follows a test's virtual clock. */
export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
