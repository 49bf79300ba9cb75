import { atan2, Button, clamp, wrapAngle } from '../../../engine/index.ts';
import { safeSpeed } from '../../car-race/bot.ts';
import { type Car, isCrashed } from '../../car-race/car.ts';
import {
  BRAKE_SPEED_LOSS,
  SPEED_STEPS_PER_UNIT,
  STEER_RADIANS,
  THROTTLE_SPEED_GAIN,
} from '../../car-race/constants.ts';
import type { Track } from '../../car-race/track.ts';
import type { BotLevel } from '../race.ts';
import { type Skill, skillOf } from './levels.ts';
import { type RacingLine, racingLineOf } from './racing-line.ts';
import { roomInTraffic } from './traffic.ts';

const AIM_AHEAD_UNITS = 4;
const AIM_AHEAD_TICKS = 3;
/** It moves across the road by at most this for each unit that it goes forward. */
const STEEPEST_SWERVE = 0.22;
const BRAKING_HORIZON_UNITS = 44;
const BEND_SAMPLE_UNITS = 4;
/** Further from the racing line than this, it takes bends as if it had to keep to its lane. */
const OFF_LINE_UNITS = 2;

/**
 * The buttons that a racing driver would hold next. They follow from the cars alone, so a client
 * can foresee them. In a room without bots, it drives at the middle level.
 */
export function botButtons(
  car: Car,
  cars: readonly Car[],
  track: Track,
  level: BotLevel | 'none',
): number {
  if (car.parked || isCrashed(car)) return 0;
  const skill = skillOf(level === 'none' ? 'medium' : level, car.seat);
  const line = racingLineOf(track);
  const road = track.locate(car.x, car.z);
  const wanted = speedOnLine(line, road.along, skill);
  const room = roomInTraffic(car, road, cars, track, wanted);

  const reach = AIM_AHEAD_UNITS + (AIM_AHEAD_TICKS * car.speed) / SPEED_STEPS_PER_UNIT;
  const [lineHere, lineAhead] = [line.offsetAt(road.along), line.offsetAt(road.along + reach)];
  const swerve = STEEPEST_SWERVE * reach;
  const lineShift = lineAhead - lineHere;
  const lane = clamp(
    clamp(lineAhead, room.right, room.left),
    road.offset + Math.min(0, lineShift) - swerve,
    road.offset + Math.max(0, lineShift) + swerve,
  );
  const aim = track.poseAt(road.along + reach, lane);
  const askew = wrapAngle(atan2(aim.x - car.x, aim.z - car.z) - car.heading);

  const offLine = Math.max(Math.abs(road.offset - lineHere), Math.abs(lane - lineAhead));
  const inLane =
    offLine > OFF_LINE_UNITS ? safeSpeed(track, road.along, { lane, pace: skill.pace }) : Infinity;
  return steering(askew) | pedals(car.speed, Math.min(wanted, inLane, room.speedLimit));
}

function steering(askew: number): number {
  if (Math.abs(askew) < STEER_RADIANS * 0.75) return 0;
  return askew > 0 ? Button.LEFT : Button.RIGHT;
}

function pedals(speed: number, limit: number): number {
  if (speed > limit + 1) return Button.DOWN;
  return speed + THROTTLE_SPEED_GAIN <= limit ? Button.UP : 0;
}

/** The highest speed from which it can still slow down for every bend in sight. */
function speedOnLine(line: RacingLine, along: number, { topSpeed, pace }: Skill): number {
  let limit = topSpeed;
  for (let ahead = 0; ahead < BRAKING_HORIZON_UNITS; ahead += BEND_SAMPLE_UNITS) {
    const inBend = pace * line.radiusAt(along + ahead) * STEER_RADIANS * SPEED_STEPS_PER_UNIT;
    const shedOnTheWay =
      2 * BRAKE_SPEED_LOSS * Math.max(0, ahead - BEND_SAMPLE_UNITS) * SPEED_STEPS_PER_UNIT;
    limit = Math.min(limit, Math.sqrt(inBend * inBend + shedOnTheWay));
  }
  return limit;
}
