// A replay starts among traffic that the file describes. This refuses what no race can contain.
import { TURN } from '../../../engine/index.ts';
import {
  checkName,
  impossible,
  ReplayRefusal,
  type SimulationData,
} from '../../../engine/replay/internals.ts';
import { type Car, carOnStartLine, isCrashed, isNpc } from '../car.ts';
import { trackOf } from '../circuit.ts';
import * as rules from '../constants.ts';
import type { Track } from '../track.ts';
import { findTrack } from '../tracks/index.ts';
import type { RaceWorld } from '../world.ts';

const TOP_SPEED = rules.THROTTLE_SPEED_LIMIT + rules.THROTTLE_SPEED_GAIN - 1;
const NPC_SPEEDS: number[] = [...rules.NPC_START_SPEEDS, ...rules.NPC_DRAWN_SPEEDS];
const LONGEST_WAIT_TICKS = Math.max(rules.CRASH_WAIT_TICKS, rules.NPC_MAX_WAIT_TICKS);
const FRACTIONAL_FIELDS = ['x', 'z', 'heading', 'along', 'lapStart', 'crossings'];

const isCount = (value: unknown) => Number.isSafeInteger(value) && Number(value) >= 0;

export function knownTrack(id: string, fingerprint: number): Track {
  const track = findTrack(id);
  if (track?.fingerprint === fingerprint) return track;
  const circuit = track ? `another shape of ${track.name}` : 'a circuit';
  throw new ReplayRefusal(
    'unknown_circuit',
    `The replay was driven on ${circuit} that this Coinop does not have.`,
  );
}

export function checkStart(start: SimulationData<RaceWorld>): void {
  const { world, seats, tick, options, contents } = start;
  const track = world.trackShape ? trackOf(world) : knownTrack(world.track, world.trackFingerprint);
  const isOfThisRace =
    world.tick === tick && world.track === options.track && world.trackShape === contents?.track;
  if (
    !isOfThisRace ||
    world.cars.length !== rules.SEATS ||
    ![world.seed, world.npcCount].every(isCount)
  ) {
    throw impossible('a start that is no race');
  }
  world.cars.forEach((car, seat) => {
    checkName(car.name);
    const hasItsDriver = car.seat === seat && isNpc(car) === (seats[seat] === null);
    const parts = {
      shape: hasShapeOfCar(car, track),
      driver: hasItsDriver,
      ...soundParts(car, track, tick),
    };
    const fault = Object.entries(parts).find(([, isSound]) => !isSound);
    if (fault) throw impossible(`the ${fault[0]} of the car in seat ${seat} at the start`);
  });
}

function hasShapeOfCar(car: Car, track: Track): boolean {
  return Object.entries(carOnStartLine(track, 0, '', 0)).every(([field, example]) => {
    const value = car[field as keyof Car];
    const mayBeAnything = typeof example !== 'number' || FRACTIONAL_FIELDS.includes(field);
    return typeof value === typeof example && (mayBeAnything || isCount(value));
  });
}

/** Each test is written so that NaN fails it. */
function soundParts(car: Car, track: Track, tick: number): Record<string, boolean> {
  const between = (value: number, low: number, high: number) => value >= low && value <= high;
  // A wreck lies at most one move beyond the edge.
  const reach = track.width / 2 + (isCrashed(car) ? TOP_SPEED / rules.SPEED_STEPS_PER_UNIT : 0);
  const ownSpeed = isNpc(car)
    ? NPC_SPEEDS.includes(car.cruiseSpeed) && car.speed === (isCrashed(car) ? 0 : car.cruiseSpeed)
    : car.speed <= (isCrashed(car) ? 0 : TOP_SPEED);
  return {
    position:
      Number.isFinite(car.x + car.z) &&
      Math.abs(track.locate(car.x, car.z).offset) <= reach &&
      between(car.along, 0, track.length),
    heading: between(car.heading, -TURN, TURN),
    speed: ownSpeed,
    buttons: car.buttons <= rules.DRIVING_BUTTONS,
    lives: between(car.lives, isCrashed(car) ? 0 : 1, rules.LIVES),
    timers: car.shieldTicks <= rules.SHIELD_TICKS && car.waitTicks <= LONGEST_WAIT_TICKS,
    laps:
      between(car.lapStart, car.startTick, tick) &&
      Number.isInteger(car.crossings) &&
      car.crossings <= car.laps,
  };
}
