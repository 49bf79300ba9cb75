import { type Car, isCrashed, isNpc } from '../../../games/car-race/car.ts';
import { TICKS_PER_SECOND } from '../../../games/car-race/constants.ts';
import { wholeMetres } from '../../../games/car-race/units.ts';
import { carIn, followedCar, isSameRun, type ViewFrame } from './frame.ts';

export type LapMerit = 'plain' | 'best' | 'record';

/** Something that is worth a sound or a call-out. Only crashes are noted for every car. */
export type Moment =
  | { type: 'crash'; car: Car; isFollowed: boolean }
  | { type: 'lap'; car: Car; merit: LapMerit }
  | { type: 'light' | 'start' | 'longest-run' | 'finish'; car: Car };

/** Across a longer gap the viewer has skipped, or looked away, and has not seen what happened. */
const LONGEST_GAP_TICKS = 3 * TICKS_PER_SECOND;

export function lapMerit({ laps, lastLapMs, bestLapMs }: Car, recordMs = 0): LapMerit {
  if (lastLapMs > bestLapMs) return 'plain';
  if (lastLapMs < recordMs) return 'record';
  return laps > 1 ? 'best' : 'plain';
}

export function momentsOfRun(before: ViewFrame | undefined, now: ViewFrame): Moment[] {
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
export function momentsBetween<Frame extends ViewFrame>(
  before: Frame | undefined,
  now: Frame,
  ofFollowedCar: (before: Frame | undefined, now: Frame) => Moment[] = momentsOfRun,
): Moment[] {
  if (!before) return ofFollowedCar(before, now);
  if (now.tick < before.tick || now.tick - before.tick > LONGEST_GAP_TICKS) return [];
  const crashes = now.cars
    .filter((car) => isCrashed(car) && !isCrashed(carIn(before, car.seat) ?? car))
    .map((car): Moment => ({ type: 'crash', car, isFollowed: car.seat === now.followSeat }));
  return [...crashes, ...ofFollowedCar(before, now)];
}
