import { itemAt } from '../../engine/item-at.ts';
import { clamp } from '../../engine/maths.ts';
import { MAX_INPUT_LEAD_MS } from '../../schema/input.ts';

/** The room's time, in ticks with their fraction. Each reading is for the moment of the call. */
export interface Clock {
  readonly tickMs: number;
  /** False for the first round trip, while the readings are guesses. */
  readonly synced: boolean;
  /** The player's own time, ahead of the server: an input sent now is there by this tick. */
  readonly tick: number;
  /** Behind the server: what it sent up to this tick should be here by now. */
  readonly receivedTick: number;
  /** The news is too old to step on from, so the readings have stopped short of the present. */
  readonly isStale: boolean;
  /** The local time that the readings follow. */
  nowMs(): number;
}

/** A probe costs the server two packets, so a steady link gets few. Patches watch it meanwhile. */
export const STEADY_PROBE_INTERVAL_MS = 4000;
/** After a late input or a patch at an unexpected time, and while the samples disagree. */
const UNSTEADY_PROBE_INTERVAL_MS = 1000;
const SAMPLES_KEPT = 16;
/** Clocks drift, so an older sample says little about the present. */
const SAMPLE_LIFE_MS = 30_000;
/** Probes sent without a pause, at the start and whenever the link has changed. */
const HURRIED_PROBES = 5;
/** A sample this far outside all the others hints at such a change. */
const SURPRISE_MS = 25;
/** The readings allow for this share of trips. The slowest are left out as flukes. */
const TRIPS_COVERED = 0.8;
const MARGIN_MS = 12;
/** Once for each answer that reports late inputs: one hiccup makes several. */
const MARGIN_STEP_MS = 10;
const MAX_EXTRA_MARGIN_MS = 100;
const EXTRA_MARGIN_KEPT_PER_PROBE = 0.95;
/** A reading moves to a new estimate over this long, or at once if it is further off than `JUMP_MS`. */
const SLEW_MS = 1000;
const JUMP_MS = 250;

/** The server's time in an answer, less the local time at each end of its round trip. */
interface Sample {
  atMs: number;
  sinceSentMs: number;
  sinceReceivedMs: number;
}

/** A difference between two clocks that changes gradually, so that time never stutters. */
class Offset {
  private fromMs = 0;
  private toMs = 0;
  private sinceMs = 0;

  at(nowMs: number): number {
    return this.fromMs + (this.toMs - this.fromMs) * Math.min(1, (nowMs - this.sinceMs) / SLEW_MS);
  }

  setBack(ms: number): void {
    this.fromMs -= ms;
    this.toMs -= ms;
  }

  moveTo(targetMs: number, nowMs: number, jump: boolean): void {
    const currentMs = this.at(nowMs);
    this.fromMs = jump || Math.abs(targetMs - currentMs) > JUMP_MS ? targetMs : currentMs;
    this.toMs = targetMs;
    this.sinceMs = nowMs;
  }
}

/**
 * Follows the server through `clock` probes, one at a time. An answer says on which tick its probe
 * arrived, which is just what an input needs to know, so the two ways need not be equally long.
 */
export class TickClock implements Clock {
  /** How long the server may hold a patch back. */
  batchMs = 0;
  private samples: Sample[] = [];
  private readonly ahead = new Offset();
  private readonly behind = new Offset();
  private heardTick = 0;
  private probeSentMs = -Infinity;
  private awaitingAnswer = false;
  private hurriedProbes = HURRIED_PROBES;
  private isUnsteady = false;
  private extraMarginMs = 0;

  constructor(
    readonly tickMs: number,
    readonly nowMs: () => number = () => performance.now(),
  ) {}

  get synced(): boolean {
    return this.samples.length > 0;
  }

  get tick(): number {
    return clamp(this.read(this.ahead), this.heardTick, this.horizon);
  }

  get receivedTick(): number {
    return Math.min(this.read(this.behind), this.horizon);
  }

  get isStale(): boolean {
    return this.read(this.ahead) > this.horizon;
  }

  get roundTripMs(): number {
    const trips = this.samples.map((sample) => sample.sinceSentMs - sample.sinceReceivedMs);
    return this.synced ? quantile(trips, 0.5) : 0;
  }

  /** Notes that the server has reached `tick`. */
  hear(tick: number): void {
    this.heardTick = Math.max(this.heardTick, tick);
    if (this.synced) {
      const overdueMs = (this.read(this.behind) - tick) * this.tickMs;
      this.isUnsteady ||= overdueMs > SURPRISE_MS || tick > this.read(this.ahead);
      return;
    }
    const nowMs = this.nowMs();
    for (const offset of [this.ahead, this.behind]) {
      offset.moveTo(tick * this.tickMs - nowMs, nowMs, true);
    }
  }

  /** True if the caller is to send a probe now. */
  startProbe(): boolean {
    const nowMs = this.nowMs();
    const intervalMs = this.isUnsteady ? UNSTEADY_PROBE_INTERVAL_MS : STEADY_PROBE_INTERVAL_MS;
    const isDue = this.hurriedProbes > 0 || nowMs - this.probeSentMs >= intervalMs;
    if (this.awaitingAnswer || !isDue) return false;
    this.awaitingAnswer = true;
    this.probeSentMs = nowMs;
    this.hurriedProbes = Math.max(0, this.hurriedProbes - 1);
    return true;
  }

  /** Takes the answer to the probe, and whether any input has come late since the last one. */
  answer(serverTick: number, wasLate: boolean): void {
    const nowMs = this.nowMs();
    const serverMs = serverTick * this.tickMs;
    const isFirst = !this.synced;
    this.awaitingAnswer = false;
    const sinceSentMs = serverMs - this.probeSentMs;
    this.keep({ atMs: nowMs, sinceSentMs, sinceReceivedMs: serverMs - nowMs });
    const waysOutMs = this.samples.map((each) => each.sinceSentMs);
    this.isUnsteady = wasLate || Math.max(...waysOutMs) - Math.min(...waysOutMs) > 2 * SURPRISE_MS;

    const extraMs = this.extraMarginMs * EXTRA_MARGIN_KEPT_PER_PROBE;
    this.extraMarginMs = clamp(extraMs + (wasLate ? MARGIN_STEP_MS : 0), 0, MAX_EXTRA_MARGIN_MS);
    const outMs = quantile(waysOutMs, TRIPS_COVERED);
    const backMs = -quantile(
      this.samples.map((each) => -each.sinceReceivedMs),
      TRIPS_COVERED,
    );
    this.ahead.moveTo(outMs + MARGIN_MS + this.extraMarginMs, nowMs, isFirst);
    this.behind.moveTo(backMs - MARGIN_MS - this.batchMs, nowMs, isFirst);
  }

  /** A new socket: the last probe is lost, and the route may be another. */
  restart(): void {
    this.awaitingAnswer = false;
    this.hurriedProbes = HURRIED_PROBES;
  }

  /** The server's time has stood still, and has only just gone on from `tick`. */
  resumeAt(tick: number): void {
    const lostMs = (this.read(this.behind) - tick) * this.tickMs + MARGIN_MS + this.batchMs;
    for (const offset of [this.ahead, this.behind]) offset.setBack(lostMs);
    for (const sample of this.samples) {
      sample.sinceSentMs -= lostMs;
      sample.sinceReceivedMs -= lostMs;
    }
  }

  private keep(sample: Sample): void {
    const { atMs, sinceSentMs, sinceReceivedMs } = sample;
    // The true offset lies between a sample's two ends. If two samples cannot both be right, a
    // clock has stopped for a while (a stalled server, a sleeping device) and the past is void.
    const isContradicted = this.samples.some(
      (old) =>
        old.sinceReceivedMs > sinceSentMs + SURPRISE_MS ||
        old.sinceSentMs < sinceReceivedMs - SURPRISE_MS,
    );
    this.samples = this.samples.filter(
      (old) => !isContradicted && atMs - old.atMs < SAMPLE_LIFE_MS,
    );
    if (this.samples.every((old) => Math.abs(old.sinceSentMs - sinceSentMs) > SURPRISE_MS)) {
      this.hurriedProbes = HURRIED_PROBES;
    }
    this.samples = [...this.samples, sample].slice(-SAMPLES_KEPT);
  }

  /** Without news, time stops where the server would stop believing a stamp. */
  private get horizon(): number {
    return this.heardTick + MAX_INPUT_LEAD_MS / this.tickMs - 1;
  }

  private read(offset: Offset): number {
    const nowMs = this.nowMs();
    return (nowMs + offset.at(nowMs)) / this.tickMs;
  }
}

function quantile(values: number[], share: number): number {
  return itemAt(
    values.sort((a, b) => a - b),
    Math.floor(share * (values.length - 1)),
  );
}
