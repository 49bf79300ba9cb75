/** Runs `cleanUp` when the signal aborts, or at once if it already has. */
export function onAbort(signal: AbortSignal, cleanUp: () => void): void {
  if (signal.aborted) cleanUp();
  else signal.addEventListener('abort', cleanUp, { once: true });
}

/** A lifetime that can end early, and ends with its parent at the latest. */
export function childLifetime(parent: AbortSignal): AbortController {
  const child = new AbortController();
  if (parent.aborted) child.abort();
  else parent.addEventListener('abort', () => child.abort(), { signal: child.signal });
  return child;
}

/** The former name of `childLifetime`. */
export const within = childLifetime;

export function every(intervalMs: number, signal: AbortSignal, action: () => void): void {
  const timer = setInterval(action, intervalMs);
  onAbort(signal, () => clearInterval(timer));
}

export function after(delayMs: number, signal: AbortSignal, action: () => void): void {
  const waiting = childLifetime(signal);
  every(delayMs, waiting.signal, () => {
    waiting.abort();
    action();
  });
}
