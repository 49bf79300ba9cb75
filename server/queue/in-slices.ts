/** Well under the shortest tick. */
const SLICE_MS = 2;

/** Runs the steps to their end, and lets timers and sockets have their turn in between. */
export async function inSlices<Result>(steps: Generator<void, Result>): Promise<Result> {
  for (let sliceEndMs = performance.now() + SLICE_MS; ;) {
    const { done, value } = steps.next();
    if (done) return value;
    if (performance.now() < sliceEndMs) continue;
    await new Promise((resolve) => setImmediate(resolve));
    sliceEndMs = performance.now() + SLICE_MS;
  }
}
