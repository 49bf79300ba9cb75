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
function toWire(car: Car, tick: number) {
  return {
    name: car.name,
    lives: car.lives,
    laps: car.laps,
    x: toWireLength(car.x),
    z: toWireLength(car.z),
    heading: toWireAngle(car.heading),
    speed: car.speed,
    buttons: car.buttons,
    crashed: isCrashed(car),
    shielded: isShielded(car),
    shieldEnds: isShielded(car) ? tick + car.shieldTicks : 0,
    waitEnds: isCrashed(car) ? tick + car.waitTicks : 0,
    cruiseSpeed: car.cruiseSpeed,
    npcNumber: car.npcNumber,
    startTick: car.startTick,
    lapStart: car.lapStart,
    lastLapMs: car.lastLapMs,
    bestLapMs: car.bestLapMs,
    away: car.away,
    drops: Math.min(car.drops, UINT8_MAX),
  };
}

export type WrittenCar = ReturnType<typeof toWire>;

/**
 * Pass what the last call returned, and fields that are as they were are skipped: a schema's
 * setter is slow even when it finds no change.
 */
export function writeCar(wire: CarState, car: Car, tick: number, last?: WrittenCar): WrittenCar {
  const values = toWire(car, tick);
  const target: Record<keyof WrittenCar, unknown> = wire;
  let field: keyof WrittenCar;
  for (field in values) if (values[field] !== last?.[field]) target[field] = values[field];
  return values;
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
