import { type Car, isCrashed, isNpc } from '../../../../games/car-race/car.ts';
import { SPEED_STEPS_PER_UNIT, STEER_RADIANS } from '../../../../games/car-race/constants.ts';
import type { Track } from '../../../../games/car-race/track.ts';
import { Button } from '../../../../engine/buttons.ts';
import { clamp, wrapAngle } from '../../../../engine/maths.ts';

const LOOK_AHEAD_TICKS = 6;
/** Of its angle to the road ahead, a car is expected to make up this much in a tick. */
const ALIGNING_SHARE = 0.2;
/** The chance that a steering key is as it was a tick before. */
const KEY_STAYS_CHANCE = 0.6;
const LIKELY_BRAKING_TICKS = 3;
/** A slower car may well stand askew, and cannot get far on a wrong guess. */
const MIN_GUESSING_SPEED = 50;

/**
 * One tick of a person's car, of which nothing has been heard for `ticks`. People steer in taps,
 * so where the road goes soon says more and more, and the last known key less and less.
 */
export function driveOnGuess(car: Car, track: Track, ticks: number, drive: () => void): void {
  const { buttons } = car;
  if (!isNpc(car) && !car.away && car.speed >= MIN_GUESSING_SPEED) {
    const road = track.poseAt(car.along + (LOOK_AHEAD_TICKS * car.speed) / SPEED_STEPS_PER_UNIT);
    const askew = wrapAngle(road.heading - car.heading);
    const byRoad = clamp(ALIGNING_SHARE * askew, -STEER_RADIANS, STEER_RADIANS);
    const byKey =
      (Math.sign(buttons & Button.LEFT) - Math.sign(buttons & Button.RIGHT)) * STEER_RADIANS;
    car.heading += byRoad + (byKey - byRoad) * KEY_STAYS_CHANCE ** ticks;
    car.buttons &= Button.UP | (ticks <= LIKELY_BRAKING_TICKS ? Button.DOWN : 0);
  }
  withoutCrash(car, drive);
  car.buttons = buttons;
}

/** Whether a rival really left the road depends on buttons that have not arrived: the server will say. */
export function withoutCrash(car: Car, drive: () => void): void {
  const { speed, lives, waitTicks } = car;
  drive();
  if (waitTicks === 0 && isCrashed(car)) Object.assign(car, { speed, lives, waitTicks });
}
