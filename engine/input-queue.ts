/** Not Infinity, which V8 would keep apart from the object. A later tick only costs a look. */
const NEVER = 0x3fff_ffff;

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
  private changes: Change[];
  private held: number;
  /** Of the first change. Most ticks have none, and then need look no further. */
  private dueTick = 0;

  constructor(
    private readonly buttonMask: number,
    { changes, held }: QueuedInputs = { changes: [], held: 0 },
  ) {
    this.changes = changes;
    this.held = held;
  }

  get queued(): QueuedInputs {
    return { changes: this.changes, held: this.held };
  }

  /** From `tick` on, this input is held. */
  push(tick: number, input: number): void {
    const { changes, held } = this;
    const index = changes.findLastIndex((change) => change.tick <= tick);
    const previous = changes[index];
    const pressed = input & ~(previous?.held ?? held) & this.buttonMask;
    if (previous?.tick === tick) {
      previous.held = input;
      previous.pressed |= pressed;
    } else if (index === changes.length - 1) {
      changes.push({ tick, held: input, pressed });
    } else {
      changes.splice(index + 1, 0, { tick, held: input, pressed });
    }
    this.dueTick = Math.min(this.dueTick, tick);
  }

  /** The input for `tick`. Call it with rising ticks. */
  take(tick: number): number {
    if (tick < this.dueTick) return this.held;
    const { changes } = this;
    let pressed = 0;
    for (let next = changes[0]; next && next.tick <= tick; next = changes[0]) {
      changes.shift();
      this.held = next.held;
      pressed |= next.pressed;
    }
    this.dueTick = changes[0]?.tick ?? NEVER;
    // Added, because `|` would cut the input to 32 bits.
    return this.held + (pressed & ~this.held);
  }

  releaseAll(): void {
    this.changes = [];
    this.held = 0;
  }
}
