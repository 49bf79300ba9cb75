import { schema, type SchemaType } from '@colyseus/schema';
import { type Car, carOnStartLine, isCrashed, isShielded } from '../games/car-race/car.ts';
import { MILLIMETRES_PER_UNIT, SPEED_STEPS_PER_UNIT } from '../games/car-race/constants.ts';
import type { Track } from '../games/car-race/track.ts';
import { fromWireAngle, fromWireLength, toWireAngle, toWireLength } from './units.ts';

/** Timers travel as the tick on which they end, so that a running one costs no bytes. */
export const CarState = schema(
  {
    sessionId: 'string',
    name: 'string',
    lives: 'uint8',
    laps: 'uint16',
    x: 'uint16',
    z: 'uint16',
    heading: 'uint16',
    speed: 'uint8',
    buttons: 'uint8',
    crashed: 'boolean',
    shielded: 'boolean',
    distance: 'uint32',
    shieldEnds: 'uint32',
    waitEnds: 'uint32',
    cruiseSpeed: 'uint8',
    npcNumber: 'uint32',
    startTick: 'uint32',
    lapStart: 'float64',
    lastLapMs: 'uint32',
    bestLapMs: 'uint32',
    away: 'boolean',
    drops: 'uint8',
  },
  'CarState',
);
export type CarState = SchemaType<typeof CarState>;

/** `cars` is keyed by seat, "0" to "6". */
export const CarRaceState = schema(
  { tick: 'uint32', track: 'string', cars: { map: CarState } },
  'CarRaceState',
);
export type CarRaceState = SchemaType<typeof CarRaceState>;

const UINT8_MAX = 0xff;

/** Everything but `sessionId` and `distance`, which the room writes. */
export function writeCar(wire: CarState, car: Car, tick: number): void {
  wire.name = car.name;
  wire.lives = car.lives;
  wire.laps = car.laps;
  wire.x = toWireLength(car.x);
  wire.z = toWireLength(car.z);
  wire.heading = toWireAngle(car.heading);
  wire.speed = car.speed;
  wire.buttons = car.buttons;
  wire.crashed = isCrashed(car);
  wire.shielded = isShielded(car);
  wire.shieldEnds = isShielded(car) ? tick + car.shieldTicks : 0;
  wire.waitEnds = isCrashed(car) ? tick + car.waitTicks : 0;
  wire.cruiseSpeed = car.cruiseSpeed;
  wire.npcNumber = car.npcNumber;
  wire.startTick = car.startTick;
  wire.lapStart = car.lapStart;
  wire.lastLapMs = car.lastLapMs;
  wire.bestLapMs = car.bestLapMs;
  wire.away = car.away;
  wire.drops = Math.min(car.drops, UINT8_MAX);
}

/** A car that `driveCar` can step on from `tick`. Its laps and distance are the server's to count. */
export function readCar(wire: CarState, seat: number, tick: number, track: Track): Car {
  const car = carOnStartLine(track, seat, wire.name, wire.startTick);
  car.x = fromWireLength(wire.x);
  car.z = fromWireLength(wire.z);
  car.heading = fromWireAngle(wire.heading);
  car.along = track.locate(car.x, car.z).along;
  car.npcNumber = wire.npcNumber;
  car.speed = wire.speed;
  car.cruiseSpeed = wire.cruiseSpeed;
  car.buttons = wire.buttons;
  car.lives = wire.lives;
  car.shieldTicks = Math.max(0, wire.shieldEnds - tick);
  car.waitTicks = Math.max(0, wire.waitEnds - tick);
  car.odometer = Math.ceil((wire.distance * 1000 * SPEED_STEPS_PER_UNIT) / MILLIMETRES_PER_UNIT);
  car.laps = wire.laps;
  car.lapStart = wire.lapStart;
  car.lastLapMs = wire.lastLapMs;
  car.bestLapMs = wire.bestLapMs;
  car.away = wire.away;
  car.drops = wire.drops;
  // Far enough behind that no predicted crossing of the line counts as a lap.
  car.crossings = -1;
  return car;
}
