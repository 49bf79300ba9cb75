/** For what lasts as long as the page. */
export const FOR_EVER: AbortSignal = new AbortController().signal;

/** Runs these when the signal aborts, or at once if it already has. */
export function onAbort(signal: AbortSignal, ...cleanUps: (() => void)[]): void {
  const cleanUp = () => cleanUps.forEach((each) => each());
  if (signal.aborted) cleanUp();
  else signal.addEventListener('abort', cleanUp, { once: true });
}

/** A lifetime that can end early, and ends with its parent at the latest. */
export function childLifetime(parent: AbortSignal): AbortController {
  const child = new AbortController();
  const abort = () => child.abort();
  // Not by the listener's `signal` option, which Node may lose to the garbage collector.
  child.signal.addEventListener('abort', () => parent.removeEventListener('abort', abort));
  if (parent.aborted) abort();
  else parent.addEventListener('abort', abort);
  return child;
}

/** A lifetime that ends after that long, or with its parent. */
export function limitedLifetime(limitMs: number, parent: AbortSignal): AbortController {
  const child = childLifetime(parent);
  after(limitMs, child.signal, () => child.abort());
  return child;
}

export function every(intervalMs: number, signal: AbortSignal, action: () => void): void {
  const timer = setInterval(action, intervalMs);
  onAbort(signal, () => clearInterval(timer));
}

export function after(delayMs: number, signal: AbortSignal, action: () => void): void {
  if (signal.aborted) return;
  const cancel = () => clearTimeout(timer);
  const timer = setTimeout(() => {
    signal.removeEventListener('abort', cancel);
    action();
  }, delayMs);
  signal.addEventListener('abort', cancel, { once: true });
}

/** Resolves after that long, or as soon as the signal aborts. */
export function pause(delayMs: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) =>
    onAbort(limitedLifetime(delayMs, signal).signal, () => resolve()),
  );
}
