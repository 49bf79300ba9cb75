/** For Redis or another process to answer. It keeps a refusal under a second. */
export const DEADLINE_MS = 700;

/** Time is counted in these, so a stall of this process or its machine uses up only one. */
const SLICE_MS = 100;

export class DeadlineError extends Error {}

/** Rejects with a `DeadlineError` if `work` takes longer than this, not counting stalls here. */
export function withDeadline<T>(work: Promise<T>, deadlineMs = DEADLINE_MS): Promise<T> {
  return new Promise((resolve, reject) => {
    const giveUp = () => reject(new DeadlineError(`no answer within ${deadlineMs} ms`));
    let leftMs = deadlineMs;
    const timer = setInterval(() => {
      leftMs -= SLICE_MS;
      if (leftMs > 0) return;
      clearInterval(timer);
      // Timers run before the sockets are read, where the answer may be.
      setImmediate(giveUp);
    }, SLICE_MS);
    void work.then(resolve, reject).finally(() => clearInterval(timer));
  });
}

/** Waits until `work` has ended, however it ends, but for no longer than this. */
export function waitAtMost(ms: number, work: Promise<unknown>): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(end, ms);
    function end() {
      clearTimeout(timer);
      resolve();
    }
    void work.then(end, end);
  });
}

/** Unlike the one in `timers/promises`, it follows a test's virtual clock. */
export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
