/** For Redis or another process to answer. It keeps a refusal under a second. */
export const DEADLINE_MS = 700;

export class DeadlineError extends Error {
  constructor() {
    super(`no answer within ${DEADLINE_MS} ms`);
  }
}

export function withDeadline<T>(work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    // After a stall of our own, timers run before the sockets are read, where the answer may be.
    const giveUp = () => setImmediate(() => reject(new DeadlineError()));
    const timer = setTimeout(giveUp, DEADLINE_MS);
    void work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
