import { MILLIMETRES_PER_UNIT, SPEED_STEPS_PER_UNIT } from './constants.ts';

/** The speedometer flatters: km/h shown for each metre a tick. */
const SHOWN_KMH_PER_METRE_A_TICK = 216;

/** Whole metres in a length given in hundredths of a unit. Integer maths, so it floors exactly. */
export function wholeMetres(hundredths: number): number {
  return Math.floor((hundredths * MILLIMETRES_PER_UNIT) / (1000 * SPEED_STEPS_PER_UNIT));
}

export const metresIn = (units: number): number =>
  Math.round((units * MILLIMETRES_PER_UNIT) / 1000);

export function shownKmh(speed: number): number {
  return wholeMetres(speed * SHOWN_KMH_PER_METRE_A_TICK);
}
