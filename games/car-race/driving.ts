import {
  atan2,
  Button,
  clamp,
  cos,
  type SeatEvent,
  sin,
  TURN,
  wrapAngle,
} from '../../engine/index.ts';
import { type Car, isCrashed, isNpc, laneOffset } from './car.ts';
import {
  BRAKE_SPEED_LOSS,
  CRASH_WAIT_TICKS,
  PROTECTED_DROPS_PER_RUN,
  RETURN_SHIELD_TICKS,
  SHIELD_TICKS,
  SPEED_STEPS_PER_UNIT,
  STEER_RADIANS,
  THROTTLE_SPEED_GAIN,
  THROTTLE_SPEED_LIMIT,
} from './constants.ts';
import { countLaps } from './laps.ts';
import type { Track } from './track.ts';

/** A car that steers itself aims this far ahead, and at most this far to one side. */
const AIM_AHEAD_UNITS = 5;
const AIM_ASIDE_UNITS = 1.5;
/** Room that a car coasting without its player leaves to the edge of the road. */
const COASTING_MARGIN_UNITS = 3;

/** What leaving the road costs a car. */
export interface CrashCost {
  lives: number;
  waitTicks: number;
  /** It restarts with so much of a shield. */
  shieldTicks: number;
}

const A_LIFE: CrashCost = { lives: 1, waitTicks: CRASH_WAIT_TICKS, shieldTicks: SHIELD_TICKS };

/** Notes a new name, a dropped connection or a return. */
export function followDriver(car: Car, event: SeatEvent): void {
  if (event.type === 'rename') car.name = event.name;
  if (event.type === 'away') car.drops++;
  if (event.type === 'away' || event.type === 'back') car.away = event.type === 'away';
}

/** Tick `tick` of one car, as if it were alone. Prediction calls this for every car. */
export function driveCar(car: Car, track: Track, tick: number, cost = A_LIFE): void {
  const isProtected = car.away && car.drops <= PROTECTED_DROPS_PER_RUN;
  car.shieldTicks = Math.max(car.shieldTicks - 1, isProtected ? RETURN_SHIELD_TICKS : 0);
  car.odometer += car.speed;
  if (isCrashed(car)) {
    car.waitTicks--;
    if (!isCrashed(car)) restart(car, track, cost);
    return;
  }

  if (isNpc(car)) followLane(car, track, laneOffset(car.seat, track.width));
  else if (isProtected) coastToStop(car, track);
  else obey(car, track, car.away ? Button.DOWN : car.buttons);

  move(car);
  car.stillTicks = car.speed === 0 ? car.stillTicks + 1 : 0;
  car.parked &&= car.speed === 0;

  const road = track.locate(car.x, car.z);
  countLaps(car, road.along, track.length, tick);
  if (!track.isOnRoad(road)) crash(car, cost.waitTicks, cost.lives);
}

/** One tick of a car whose race is over: it pulls up, and nothing more is counted. */
export function pullUp(car: Car, track: Track): void {
  coastToStop(car, track);
  move(car);
}

export function crash(car: Car, waitTicks: number, lives = A_LIFE.lives): void {
  if (!isNpc(car)) car.lives -= lives;
  car.speed = 0;
  car.waitTicks = waitTicks;
}

export function putOnCentreLine(car: Car, track: Track): void {
  const { x, z, heading } = track.locate(car.x, car.z);
  car.x = x;
  car.z = z;
  car.heading = heading;
}

function move(car: Car): void {
  const step = car.speed / SPEED_STEPS_PER_UNIT;
  car.x += step * sin(car.heading);
  car.z += step * cos(car.heading);
}

function restart(car: Car, track: Track, cost: CrashCost): void {
  if (isNpc(car)) car.speed = car.cruiseSpeed;
  else putOnCentreLine(car, track);
  car.shieldTicks = cost.shieldTicks;
}

function obey(car: Car, track: Track, buttons: number): void {
  if (buttons & (Button.LEFT | Button.RIGHT)) {
    const roadHeading = track.locate(car.x, car.z).heading;
    if (buttons & Button.LEFT) steer(car, STEER_RADIANS, roadHeading);
    if (buttons & Button.RIGHT) steer(car, -STEER_RADIANS, roadHeading);
  }
  if (buttons & Button.UP && car.speed < THROTTLE_SPEED_LIMIT) car.speed += THROTTLE_SPEED_GAIN;
  if (buttons & Button.DOWN) brake(car);
}

function steer(car: Car, radians: number, roadHeading: number): void {
  const heading = wrapAngle(car.heading + radians);
  if (Math.abs(wrapAngle(heading - roadHeading)) < TURN / 4) car.heading = heading;
}

function brake(car: Car): void {
  car.speed = Math.max(0, car.speed - BRAKE_SPEED_LOSS);
}

/** Braking in a straight line would cost a life in any corner, so the car follows the road. */
function coastToStop(car: Car, track: Track): void {
  brake(car);
  if (car.speed === 0) return;
  const limit = track.width / 2 - COASTING_MARGIN_UNITS;
  followLane(car, track, clamp(track.locate(car.x, car.z).offset, -limit, limit));
}

/** Depends on the position alone, so a client can step an NPC on from any patch. */
function followLane(car: Car, track: Track, lane: number): void {
  const { along, offset } = track.locate(car.x, car.z);
  const aimOffset = clamp(lane, offset - AIM_ASIDE_UNITS, offset + AIM_ASIDE_UNITS);
  const aim = track.poseAt(along + AIM_AHEAD_UNITS, aimOffset);
  car.heading = atan2(aim.x - car.x, aim.z - car.z);
}
