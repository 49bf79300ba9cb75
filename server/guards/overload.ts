import { performance } from 'node:perf_hooks';
import { MAX_CATCH_UP_MS, type TickReport } from '../../rooms/ticker.ts';

const SAMPLE_MS = 1000;
/** Rooms slow down once the event loop is busy all the time, so new ones stop short of that. */
const BUSY_SHARE_LIMIT = 0.85;
/** The loop also looks busy while other programs have the CPU, which alone is no overload. */
const OWN_CPU_SHARE = 0.4;
/** A burst of joins or one stall is not overload. */
const LASTING_SAMPLES = 5;

function readMeters() {
  const { user, system } = process.cpuUsage();
  const busyMs = performance.eventLoopUtilization().active;
  return { atMs: performance.now(), busyMs, cpuMs: (user + system) / 1000 };
}

/** Notices lasting overload. It samples as rooms tick, so an idle process needs no timer. */
export class OverloadWatch {
  private meters = readMeters();
  private hasLostTime = false;
  private strainedSamples = 0;

  get isOverloaded(): boolean {
    const isCurrent = performance.now() - this.meters.atMs < LASTING_SAMPLES * SAMPLE_MS;
    return isCurrent && this.strainedSamples >= LASTING_SAMPLES;
  }

  onTick({ latenessMs }: TickReport): void {
    this.hasLostTime ||= latenessMs > MAX_CATCH_UP_MS;
    const before = this.meters;
    const elapsedMs = performance.now() - before.atMs;
    if (elapsedMs < SAMPLE_MS) return;

    this.meters = readMeters();
    const isNearlyFull =
      this.meters.busyMs - before.busyMs > BUSY_SHARE_LIMIT * elapsedMs &&
      this.meters.cpuMs - before.cpuMs > OWN_CPU_SHARE * elapsedMs;
    this.strainedSamples = isNearlyFull || this.hasLostTime ? this.strainedSamples + 1 : 0;
    this.hasLostTime = false;
  }
}
