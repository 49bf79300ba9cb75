import { clamp } from '../../engine/maths.ts';
import { NEW_RATING } from '../ratings.ts';

const BAND_POINTS = 25;
const BANDS = 140;
/** An arrival also counts, less and less, for this many bands on each side of its own. */
const SMOOTHING_BANDS = 8;
/** Past this many arrivals the counts are halved, so that they follow a crowd that changes. */
const ARRIVALS_WEIGHED = 2000;
/** The pace is that of this many latest arrivals. */
const ARRIVALS_TIMED = 64;

/** What is assumed before anything has been seen: a quiet server, and the usual bell of ratings. */
const GUESS = { arrivals: 30, spreadPoints: 350, msBetween: 60_000 };

const bandOf = (rating: number) => clamp(Math.round(rating / BAND_POINTS), 0, BANDS - 1);

const GUESSED_COUNTS = Float64Array.from({ length: BANDS }, (_, band) => {
  const distance = (band * BAND_POINTS - NEW_RATING.rating) / GUESS.spreadPoints;
  const perPoint = Math.exp(-(distance ** 2) / 2) / (GUESS.spreadPoints * Math.sqrt(2 * Math.PI));
  return GUESS.arrivals * BAND_POINTS * perPoint;
});

/** Players a second, for each rating point near this rating. */
export type Density = (rating: number) => number;

/** Estimates how often players come to one pool, and with which ratings. */
export class Arrivals {
  private counts = new Float64Array(BANDS);
  private total = 0;
  private readonly timesMs: number[] = [];

  note(rating: number, atMs: number): void {
    if (this.timesMs.push(atMs) > ARRIVALS_TIMED) this.timesMs.shift();
    if (this.total >= ARRIVALS_WEIGHED) {
      this.counts = this.counts.map((count) => count / 2);
      this.total /= 2;
    }
    this.total++;
    for (let away = 1 - SMOOTHING_BANDS; away < SMOOTHING_BANDS; away++) {
      const band = bandOf(rating + away * BAND_POINTS);
      const share = (SMOOTHING_BANDS - Math.abs(away)) / SMOOTHING_BANDS ** 2;
      this.counts[band] = (this.counts[band] ?? 0) + share;
    }
  }

  densityAt(nowMs: number): Density {
    const { timesMs, counts, total } = this;
    const guessedMs = timesMs.length < ARRIVALS_TIMED ? GUESS.msBetween : 1;
    const perSecond = (1000 * (timesMs.length || 1)) / (nowMs - (timesMs[0] ?? nowMs) + guessedMs);
    const scale = perSecond / (total + GUESS.arrivals) / BAND_POINTS;
    return (rating) => {
      const band = bandOf(rating);
      return scale * ((counts[band] ?? 0) + (GUESSED_COUNTS[band] ?? 0));
    };
  }
}
