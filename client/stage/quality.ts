/** Rendered pixels per CSS pixel, along each side. */
const PIXEL_RATIOS = [0.5, 0.7, 1, 1.4, 2];

const SAMPLE_MS = 1000;
/** One longer frame is a stall or a hidden tab, which says little about drawing. */
const LONGEST_FRAME_MS = 250;
const SMOOTH_FPS = 57;
const LEAST_FPS_WHEN_SHARP = 48;
/** Below 30, so that a screen capped at 30 Hz to save power is not blurred for nothing. */
const LEAST_FPS_WHEN_PLAIN = 26;
const FIRST_RETRY_SAMPLES = 2;

/** Trades resolution for frame rate. */
export class Quality {
  private ratio = Infinity;
  private sampleMs = 0;
  private frames = 0;
  private smoothSamples = 0;
  /** Doubles with each step down, so that the picture does not flicker between two levels. */
  private samplesBeforeRetry = FIRST_RETRY_SAMPLES;

  /** Counts a frame, and gives the pixel ratio for the next on a screen of `screenRatio`. */
  afterFrame(frameMs: number, screenRatio: number): number {
    const best = Math.min(screenRatio, Math.max(...PIXEL_RATIOS));
    this.ratio = Math.min(this.ratio, best);
    this.sampleMs += Math.min(frameMs, LONGEST_FRAME_MS);
    this.frames++;
    if (this.sampleMs >= SAMPLE_MS) {
      this.adapt((1000 * this.frames) / this.sampleMs, best);
      this.sampleMs = this.frames = 0;
    }
    return this.ratio;
  }

  private adapt(fps: number, best: number): void {
    this.smoothSamples = fps >= SMOOTH_FPS ? this.smoothSamples + 1 : 0;
    const lower = PIXEL_RATIOS.findLast((ratio) => ratio < this.ratio);
    if (lower && fps < (this.ratio > 1 ? LEAST_FPS_WHEN_SHARP : LEAST_FPS_WHEN_PLAIN)) {
      this.ratio = lower;
      this.samplesBeforeRetry *= 2;
    } else if (this.smoothSamples >= this.samplesBeforeRetry) {
      this.ratio = Math.min(best, PIXEL_RATIOS.find((ratio) => ratio > this.ratio) ?? best);
      this.smoothSamples = 0;
    }
  }
}
