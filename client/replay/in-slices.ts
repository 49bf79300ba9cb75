const SLICE_MS = 8;

/** Runs a long job a few milliseconds at a time, so that the page goes on drawing. */
export async function inSlices<Step, Result>(
  job: Generator<Step, Result>,
  signal: AbortSignal,
  { onStep, onPause }: { onStep?: (step: Step) => void; onPause?: () => void } = {},
): Promise<Result> {
  for (;;) {
    signal.throwIfAborted();
    const pauseAt = performance.now() + SLICE_MS;
    do {
      const step = job.next();
      if (step.done) return step.value;
      onStep?.(step.value);
    } while (performance.now() < pauseAt);
    onPause?.();
    await new Promise((resolve) => setTimeout(resolve));
  }
}
