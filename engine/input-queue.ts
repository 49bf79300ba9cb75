interface Change {
  tick: number;
  /** The packed input from this tick on. */
  held: number;
  /** Buttons that went down for this tick, even if released again before it. */
  pressed: number;
}

/** Plain data, so that a match can be saved with the inputs that are not due yet. */
export interface QueuedInputs {
  changes: Change[];
  held: number;
}

/** One player's coming changes of input. It holds at most one entry a tick. */
export class InputQueue {
  constructor(
    private readonly buttonMask: number,
    readonly queued: QueuedInputs = { changes: [], held: 0 },
  ) {}

  /** From `tick` on, this input is held. */
  push(tick: number, input: number): void {
    const { changes, held } = this.queued;
    const index = changes.findLastIndex((change) => change.tick <= tick);
    const previous = changes[index];
    const pressed = input & ~(previous?.held ?? held) & this.buttonMask;
    if (previous?.tick === tick) {
      previous.held = input;
      previous.pressed |= pressed;
    } else {
      changes.splice(index + 1, 0, { tick, held: input, pressed });
    }
  }

  /** The input for `tick`. Call it with rising ticks. */
  take(tick: number): number {
    const { queued } = this;
    let pressed = 0;
    for (let next = queued.changes[0]; next && next.tick <= tick; next = queued.changes[0]) {
      queued.changes.shift();
      queued.held = next.held;
      pressed |= next.pressed;
    }
    // Added, because `|` would cut the input to 32 bits.
    return queued.held + (pressed & ~queued.held);
  }

  releaseAll(): void {
    this.queued.changes = [];
    this.queued.held = 0;
  }
}
