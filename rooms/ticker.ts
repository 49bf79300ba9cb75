/** After a stall, time beyond this is given up: the games pause rather than race ahead. */
export const MAX_CATCH_UP_MS = 250;
/** However long a tick took to come, at most this many ticks' time counts as listening. */
const LONGEST_TICK_GAP = 1.5;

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
  ticks: number;
  beats: Set<Beat>;
}

/** One listener's ticks. It may rest through some, and then owes them. */
export class Beat {
  wakesOnTick = 0;
  private takenTicks: number;

  constructor(
    private readonly lane: Lane,
    readonly listener: () => void,
    readonly stop: () => void,
  ) {
    this.takenTicks = lane.ticks;
  }

  /** The ticks that have passed since the last `take`. */
  get owedTicks(): number {
    return this.lane.ticks - this.takenTicks;
  }

  /** Ticks' worth of time since the last tick was due. Above 1 when the next one is late. */
  get fractionElapsed(): number {
    return 1 + (performance.now() - this.lane.dueAtMs) / this.lane.tickMs;
  }

  /** Returns the ticks that were owed, and ends any rest. */
  take(): number {
    const { owedTicks } = this;
    this.takenTicks = this.lane.ticks;
    this.wakesOnTick = 0;
    return owedTicks;
  }

  /** The listener is next called this many ticks from now. */
  wakeIn(ticks: number): void {
    this.wakesOnTick = this.lane.ticks + ticks;
  }
}

/**
 * The one timer behind all rooms. Ticks are due at fixed times rather than fixed delays, so a late
 * one does not push back the rest. With no listeners there is no timer.
 */
export class Ticker {
  /** A clock that stops while the process stalls, since nobody could have been heard then. */
  listenedMs = 0;
  private tickedAtMs = -Infinity;
  private readonly lanes = new Map<number, Lane>();
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly report: (tick: TickReport) => void = () => {}) {}

  /** Calls `listener`, which must not throw, every `tickMs`. */
  every(tickMs: number, listener: () => void): Beat {
    const lane = this.lanes.get(tickMs) ?? {
      tickMs,
      dueAtMs: performance.now() + tickMs,
      ticks: 0,
      beats: new Set(),
    };
    const beat: Beat = new Beat(lane, listener, () => {
      if (!lane.beats.delete(beat) || lane.beats.size > 0) return;
      this.lanes.delete(tickMs);
      this.schedule();
    });
    lane.beats.add(beat);
    this.lanes.set(tickMs, lane);
    this.schedule();
    return beat;
  }

  private get rooms(): number {
    return [...this.lanes.values()].reduce((sum, { beats }) => sum + beats.size, 0);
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
      this.listenedMs += Math.min(startMs - this.tickedAtMs, LONGEST_TICK_GAP * lane.tickMs);
      this.tickedAtMs = startMs;
      lane.ticks++;
      for (const beat of lane.beats) if (beat.wakesOnTick <= lane.ticks) beat.listener();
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
