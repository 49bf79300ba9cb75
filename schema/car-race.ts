import { schema, type SchemaType } from '@colyseus/schema';
import { itemAt } from '../engine/item-at.ts';
import type { Match } from '../engine/match.ts';
import { length } from '../engine/maths.ts';
import { type Car, carOnStartLine, isCrashed, isNpc, isShielded } from '../games/car-race/car.ts';
import type { Point } from '../games/car-race/centre-line.ts';
import { trackOf } from '../games/car-race/circuit.ts';
import {
  CONTACT_UNITS,
  MILLIMETRES_PER_UNIT,
  SEATS,
  SPEED_STEPS_PER_UNIT,
  THROTTLE_SPEED_LIMIT,
  TICKS_PER_SECOND,
} from '../games/car-race/constants.ts';
import type { RunEnd } from '../games/car-race/race.ts';
import type { LookName, Track } from '../games/car-race/track.ts';
import { wholeMetres } from '../games/car-race/units.ts';
import type { RaceWorld } from '../games/car-race/world.ts';
import { BOARD_SIZE } from './api.ts';
import type { ServerMessages } from './messages.ts';
import type { BoardStanding } from './players.ts';
import { fromWireAngle, fromWireLength, toWireAngle, toWireLength } from './units.ts';
import {
  type Message,
  type ResultReport,
  type SetField,
  setField,
  setFields,
  type StateWriter,
  type Wire,
} from './wire.ts';

/** Timers travel as the tick on which they end, so that a running one costs no bytes. */
export const CAR_FIELDS = {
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
  parked: 'boolean',
} as const;

/** A car of either race. */
type CarWire = Pick<CarState, keyof typeof CAR_FIELDS>;

export const CarState = schema({ ...CAR_FIELDS }, 'CarState');
export type CarState = SchemaType<typeof CarState>;

/** `cars` is keyed by seat, "0" to "6". `trackShape` is empty for a built-in circuit. */
export const CarRaceState = schema(
  { tick: 'uint32', track: 'string', cars: { map: CarState }, trackShape: 'string' },
  'CarRaceState',
);
export type CarRaceState = SchemaType<typeof CarRaceState>;

/** An item of `GET /api/tracks`. */
export interface TrackSummary {
  id: string;
  name: string;
  metres: number;
}

/** An item of `GET /api/tracks?details`. */
export interface TrackDetails extends TrackSummary {
  look?: LookName;
  /** What its boards are kept under. It changes with the shape of an operator's circuit. */
  variant: string;
  /** Enough of its centre line for a small picture. */
  outline: Point[];
}

export interface RunResult {
  score: number;
  /** The place by distance among all stored runs; null unless `saved`. */
  rank: number | null;
  /** Its replay is served under this id for a while, on a board or not. Null if it is not kept. */
  matchId: string | null;
  /** Null for a run on neither board. */
  replayId: string | null;
  saved: boolean;
  /** Not stored yet, but still being tried: `run_saved` follows if that succeeds. */
  pending: boolean;
  reason: RunEnd;
  laps: number;
  bestLapMs: number | null;
  /** The place of the run's best lap among all stored runs. */
  lapRank: number | null;
  /** By board, among players. Only for a known one, once it is stored. */
  boards?: Record<string, BoardStanding>;
}

export interface CarRaceMessages extends ServerMessages {
  run_over: RunResult;
  run_saved: RunResult;
}

const UINT8_MAX = 0xff;
const FULL_SPEED_UNITS_PER_TICK = THROTTLE_SPEED_LIMIT / SPEED_STEPS_PER_UNIT;

/** Everything but `sessionId` and `distance`. */
export function writeCar(wire: CarWire, car: Car, tick: number, set = setField): void {
  setFields(set, wire, {
    name: car.name,
    lives: car.lives,
    laps: car.laps,
    x: toWireLength(car.x, 'cars.x'),
    z: toWireLength(car.z, 'cars.z'),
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
    parked: car.parked,
  });
}

/** A car that `driveCar` can step on from `tick`. Its laps and distance are the server's to count. */
export function readCar(wire: CarWire, seat: number, tick: number, track: Track): Car {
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
  // A room of the first release has no such field.
  car.parked = wire.parked === true;
  // Far enough behind that no predicted crossing of the line counts as a lap.
  car.crossings = -1;
  return car;
}

/** Keeps one room's cars up to date in its state. */
export class CarWriter {
  /** By seat: the car that is in the state, and what has been told of it. */
  private readonly written: { car: Car; isCrashed: boolean; laps: number }[] = [];

  write(wire: CarWire, car: Car, tick: number, match: Match, set: SetField): void {
    const isNew = this.written[car.seat]?.car !== car;
    if (isNew) set(wire, 'sessionId', match.playerIn(car.seat)?.sessionId ?? '');
    // It changes on every tick, and once a second is enough to read.
    if (isNew || car.speed === 0 || match.tick % TICKS_PER_SECOND === 0) {
      set(wire, 'distance', wholeMetres(car.odometer));
    }
    writeCar(wire, car, tick, set);
    this.written[car.seat] = { car, isCrashed: isCrashed(car), laps: car.laps };
  }

  /** Clients drive on until they hear of a crash, and are then pulled back. Nor do they count laps. */
  hasNews(cars: readonly Car[]): boolean {
    return cars.some((car) => {
      const last = this.written[car.seat];
      return (
        (isCrashed(car) && !last?.isCrashed) || (last && !isNpc(car) && car.laps !== last.laps)
      );
    });
  }
}

/** A player foresees leaving the road, but never a contact. No car drives against the traffic. */
export function ticksUntilContact(cars: readonly Car[]): number {
  let soonest = Infinity;
  for (const car of cars) {
    for (const other of cars) {
      if (other.seat >= car.seat) continue;
      const gap = length(car.x - other.x, car.z - other.z) - CONTACT_UNITS;
      const ghostTicks = Math.max(
        car.shieldTicks,
        car.waitTicks,
        other.shieldTicks,
        other.waitTicks,
      );
      soonest = Math.min(soonest, Math.max(ghostTicks, gap / FULL_SPEED_UNITS_PER_TICK));
    }
  }
  return Math.ceil(soonest);
}

function ticksUntilLapOrEnd(world: RaceWorld): number {
  const lapUnits = trackOf(world).length;
  let soonest = Infinity;
  for (const car of world.cars) {
    if (isNpc(car)) continue;
    const untilLine = Math.ceil((lapUnits - car.along) / FULL_SPEED_UNITS_PER_TICK);
    soonest = Math.min(soonest, car.lives === 0 ? car.waitTicks : untilLine);
  }
  return soonest;
}

function createWriter(): StateWriter<RaceWorld, CarRaceState> {
  const state = new CarRaceState();
  const wires = Array.from({ length: SEATS }, () => new CarState());
  wires.forEach((wire, seat) => state.cars.set(String(seat), wire));
  const carWriter = new CarWriter();
  return {
    state,
    write(match, set) {
      const { cars, tick, track, trackShape = '' } = match.world;
      if (!state.track) Object.assign(state, { track, trackShape });
      for (const car of cars) carWriter.write(itemAt(wires, car.seat), car, tick, match, set);
    },
    hasNews: ({ world }) => carWriter.hasNews(world.cars),
    ticksUntilNews: ({ world }) =>
      Math.min(ticksUntilContact(world.cars), ticksUntilLapOrEnd(world)),
    isForeseeableAlone: true,
  };
}

function resultMessage(report: ResultReport): Message {
  const { result, standing, storage, matchId, replayId, ranks, boards } = report;
  const { distance = 0, laps = 0, lap = null } = standing.scores;
  const isOnBoard = Object.values(ranks).some((rank) => rank <= BOARD_SIZE);
  const message: RunResult = {
    score: distance,
    reason: result.ending as RunEnd,
    laps,
    bestLapMs: lap,
    rank: ranks.distance ?? null,
    lapRank: ranks.lap ?? null,
    matchId,
    replayId: isOnBoard ? replayId : null,
    saved: storage === 'saved' || storage === 'late',
    pending: storage === 'pending',
    ...(boards && { boards }),
  };
  return [storage === 'late' ? 'run_saved' : 'run_over', message];
}

export const carRaceWire: Wire<RaceWorld, CarRaceState> = {
  State: CarRaceState,
  createWriter,
  resultMessage,
};
