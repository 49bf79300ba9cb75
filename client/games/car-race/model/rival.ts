import { type Car, isCrashed, isNpc } from '../../../../games/car-race/car.ts';
import { SPEED_STEPS_PER_UNIT, STEER_RADIANS } from '../../../../games/car-race/constants.ts';
import type { Track } from '../../../../games/car-race/track.ts';
import { Button } from '../../../../engine/buttons.ts';
import { wrapAngle } from '../../../../engine/maths.ts';

const LOOK_AHEAD_TICKS = 3;
const START_TURN_RADIANS = 2 * STEER_RADIANS;
/** A slower car may well stand askew, and cannot get far on a wrong guess. */
const MIN_GUESSING_SPEED = 50;

/** For someone else's car, from the second tick after a patch on. */
export function guessSteering(car: Car, track: Track): void {
  if (isNpc(car) || car.speed < MIN_GUESSING_SPEED) return;
  car.buttons = (car.buttons & ~(Button.LEFT | Button.RIGHT)) | likelySteering(car, track);
}

/** Whether a rival really left the road depends on buttons that have not arrived: the server will say. */
export function withoutCrash(car: Car, drive: () => void): void {
  const { speed, lives, waitTicks } = car;
  drive();
  if (waitTicks === 0 && isCrashed(car)) Object.assign(car, { speed, lives, waitTicks });
}

/** People steer in taps, so where the road goes soon says more than the last known key. */
function likelySteering(car: Car, track: Track): number {
  const road = track.poseAt(car.along + (LOOK_AHEAD_TICKS * car.speed) / SPEED_STEPS_PER_UNIT);
  const askew = wrapAngle(road.heading - car.heading);
  const turn = askew > 0 ? Button.LEFT : Button.RIGHT;
  return car.buttons & turn || Math.abs(askew) > START_TURN_RADIANS ? turn : 0;
}
