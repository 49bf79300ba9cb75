import { createHistogram, performance } from 'node:perf_hooks';
import { median } from '../support/statistics.ts';

const MICROS_PER_MS = 1000;
/** The standard deviation of samples spread evenly over a little under a second. */
const MIN_DEVIATION_SECONDS = 0.25;

/** In milliseconds; NaN without samples. */
export interface Spread {
  p50: number;
  p95: number;
  p99: number;
}

/** Any number of durations, in constant memory. */
export class Durations {
  private readonly micros = createHistogram();

  recordSince(startMs: number): void {
    this.micros.record(Math.ceil((performance.now() - startMs) * MICROS_PER_MS) || 1);
  }

  get count(): number {
    return this.micros.count;
  }

  get spread(): Spread {
    const at = (percent: number) =>
      this.micros.count > 0 ? this.micros.percentile(percent) / MICROS_PER_MS : NaN;
    return { p50: at(50), p95: at(95), p99: at(99) };
  }
}

/** A line fitted through every tick heard of, so that one late packet does not move the rate. */
export class TickRate {
  private origin: { tick: number; atMs: number } | undefined;
  private count = 0;
  private seconds = 0;
  private ticks = 0;
  private secondsSquared = 0;
  private products = 0;

  record(tick: number, atMs: number): void {
    this.origin ??= { tick, atMs };
    const seconds = (atMs - this.origin.atMs) / 1000;
    const ticks = tick - this.origin.tick;
    this.count++;
    this.seconds += seconds;
    this.ticks += ticks;
    this.secondsSquared += seconds * seconds;
    this.products += seconds * ticks;
  }

  /** NaN until the samples span enough time to say. */
  get perSecond(): number {
    const { count, seconds, ticks, secondsSquared, products } = this;
    const spread = count * secondsSquared - seconds * seconds;
    const isWideEnough = Math.sqrt(spread) / count >= MIN_DEVIATION_SECONDS;
    return isWideEnough ? (count * products - seconds * ticks) / spread : NaN;
  }
}

/** Occurrences, by the sentence that explains them. */
export class Reasons {
  private readonly entries = new Map<string, { code: number; reason: string; count: number }>();

  /** `code` is 0 when the server gave none. */
  add(code: number, reason: string): void {
    const key = `${code} ${reason}`;
    this.entries.set(key, { code, reason, count: (this.entries.get(key)?.count ?? 0) + 1 });
  }

  get list() {
    return [...this.entries.values()].sort((a, b) => b.count - a.count);
  }
}

/** What a group of bots received and sent during one stretch of time. */
export class Traffic {
  readonly startMs = performance.now();
  readonly inputDelays = new Durations();
  /** Summed over the bots. */
  connectedMs = 0;
  bytes = 0;
  inputs = 0;
  /** Looks that bots took at their own piece, and those on which it was in motion. */
  looks = 0;
  looksInMotion = 0;
  longestSilenceMs = 0;
  private readonly rooms = new Map<string, TickRate>();

  recordTick(roomId: string, tick: number, atMs: number): void {
    let rate = this.rooms.get(roomId);
    if (!rate) this.rooms.set(roomId, (rate = new TickRate()));
    rate.record(tick, atMs);
  }

  get tickRate(): { median: number; slowest: number } {
    const rates = Array.from(this.rooms.values(), (room) => room.perSecond).filter(Number.isFinite);
    return { median: median(rates), slowest: rates.sort((a, b) => a - b)[0] ?? NaN };
  }
}

/** What happened to a group of bots. */
export class Tally {
  readonly joinTimes = new Durations();
  /** From the start of a search until its seat. */
  readonly queueWaits = new Durations();
  /** Seats that the queue gave to a bot whose last match had begun and not ended. */
  seatsWhilePlaying = 0;
  /** When a room moves: from a bot's last patch on one process to its first state on the next. */
  readonly holds = new Durations();
  readonly refusals = new Reasons();
  /** Connections that a bot did not end itself. */
  readonly drops = new Reasons();
  joins = 0;
  redirects = 0;
  reconnects = 0;
  /** Runs and matches played to their end. */
  finishes = 0;
  /** Replaced when a measurement starts. */
  traffic = new Traffic();
}
