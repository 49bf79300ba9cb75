import type { Car } from '../../../games/car-race/car.ts';
import { THROTTLE_SPEED_LIMIT, TICKS_PER_SECOND } from '../../../games/car-race/constants.ts';
import { clamp } from '../../../engine/maths.ts';
import { isSameRun } from './frame.ts';

/** The server's figure is up to a second old, and exact once a car has stood for a while. */
const MOST_LEAD = THROTTLE_SPEED_LIMIT * TICKS_PER_SECOND;
const SETTLED_TICKS = TICKS_PER_SECOND;

/** Keeps distances rolling between the server's reports, which come once a second. */
export class Odometers {
  private tick = 0;
  private readonly last = new Map<number, { car: Car; movedAt: number }>();

  roll(cars: readonly Car[], tick: number): Car[] {
    const ticks = Math.max(0, tick - this.tick);
    this.tick = tick;
    return cars.map((reported) => {
      const car = { ...reported };
      const last = this.last.get(car.seat);
      const movedAt = last && car.speed === 0 ? last.movedAt : tick;
      if (last && isSameRun(last.car, car) && tick - movedAt < SETTLED_TICKS) {
        const rolled = last.car.odometer + (ticks * (last.car.speed + car.speed)) / 2;
        car.odometer = clamp(rolled, car.odometer, car.odometer + MOST_LEAD);
      }
      this.last.set(car.seat, { car, movedAt });
      return car;
    });
  }
}
