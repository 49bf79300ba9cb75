import type { Match } from '../../engine/match.ts';
import type { Beat, Ticker } from '../ticker.ts';
import type { Presence } from './presence.ts';
import type { Publisher } from './publisher.ts';

interface PaceParts {
  match: Match;
  presence: Presence;
  publisher: Publisher;
  ticker: Ticker;
  /** The ticks that pass meanwhile are never run. */
  isHeld(): boolean;
  step(): void;
  /** Catches up, and then runs `work`. */
  guard(work: () => void): void;
}

/**
 * When a room's ticks are run. Most of what a tick costs is fetching the room from memory, so it
 * rests through those that would send nothing, and then runs them together.
 */
export class Pace {
  private readonly beat: Beat;
  /** The next tick that may have something to send. */
  private restsUntilTick = 0;

  constructor(private readonly parts: PaceParts) {
    this.beat = parts.ticker.every(parts.match.game.tickMs, () => this.wake());
  }

  /** The last tick that has passed. The match is behind it while the room rests. */
  get tick(): number {
    return this.parts.match.tick + this.beat.owedTicks;
  }

  get tickWithFraction(): number {
    return this.tick + this.beat.fractionElapsed;
  }

  /** Ends any rest. Call it before anything but an input reaches the match. */
  catchUp(): void {
    const { parts } = this;
    const ticks = this.beat.take();
    this.restsUntilTick = 0;
    for (let left = ticks; left > 0 && !parts.isHeld(); left--) {
      const isLast = left === 1;
      if (isLast) parts.presence.check(parts.publisher.patchGapMs);
      parts.step();
      if (isLast) parts.publisher.afterTicks();
    }
  }

  /** Rests until a tick or a socket needs the room. False if one does now. */
  rest(): boolean {
    const ticks = this.restsUntilTick - this.tick;
    if (ticks <= 0) return false;
    const ticksToSpare = Math.min(ticks, this.parts.presence.ticksUntilDue);
    this.beat.wakeIn(ticksToSpare);
    return ticksToSpare > 0;
  }

  stop(): void {
    this.beat.stop();
  }

  private wake(): void {
    // The socket for which it wakes has often been heard since.
    if (this.rest()) return;
    const { parts } = this;
    parts.guard(() => {
      if (parts.isHeld()) return;
      this.restsUntilTick = parts.match.tick + parts.publisher.ticksUntilDue;
      this.rest();
    });
  }
}
