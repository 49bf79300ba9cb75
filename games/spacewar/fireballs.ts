import { FIREBALL_TICKS, type Point } from './constants.ts';
import { toField } from './geometry.ts';
import type { Ship } from './ship.ts';

/** On the hull, in the order in which they light. */
// prettier-ignore
const PLACES: Point[] = [[0, 0], [-20, -6], [18, 0], [-16, 8], [4, -4]];
const STAGGER_TICKS = 5;

export const FIREBALLS_PER_WRECK = PLACES.length;

export interface Fireball {
  at: Point;
  radius: number;
}

/** What a wreck shows `ticks` after the tick of its death. Fireballs harm nobody. */
export function fireballsOf(wreck: Ship, ticks: number): Fireball[] {
  return PLACES.map((place, index) => ({
    at: toField(wreck, place),
    radius: 1 + ticks - index * STAGGER_TICKS,
  })).filter(({ radius }) => radius >= 1 && radius < FIREBALL_TICKS);
}
