import glicko2 from 'glicko2-lite';
import { itemAt } from '../engine/item-at.ts';

/** A player's strength, by Glicko-2. */
export interface Rating {
  rating: number;
  /** How far off `rating` may be: one standard deviation. */
  deviation: number;
  /** How erratic the player's results are. */
  volatility: number;
}

/** That of someone who has not played yet. */
export const NEW_RATING: Readonly<Rating> = Object.freeze({
  rating: 1500,
  deviation: 350,
  volatility: 0.06,
});

/** How fast volatility may change. */
const TAU = 0.5;
/** Glicko-2 reckons in these. */
export const POINTS_PER_UNIT = 400 / Math.LN10;

/**
 * The ratings after one match, in the order given. `places` count from 1, and equal places tie.
 * Each player is taken to have played each other one.
 */
export function rate(ratings: readonly Rating[], places: readonly number[]): Rating[] {
  const isPlace = (place: number) => Number.isInteger(place) && place >= 1;
  if (places.length !== ratings.length || !places.every(isPlace)) {
    throw new RangeError('rate needs one place for each rating, as a whole number from 1.');
  }
  ratings.forEach(checkRating);
  return ratings.map((own, index) => {
    const games = ratings.flatMap(({ rating, deviation }, other): [number, number, number][] => {
      const score = (1 + Math.sign(itemAt(places, other) - itemAt(places, index))) / 2;
      return other === index ? [] : [[rating, deviation, score]];
    });
    if (games.length === 0) return { ...own };
    const { rating, rd, vol } = glicko2(own.rating, own.deviation, own.volatility, games, {
      tau: TAU,
    });
    return { rating, deviation: rd, volatility: vol };
  });
}

/** The chance that `a` finishes ahead of `b`. The less sure their ratings, the nearer to a half. */
export function winChance(a: Rating, b: Rating): number {
  const spread = Math.hypot(a.deviation, b.deviation) / POINTS_PER_UNIT;
  const weight = 1 / Math.sqrt(1 + (3 * spread ** 2) / Math.PI ** 2);
  return 1 / (1 + Math.exp((weight * (b.rating - a.rating)) / POINTS_PER_UNIT));
}

function checkRating({ rating, deviation, volatility }: Rating): void {
  const isFinite = [rating, deviation, volatility].every(Number.isFinite);
  if (isFinite && deviation > 0 && volatility > 0) return;
  throw new RangeError('A rating is three finite numbers, with deviation and volatility above 0.');
}
