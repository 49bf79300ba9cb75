interface Change {
  tick: number;
  /** Held from this tick on. */
  held: number;
  /** Went down for this tick, even if released again before it. */
  pressed: number;
}

/** One player's coming changes of buttons. It holds at most one entry a tick. */
export class InputQueue {
  private changes: Change[] = [];
  private held = 0;

  /** From `tick` on, these buttons are held. */
  push(tick: number, buttons: number): void {
    const index = this.changes.findLastIndex((change) => change.tick <= tick);
    const previous = this.changes[index];
    const pressed = buttons & ~(previous?.held ?? this.held);
    if (previous?.tick === tick) {
      previous.held = buttons;
      previous.pressed |= pressed;
    } else {
      this.changes.splice(index + 1, 0, { tick, held: buttons, pressed });
    }
  }

  /** The buttons for `tick`. Call it with rising ticks. */
  take(tick: number): number {
    let pressed = 0;
    for (let next = this.changes[0]; next && next.tick <= tick; next = this.changes[0]) {
      this.changes.shift();
      this.held = next.held;
      pressed |= next.pressed;
    }
    return this.held | pressed;
  }

  releaseAll(): void {
    this.changes = [];
    this.held = 0;
  }
}
