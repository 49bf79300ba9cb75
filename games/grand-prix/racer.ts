import { type Car, carOnStartLine } from '../car-race/car.ts';
import { driveCar, pullUp } from '../car-race/driving.ts';
import type { Pose, Track } from '../car-race/track.ts';
import { CRASH_COST, GRID_SIDE_SHARE, GRID_STEP_UNITS } from './constants.ts';

/** A car in a Grand Prix. It is `parked` once its race is over. */
export interface Racer extends Car {
  isBot: boolean;
  /** From 1. */
  place: number;
  /** 0 until it has finished. */
  finishMs: number;
  /** How long after the first car it passed its last timing mark, or the flag. */
  gapMs: number;
  /** The last timing mark that it passed, counted from the start. */
  mark: number;
  /** 0 while its player stays. Else 1 for the first to leave, 2 for the second, and so on. */
  leftAs: number;
  crashes: number;
}

/** `slot` counts from 0, which is the pole. */
export function gridPose(track: Track, slot: number): Pose {
  const side = slot % 2 === 0 ? 1 : -1;
  return track.poseAt(-(slot + 1) * GRID_STEP_UNITS, side * GRID_SIDE_SHARE * track.width);
}

export function racerOnGrid(
  track: Track,
  seat: number,
  slot: number,
  name = '',
  isBot = false,
): Racer {
  const pose = gridPose(track, slot);
  return Object.assign(carOnStartLine(track, seat, name, 0), pose, {
    along: track.locate(pose.x, pose.z).along,
    // The grid is behind the line, so the first crossing ends no lap.
    crossings: -1,
    shieldTicks: 0,
    isBot,
    place: slot + 1,
    finishMs: 0,
    gapMs: 0,
    mark: 0,
    leftAs: 0,
    crashes: 0,
  });
}

/** In units from the start line, over all laps. */
export const progressOf = (car: Car, track: Track): number =>
  car.crossings * track.length + car.along;

/** Tick `tick` of one car, as if it were alone. */
export function driveRacer(car: Car, track: Track, tick: number): void {
  if (car.parked) pullUp(car, track);
  else driveCar(car, track, tick, CRASH_COST);
}
