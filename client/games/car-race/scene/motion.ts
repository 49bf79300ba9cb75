import { type Car, isCrashed } from '../../../../games/car-race/car.ts';
import { THROTTLE_SPEED_LIMIT } from '../../../../games/car-race/constants.ts';
import { Button } from '../../../../engine/buttons.ts';

/** Closes about two thirds of the gap to `target` in `lagSeconds`, whatever the frame rate. */
export function ease(value: number, target: number, seconds: number, lagSeconds: number): number {
  return target + (value - target) * Math.exp(-seconds / lagSeconds);
}

/** 0 at rest and 1 at top speed. */
export const paceOf = (car: Car): number => car.speed / THROTTLE_SPEED_LIMIT;

/** 1 to the left and -1 to the right. */
export function steeringOf(car: Car): number {
  if (isCrashed(car)) return 0;
  return Math.sign(car.buttons & Button.LEFT) - Math.sign(car.buttons & Button.RIGHT);
}
