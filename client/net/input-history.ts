import { InputQueue } from '../../engine/input-queue.ts';
import type { StampedInput } from '../../schema/input.ts';

/** The changes of input that a prediction may still need. */
export class InputHistory {
  private changes: Required<StampedInput>[] = [];

  /** Stamps never go back, even if the clock does: a release must not overtake its press. */
  record(earliestTick: number, input: number): Required<StampedInput> {
    const change = { tick: Math.max(earliestTick, this.changes.at(-1)?.tick ?? 0), input };
    this.changes.push(change);
    return change;
  }

  /** The queue that the server holds once it has simulated `tick`, with what is on its way. */
  after(tick: number, buttonMask: number): InputQueue {
    const queue = new InputQueue(buttonMask);
    for (const change of this.changes) queue.push(change.tick, change.input);
    queue.take(tick);
    return queue;
  }

  /** The server has simulated `tick`: of the changes up to it, only the last still matters. */
  confirm(tick: number): void {
    const last = this.changes.findLastIndex((change) => change.tick <= tick);
    if (last > 0) this.changes.splice(0, last);
  }

  clear(): void {
    this.changes = [];
  }
}
