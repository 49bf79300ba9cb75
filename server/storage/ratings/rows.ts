// Ratings are stored in millionths, since rows travel in bulk as whole numbers.
import type { Rating } from '../../ratings.ts';
import { afterAbsence } from '../../rating-rules.ts';
import type { Tables } from '../tables.ts';

const MILLION = 1e6;

export const toStored = (value: number): number => Math.round(value * MILLION);
export const fromStored = (value: number): number => value / MILLION;

export const ratingIdOf = (game: string, playerId: string): string => `${game}/${playerId}`;

/** As it is at that time. */
export function ratingIn(row: Tables['ratings'], atMs = Date.now()): Rating {
  const rating = {
    rating: fromStored(row.rating),
    deviation: fromStored(row.deviation),
    volatility: fromStored(row.volatility),
  };
  return afterAbsence(rating, atMs - Date.parse(row.rated_at));
}
