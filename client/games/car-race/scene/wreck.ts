import { type Car, isCrashed } from '../../../../games/car-race/car.ts';
import { CRASH_WAIT_TICKS } from '../../../../games/car-race/constants.ts';
import type { ViewFrame } from '../frame.ts';

/** How far a crash has thrown a car from where the rules have it. It is drawing only. */
export interface Wreck {
  back: number;
  up: number;
  /** Radians about the vertical, and about each of the other two axes. */
  yaw: number;
  tilt: number;
}

const TUMBLE_PER_TICK = { back: 0.8, up: 0.3, radians: 0.5 };
const SPIN_RADIANS_PER_TICK = Math.PI / 8;
const INTACT: Wreck = { back: 0, up: 0, yaw: 0, tilt: 0 };
const LYING_STILL: Wreck = { back: 0, up: 0.3, yaw: 0.7, tilt: 0.3 };

export function wreckOf(
  car: Car,
  { tick, ownSeat, isCrashBrief }: ViewFrame,
  isCalm: boolean,
): Wreck {
  if (!isCrashed(car)) return INTACT;
  if (isCalm) return LYING_STILL;
  const ticksLeft = car.waitTicks + Math.ceil(tick) - tick;
  // Counted from the restart, so that the spin ends facing the way the car drives off.
  if (car.seat !== ownSeat || isCrashBrief)
    return { ...INTACT, yaw: -ticksLeft * SPIN_RADIANS_PER_TICK };
  const ticks = Math.max(0, CRASH_WAIT_TICKS - ticksLeft);
  const { back, up, radians } = TUMBLE_PER_TICK;
  return { back: back * ticks, up: up * ticks, yaw: radians * ticks, tilt: radians * ticks };
}
