import { atan2, Button, wrapAngle } from '../../engine/index.ts';
import { type Car, laneOffset } from './car.ts';
import { BRAKE_SPEED_LOSS, SPEED_STEPS_PER_UNIT, STEER_RADIANS } from './constants.ts';
import type { Track } from './track.ts';

export type DrivenCar = Pick<Car, 'x' | 'z' | 'heading' | 'speed' | 'buttons'>;

export interface DrivingStyle {
  /** The line to follow, in units left of the centre line. */
  lane: number;
  /** The share of the fastest possible cornering speed to use. */
  pace: number;
}

export const FULL_PACE: DrivingStyle = { lane: 0, pace: 0.9 };

/** The outer lanes lie too near the edge for a driver who looks only once a patch. */
const LANE_SHARE = 0.7;
/** Each seat drives slower than the last, so that those who arrive together draw apart. */
const PACE_STEP = 0.02;

export function styleOfSeat(seat: number, roadWidth?: number): DrivingStyle {
  return {
    lane: laneOffset(seat, roadWidth) * LANE_SHARE,
    pace: FULL_PACE.pace - seat * PACE_STEP,
  };
}

const AIM_AHEAD_UNITS = 6;
const AIM_AHEAD_TICKS = 7;
/** It turns once it is this far off its aim, and then until it is on it, as a person would. */
const START_TURN_RADIANS = 0.09;
const STOP_TURN_RADIANS = 0.02;
const BEND_SAMPLE_UNITS = 12;
const BRAKING_HORIZON_UNITS = 60;
/** Between throttle and brake it coasts, so that it does not flutter between them. */
const COASTING_SPEED_BAND = 12;

/** The buttons that a competent driver would hold next. It watches the road, not the traffic. */
export function raceBotButtons(car: DrivenCar, track: Track, style = FULL_PACE): number {
  const { along } = track.locate(car.x, car.z);
  return steering(car, track, along, style.lane) | pedals(car, safeSpeed(track, along, style));
}

function steering(car: DrivenCar, track: Track, along: number, lane: number): number {
  const ahead = AIM_AHEAD_UNITS + (AIM_AHEAD_TICKS * car.speed) / SPEED_STEPS_PER_UNIT;
  const aim = track.poseAt(along + ahead, lane);
  const error = wrapAngle(atan2(aim.x - car.x, aim.z - car.z) - car.heading);
  const turn = error > 0 ? Button.LEFT : Button.RIGHT;
  return Math.abs(error) > (car.buttons & turn ? STOP_TURN_RADIANS : START_TURN_RADIANS) ? turn : 0;
}

function pedals(car: DrivenCar, limit: number): number {
  if (car.speed > limit) return Button.DOWN;
  const band = car.buttons & Button.UP ? BRAKE_SPEED_LOSS : COASTING_SPEED_BAND;
  return car.speed < limit - band ? Button.UP : 0;
}

/** The highest speed from which the car can still slow down for every bend in sight. */
export function safeSpeed(track: Track, along: number, { lane, pace }: DrivingStyle): number {
  let limit = Infinity;
  let heading = track.poseAt(along).heading;
  for (let ahead = 0; ahead < BRAKING_HORIZON_UNITS; ahead += BEND_SAMPLE_UNITS) {
    const next = track.poseAt(along + ahead + BEND_SAMPLE_UNITS).heading;
    const leftRadius = BEND_SAMPLE_UNITS / wrapAngle(next - heading);
    const inBend = pace * Math.abs(leftRadius - lane) * STEER_RADIANS * SPEED_STEPS_PER_UNIT;
    const shedOnTheWay = 2 * BRAKE_SPEED_LOSS * ahead * SPEED_STEPS_PER_UNIT;
    limit = Math.min(limit, Math.sqrt(inBend * inBend + shedOnTheWay));
    heading = next;
  }
  return limit;
}
