// When two cars touch, the one that caused it crashes and the other drives on. So ramming never pays.
import { cos, sin } from '../../engine/index.ts';
import { areTouching, type Car, isCrashed, isSolid } from '../car-race/car.ts';
import { crash } from '../car-race/driving.ts';
import type { Track } from '../car-race/track.ts';
import { CONTACT_WAIT_TICKS, CRASH_COST } from './constants.ts';

export function settleContacts(cars: readonly Car[], track: Track): void {
  const solid = cars.filter(isSolid);
  const culprits = solid.filter((car) =>
    solid.some((other) => other !== car && areTouching(car, other) && isAtFault(car, other, track)),
  );
  for (const car of culprits) crash(car, CONTACT_WAIT_TICKS, CRASH_COST.lives);

  // A shield does not run out inside another car.
  for (const car of cars) {
    if (car.shieldTicks !== 1) continue;
    const isInside = (other: Car) => other !== car && !isCrashed(other) && areTouching(car, other);
    if (cars.some(isInside)) car.shieldTicks++;
  }
}

/**
 * Nose to tail, it is the car behind. Side by side, it is whoever moved across the road into the
 * other, or both if neither did so twice as fast.
 */
function isAtFault(car: Car, other: Car, track: Track): boolean {
  const { heading } = track.locate((car.x + other.x) / 2, (car.z + other.z) / 2);
  const [dx, dz] = [other.x - car.x, other.z - car.z];
  const ahead = dx * sin(heading) + dz * cos(heading);
  const toLeft = dx * cos(heading) - dz * sin(heading);
  if (Math.abs(ahead) > Math.abs(toLeft)) return ahead > 0;

  const leftward = (each: Car) => each.speed * sin(each.heading - heading);
  // A car that comes up from behind closes in too, even if it keeps to its lane.
  const catchingUp = (ahead * (car.speed - other.speed)) / 2;
  const own = toLeft * leftward(car) + (ahead > 0 ? catchingUp : 0);
  const theirs = -toLeft * leftward(other) + (ahead < 0 ? catchingUp : 0);
  return own > 0 && 2 * own >= theirs;
}
