import { clamp } from '../../engine/maths.ts';

/** A hidden tab draws nothing, and the replay should wait for it. */
const LONGEST_FRAME_MS = 1000;

/** Where a replay is, in ticks with their fraction. */
export class ReplayClock {
  tick = 0;
  speed = 1;
  isPlaying = true;
  private lastMs: number | undefined;

  constructor(
    readonly lastTick: number,
    readonly tickMs: number,
  ) {}

  /** Call on each frame. It pauses at the end. */
  advance(nowMs: number): void {
    const passedMs = Math.min(nowMs - (this.lastMs ?? nowMs), LONGEST_FRAME_MS);
    this.lastMs = nowMs;
    if (this.isPlaying) this.seek(this.tick + (passedMs * this.speed) / this.tickMs);
    if (this.tick === this.lastTick) this.isPlaying = false;
  }

  seek(tick: number): void {
    this.tick = clamp(tick, 0, this.lastTick);
  }

  /** Playing from the end starts again. */
  toggle(): void {
    this.isPlaying = !this.isPlaying;
    if (this.isPlaying && this.tick === this.lastTick) this.tick = 0;
  }
}
