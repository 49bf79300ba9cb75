// What the other cars leave a bot: a corridor to drive in, and a speed that hits nobody.
import { clamp, sin, wrapSigned } from '../../../engine/index.ts';
import { type Car, isCrashed } from '../../car-race/car.ts';
import { BRAKE_SPEED_LOSS, SPEED_STEPS_PER_UNIT } from '../../car-race/constants.ts';
import type { RoadPoint, Track } from '../../car-race/track.ts';
import { EDGE_MARGIN_UNITS } from './racing-line.ts';

const SIGHT_UNITS = 50;
/** Between centres, when passing. Cars touch at 2. */
const PASSING_GAP_UNITS = 3.4;
/** A car that is less than this to one side is in the way. */
const IN_THE_WAY_UNITS = 2.5;
const ALONGSIDE_UNITS = 4.5;
const FOLLOWING_GAP_UNITS = 4;
/** It pulls out this long before it would be alongside, and is that far behind at the least. */
const PULL_OUT_TICKS = 26;
const PULL_OUT_UNITS = 9;
/** It expects a car to keep moving across the road for this long. */
const DRIFT_TICKS = 4;
/** A shield that lasts longer than this makes its car no obstacle yet. */
const SHIELD_HORIZON_TICKS = 24;

export interface Room {
  /** The offsets between which it may drive. */
  right: number;
  left: number;
  speedLimit: number;
}

/** `wanted` is the speed that it would drive at alone. */
export function roomInTraffic(
  car: Car,
  road: RoadPoint,
  cars: readonly Car[],
  track: Track,
  wanted: number,
): Room {
  const edge = track.width / 2 - EDGE_MARGIN_UNITS;
  const room = { right: -edge, left: edge, speedLimit: Infinity };
  if (car.shieldTicks > SHIELD_HORIZON_TICKS) return room;
  const ownDrift = driftOf(car, road);
  const inSight = cars
    .filter((other) => other !== car && isObstacle(other))
    .map((other) => ({ other, ahead: wrapSigned(other.along - road.along, track.length) }))
    .filter(({ ahead }) => ahead > -ALONGSIDE_UNITS && ahead < SIGHT_UNITS)
    .sort((a, b) => a.ahead - b.ahead);

  for (const { other, ahead } of inSight) {
    const there = track.locate(other.x, other.z);
    const toLeft = there.offset - road.offset;
    const drift = driftOf(other, there);
    const soonToLeft = toLeft + drift - ownDrift;
    const isInTheWay =
      Math.min(Math.abs(toLeft), Math.abs(soonToLeft)) < IN_THE_WAY_UNITS ||
      toLeft * soonToLeft < 0;
    if (ahead > 0 && isInTheWay) {
      room.speedLimit = Math.min(room.speedLimit, followingSpeed(other, ahead));
    }

    const isAlongside = ahead < ALONGSIDE_UNITS;
    const gain = ((wanted - other.speed) / SPEED_STEPS_PER_UNIT) * PULL_OUT_TICKS;
    if (!isAlongside && (gain <= 0 || ahead > PULL_OUT_UNITS + gain)) continue;
    const onItsLeft = Math.max(there.offset, there.offset + drift) + PASSING_GAP_UNITS;
    const onItsRight = Math.min(there.offset, there.offset + drift) - PASSING_GAP_UNITS;
    const [fitsLeft, fitsRight] = [onItsLeft <= room.left, onItsRight >= room.right];
    if (!isAlongside && !fitsLeft && !fitsRight) continue;
    const goesLeft = isAlongside || fitsLeft === fitsRight ? toLeft < 0 : fitsLeft;
    if (goesLeft) room.right = clamp(onItsLeft, room.right, room.left);
    else room.left = clamp(onItsRight, room.right, room.left);
  }
  return room;
}

const isObstacle = (car: Car) =>
  !car.parked && !isCrashed(car) && car.shieldTicks <= SHIELD_HORIZON_TICKS;

const driftOf = ({ speed, heading }: Car, road: RoadPoint) =>
  (speed / SPEED_STEPS_PER_UNIT) * sin(heading - road.heading) * DRIFT_TICKS;

/** The speed from which it can stop behind that car, even if that one brakes now. */
function followingSpeed({ speed }: Car, ahead: number): number {
  const spare = 2 * BRAKE_SPEED_LOSS * SPEED_STEPS_PER_UNIT * (ahead - FOLLOWING_GAP_UNITS);
  return Math.sqrt(Math.max(0, speed * speed + spare));
}
