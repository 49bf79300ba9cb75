import { itemAt, randomInt, type Seeded } from '../../engine/index.ts';
import {
  areTouching,
  type Car,
  carOnStartLine,
  isCrashed,
  isNpc,
  isSolid,
  laneOffset,
} from './car.ts';
import {
  CRASH_WAIT_TICKS,
  LEAST_PROGRESS_METRES,
  NPC_DRAWN_SPEEDS,
  NPC_MAX_WAIT_TICKS,
  NPC_MIN_WAIT_TICKS,
  NPC_START_SPEEDS,
  PARKING_TICKS,
  RULES_VERSION,
  RUN_LIMIT_TICKS,
  SEATS,
  STILL_LIMIT_TICKS,
} from './constants.ts';
import { crash, driveCar, followDriver, putOnCentreLine } from './driving.ts';
import type { Track } from './track.ts';
import { wholeMetres } from './units.ts';

/** The whole state of a race, as plain data. */
export interface Race extends Seeded {
  /** The last tick simulated. */
  tick: number;
  /** NPCs named so far. */
  npcCount: number;
  /** Always seven, by seat. */
  cars: Car[];
}

/** What happens to a car between two ticks. */
export type RaceEvent =
  | { type: 'buttons'; seat: number; buttons: number }
  | { type: 'join' | 'rename'; seat: number; name: string }
  | { type: 'leave' | 'away' | 'back'; seat: number };

export type RunEnd = 'lives' | 'left' | 'still' | 'time';

export interface FinishedRun {
  seat: number;
  name: string;
  reason: RunEnd;
  /** Whole metres. */
  score: number;
  laps: number;
  /** 0 without a lap. */
  bestLapMs: number;
  ticks: number;
}

export function createRace(track: Track, seed: number): Race {
  const race: Race = { tick: 0, seed: seed >>> 0, npcCount: 0, cars: [] };
  for (let seat = 0; seat < SEATS; seat++) {
    const along = (track.length * (seat + 0.5)) / SEATS;
    const place = {
      ...track.poseAt(along, laneOffset(seat, track.width)),
      along,
      shieldTicks: 0,
      waitTicks: 0,
    };
    race.cars.push(newNpc(race, track, seat, place, itemAt(NPC_START_SPEEDS, seat)));
  }
  return race;
}

/** The seat that the next human takes: that of the car that has been an NPC longest. */
export function nextFreeSeat(race: Race): number | undefined {
  return race.cars.filter(isNpc).sort((a, b) => a.npcNumber - b.npcNumber)[0]?.seat;
}

/** Returns the run that the event ended, if any. */
export function applyEvent(race: Race, track: Track, event: RaceEvent): FinishedRun | undefined {
  const car = itemAt(race.cars, event.seat);
  switch (event.type) {
    case 'buttons':
      car.buttons = event.buttons;
      return;
    case 'join':
      race.cars[event.seat] = carOnStartLine(track, event.seat, event.name, race.tick);
      return;
    case 'leave':
      return endRun(race, track, car, 'left');
    default:
      followDriver(car, event);
  }
}

/** One tick. Returns the runs that ended in it. */
export function stepRace(race: Race, track: Track, version = RULES_VERSION): FinishedRun[] {
  race.tick++;
  for (const car of race.cars) driveCar(car, track, race.tick);
  if (version >= 2) for (const car of race.cars) if (!isNpc(car)) noteProgress(car);
  crashTouchingCars(race);

  const finished: FinishedRun[] = [];
  for (const car of race.cars) {
    const reason = whyRunEnds(car, race.tick);
    if (reason) finished.push(endRun(race, track, car, reason));
  }
  return finished;
}

function noteProgress(car: Car): void {
  car.parked = car.stillTicks >= PARKING_TICKS;
  car.slowTicks++;
  if (wholeMetres(car.odometer - car.progressMark) < LEAST_PROGRESS_METRES) return;
  car.progressMark = car.odometer;
  car.slowTicks = 0;
}

function crashTouchingCars(race: Race): void {
  const solid = race.cars.filter(isSolid);
  for (const car of solid) {
    if (!solid.some((other) => other !== car && areTouching(car, other))) continue;
    crash(
      car,
      isNpc(car) ? randomInt(race, NPC_MIN_WAIT_TICKS, NPC_MAX_WAIT_TICKS) : CRASH_WAIT_TICKS,
    );
  }
}

function whyRunEnds(car: Car, tick: number): RunEnd | undefined {
  if (isNpc(car)) return;
  if (car.lives === 0 && !isCrashed(car)) return 'lives';
  if (Math.max(car.stillTicks, car.slowTicks) >= STILL_LIMIT_TICKS) return 'still';
  if (tick - car.startTick >= RUN_LIMIT_TICKS) return 'time';
}

function endRun(race: Race, track: Track, car: Car, reason: RunEnd): FinishedRun {
  const { seat, name, laps, bestLapMs } = car;
  // A wreck may lie off the road, where no NPC may be.
  if (isCrashed(car)) putOnCentreLine(car, track);
  const speed = itemAt(NPC_DRAWN_SPEEDS, randomInt(race, 0, NPC_DRAWN_SPEEDS.length - 1));
  race.cars[seat] = newNpc(race, track, seat, car, speed);
  const score = wholeMetres(car.odometer);
  return { seat, name, reason, score, laps, bestLapMs, ticks: race.tick - car.startTick };
}

type Place = Pick<Car, 'x' | 'z' | 'heading' | 'along' | 'shieldTicks' | 'waitTicks'>;

function newNpc(race: Race, track: Track, seat: number, place: Place, cruiseSpeed: number): Car {
  const { x, z, heading, along, shieldTicks, waitTicks } = place;
  const npcNumber = ++race.npcCount;
  const name = `NPC ${String(npcNumber).padStart(3, '0')}`;
  return Object.assign(carOnStartLine(track, seat, name, race.tick), {
    x,
    z,
    heading,
    along,
    shieldTicks,
    waitTicks,
    npcNumber,
    cruiseSpeed,
    speed: waitTicks > 0 ? 0 : cruiseSpeed,
    // It starts part-way round, so its first crossing of the line ends no lap.
    crossings: -1,
  });
}
