/** After a stall, time beyond this is given up: the games pause rather than race ahead. */
export const MAX_CATCH_UP_MS = 250;

/** One tick of every room with the same tick length. */
export interface TickReport {
  tickMs: number;
  latenessMs: number;
  busyMs: number;
  /** At every rate together. */
  rooms: number;
}

interface Lane {
  tickMs: number;
  dueAtMs: number;
  listeners: Set<(nowMs: number) => void>;
}

/**
 * The one timer behind all rooms. Ticks are due at fixed times rather than fixed delays, so a late
 * one does not push back the rest. With no listeners there is no timer.
 */
export class Ticker {
  private readonly lanes = new Map<number, Lane>();
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly report: (tick: TickReport) => void = () => {}) {}

  /** Calls `listener`, which must not throw, every `tickMs`. Returns how to stop. */
  every(tickMs: number, listener: (nowMs: number) => void): () => void {
    const lane = this.lanes.get(tickMs) ?? {
      tickMs,
      dueAtMs: performance.now() + tickMs,
      listeners: new Set(),
    };
    lane.listeners.add(listener);
    this.lanes.set(tickMs, lane);
    this.schedule();
    return () => {
      if (!lane.listeners.delete(listener) || lane.listeners.size > 0) return;
      this.lanes.delete(tickMs);
      this.schedule();
    };
  }

  /** Ticks' worth of time since the last tick was due. Above 1 when the next one is late. */
  fractionElapsed(tickMs: number): number {
    const lane = this.lanes.get(tickMs);
    return lane ? 1 + (performance.now() - lane.dueAtMs) / tickMs : 0;
  }

  private get rooms(): number {
    return [...this.lanes.values()].reduce((sum, { listeners }) => sum + listeners.size, 0);
  }

  private schedule(): void {
    clearTimeout(this.timer);
    if (this.lanes.size === 0) return;
    const dueAtMs = Math.min(...Array.from(this.lanes.values(), (lane) => lane.dueAtMs));
    this.timer = setTimeout(() => this.run(), Math.max(0, Math.ceil(dueAtMs - performance.now())));
  }

  /** One tick a lane at most, so that sockets are read between the ticks of a catch-up. */
  private run(): void {
    for (const lane of this.lanes.values()) {
      const startMs = performance.now();
      const latenessMs = startMs - lane.dueAtMs;
      if (latenessMs < 0) continue;
      lane.dueAtMs = Math.max(lane.dueAtMs, startMs - MAX_CATCH_UP_MS) + lane.tickMs;
      for (const listener of lane.listeners) listener(startMs);
      this.report({
        tickMs: lane.tickMs,
        latenessMs,
        busyMs: performance.now() - startMs,
        rooms: this.rooms,
      });
    }
    this.schedule();
  }
}
