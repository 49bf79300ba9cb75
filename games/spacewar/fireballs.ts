import { FIREBALL_TICKS, HULLS, type Point } from './constants.ts';
import { toField } from './geometry.ts';
import type { Ship } from './ship.ts';

const STAGGER_TICKS = 4;

export interface Fireball {
  at: Point;
  radius: number;
}

/** What a wreck shows `ticks` after its death: one at its centre, then more round its hull. */
export function fireballsOf(wreck: Ship, ticks: number): Fireball[] {
  const places: Point[] = [[0, 0], ...HULLS[wreck.side].filter((_, index) => index % 2 === 0)];
  return places
    .map((place, index) => ({
      at: toField(wreck, place),
      radius: 1 + ticks - index * STAGGER_TICKS,
    }))
    .filter(({ radius }) => radius >= 1 && radius < FIREBALL_TICKS);
}
