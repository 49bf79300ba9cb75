import { type Car, isCrashed, isNpc } from '../../../games/car-race/car.ts';
import { TICKS_PER_SECOND } from '../../../games/car-race/constants.ts';
import { wholeMetres } from '../../../games/car-race/units.ts';
import { itemAt } from '../../../engine/item-at.ts';
import { followedCar, isSameRun, type ViewFrame } from './frame.ts';

export type LapMerit = 'plain' | 'best' | 'record';

/** Something that is worth a sound or a call-out. Only crashes are noted for every car. */
export type Moment =
  | { type: 'crash'; car: Car; isFollowed: boolean }
  | { type: 'lap'; car: Car; merit: LapMerit }
  | { type: 'start' | 'longest-run'; car: Car };

/** Across a longer gap the viewer has skipped, or looked away, and has not seen what happened. */
const LONGEST_GAP_TICKS = 3 * TICKS_PER_SECOND;

function lapMerit({ laps, lastLapMs, bestLapMs }: Car, recordMs = 0): LapMerit {
  if (lastLapMs > bestLapMs) return 'plain';
  if (lastLapMs < recordMs) return 'record';
  return laps > 1 ? 'best' : 'plain';
}

function driversMoments(before: ViewFrame | undefined, now: ViewFrame): Moment[] {
  const car = followedCar(now);
  if (isNpc(car)) return [];
  const was = before && followedCar(before);
  if (!was || !isSameRun(was, car)) {
    return now.tick - car.startTick < LONGEST_GAP_TICKS ? [{ type: 'start', car }] : [];
  }
  if (car.laps > was.laps) return [{ type: 'lap', car, merit: lapMerit(car, now.records?.lapMs) }];
  const record = now.records?.metres ?? Infinity;
  const passedRecord = wholeMetres(was.odometer) <= record && wholeMetres(car.odometer) > record;
  return passedRecord ? [{ type: 'longest-run', car }] : [];
}

/** What happened from one drawn frame to the next. */
export function momentsBetween(before: ViewFrame | undefined, now: ViewFrame): Moment[] {
  if (!before) return driversMoments(before, now);
  if (now.tick < before.tick || now.tick - before.tick > LONGEST_GAP_TICKS) return [];
  const crashes = now.cars
    .filter((car) => isCrashed(car) && !isCrashed(itemAt(before.cars, car.seat)))
    .map((car): Moment => ({ type: 'crash', car, isFollowed: car.seat === now.followSeat }));
  return [...crashes, ...driversMoments(before, now)];
}
