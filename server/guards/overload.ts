import { performance } from 'node:perf_hooks';
import { MAX_CATCH_UP_MS, type TickReport } from '../../rooms/ticker.ts';

const SAMPLE_MS = 200;
/** The load is the median of this many samples, so that one stall is no overload. */
const RECENT_SAMPLES = 5;
/**
 * Shares of the time that ticks may take. Inputs, joins and garbage collection add nearly as
 * much again. Unlike the whole load, it does not jump with a burst of joins, so it can act at once.
 */
const NO_ROOMS_TICK_SHARE = 0.45;
const NO_PLAYERS_TICK_SHARE = 0.5;
/**
 * A room shows its whole cost only after some seconds, so a flood of them would overshoot. Past
 * this many rooms and this share, only so many more open within half the span of the samples.
 */
const PACED = { fromRooms: 400, fromTickShare: 0.2, moreRooms: 15 };
/** For load that is not in the ticks: the share of the time for which the event loop may be busy. */
const NO_ROOMS_BUSY_SHARE = 0.85;
/** A process also looks busy while other programs have the CPU, which alone is no overload. */
const TICKING_CPU_SHARE = 0.25;
const BUSY_CPU_SHARE = 0.4;
/** A burst of joins fills the loop too, so this kind of strain must last some whole seconds. */
const PERIOD_MS = 1000;
const LASTING_PERIODS = 5;

/** What the process can still take without harm to those who play. Rooms stop first. */
export interface Overload {
  readonly takesRooms: boolean;
  readonly takesPlayers: boolean;
}

/** Running totals. `busyMs` is the event loop's, and `cpuMs` that of every thread. */
export interface Meters {
  atMs: number;
  busyMs: number;
  cpuMs: number;
}

function processMeters(): Meters {
  const { user, system } = process.cpuUsage();
  const busyMs = performance.eventLoopUtilization().active;
  return { atMs: performance.now(), busyMs, cpuMs: (user + system) / 1000 };
}

const shareOf = (meter: keyof Meters, from: Meters, to: Meters) =>
  (to[meter] - from[meter]) / (to.atMs - from.atMs);

const medianOf = (samples: number[]) =>
  samples.toSorted((a, b) => a - b)[Math.floor(RECENT_SAMPLES / 2)] ?? 0;

/** Notices overload. It samples as rooms tick, so an idle process needs no timer. */
export class OverloadWatch implements Overload {
  private sampleStart: Meters;
  private tickingMs = 0;
  private readonly tickShares = Array<number>(RECENT_SAMPLES).fill(0);
  private readonly sampledRooms = Array<number>(RECENT_SAMPLES).fill(0);
  private rooms = 0;

  private periodStart: Meters;
  private hasLostTime = false;
  /** In a row, up to now. */
  private strainedPeriods = 0;
  private losingPeriods = 0;

  constructor(
    private readonly readMeters = processMeters,
    private readonly nowMs = () => performance.now(),
  ) {
    this.sampleStart = this.periodStart = readMeters();
  }

  /** The share of the time that ticks have taken lately. */
  get tickShare(): number {
    return this.isTicking ? medianOf(this.tickShares) : 0;
  }

  get takesRooms(): boolean {
    return (
      this.tickShare < NO_ROOMS_TICK_SHARE &&
      !this.isGrowingTooFast &&
      !this.lasts(this.strainedPeriods)
    );
  }

  get takesPlayers(): boolean {
    return this.tickShare < NO_PLAYERS_TICK_SHARE && !this.lasts(this.losingPeriods);
  }

  onTick({ busyMs, latenessMs, rooms }: TickReport): void {
    this.rooms = rooms;
    this.tickingMs += busyMs;
    this.hasLostTime ||= latenessMs > MAX_CATCH_UP_MS;
    if (this.nowMs() - this.sampleStart.atMs < SAMPLE_MS) return;
    const now = this.readMeters();
    this.endSample(now);
    if (now.atMs - this.periodStart.atMs >= PERIOD_MS) this.endPeriod(now);
  }

  private get isGrowingTooFast(): boolean {
    const isPaced = this.rooms > PACED.fromRooms && this.tickShare > PACED.fromTickShare;
    return isPaced && this.rooms - medianOf(this.sampledRooms) > PACED.moreRooms;
  }

  /** Once the last room has closed, nothing would replace the last samples. */
  private get isTicking(): boolean {
    return this.nowMs() - this.sampleStart.atMs < PERIOD_MS;
  }

  private lasts(periods: number): boolean {
    return this.isTicking && periods >= LASTING_PERIODS;
  }

  private endSample(now: Meters): void {
    const isOwnWork = shareOf('cpuMs', this.sampleStart, now) > TICKING_CPU_SHARE;
    this.tickShares.shift();
    this.tickShares.push(isOwnWork ? this.tickingMs / (now.atMs - this.sampleStart.atMs) : 0);
    this.sampledRooms.shift();
    this.sampledRooms.push(this.rooms);
    this.tickingMs = 0;
    this.sampleStart = now;
  }

  private endPeriod(now: Meters): void {
    const isNearlyFull =
      shareOf('busyMs', this.periodStart, now) > NO_ROOMS_BUSY_SHARE &&
      shareOf('cpuMs', this.periodStart, now) > BUSY_CPU_SHARE;
    this.strainedPeriods = isNearlyFull || this.hasLostTime ? this.strainedPeriods + 1 : 0;
    this.losingPeriods = this.hasLostTime ? this.losingPeriods + 1 : 0;
    this.hasLostTime = false;
    this.periodStart = now;
  }
}
