/** Allows `burst` at once and `perSecond` in the long run. */
export class TokenBucket {
  private tokens: number;
  private filledAtMs = performance.now();

  constructor(
    private readonly perSecond: number,
    private readonly burst: number,
  ) {
    this.tokens = burst;
  }

  get available(): number {
    const nowMs = performance.now();
    const earned = ((nowMs - this.filledAtMs) / 1000) * this.perSecond;
    this.filledAtMs = nowMs;
    this.tokens = Math.min(this.burst, this.tokens + earned);
    return this.tokens;
  }

  get isFull(): boolean {
    return this.available === this.burst;
  }

  /** Until one can be taken. */
  get msUntilNext(): number {
    return Math.ceil((Math.max(0, 1 - this.available) / this.perSecond) * 1000);
  }

  take(): boolean {
    if (this.available < 1) return false;
    this.tokens--;
    return true;
  }
}
