import { performance } from 'node:perf_hooks';

const SAMPLE_MS = 1000;
/** Rooms slow down once the event loop is busy all the time, so new ones stop short of that. */
const BUSY_SHARE_LIMIT = 0.85;
/** A burst of joins or one stall is not overload. */
const LASTING_SAMPLES = 3;

/** Notices lasting overload. It samples as rooms tick, so an idle process needs no timer. */
export class OverloadWatch {
  private sample = performance.eventLoopUtilization();
  private sampledAtMs = performance.now();
  private busySamples = 0;

  get isOverloaded(): boolean {
    const isCurrent = performance.now() - this.sampledAtMs < LASTING_SAMPLES * SAMPLE_MS;
    return isCurrent && this.busySamples >= LASTING_SAMPLES;
  }

  onTick(): void {
    if (performance.now() - this.sampledAtMs < SAMPLE_MS) return;
    const previous = this.sample;
    this.sample = performance.eventLoopUtilization();
    this.sampledAtMs = performance.now();
    const { utilization } = performance.eventLoopUtilization(this.sample, previous);
    this.busySamples = utilization > BUSY_SHARE_LIMIT ? this.busySamples + 1 : 0;
  }
}
