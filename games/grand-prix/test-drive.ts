// Whether a circuit of a sound shape can really be raced on.
import { isCrashed } from '../car-race/car.ts';
import { NPC_DRAWN_SPEEDS, SEATS, SPEED_STEPS_PER_UNIT } from '../car-race/constants.ts';
import { driveCar } from '../car-race/driving.ts';
import { createRace } from '../car-race/race.ts';
import type { TrackFault } from '../car-race/shape-faults.ts';
import type { Pose, Track } from '../car-race/track.ts';
import { botButtons } from './bot/driver.ts';
import { QUICKEST_SEAT } from './bot/levels.ts';
import { BOT_LEVELS, type BotLevel } from './race.ts';
import { driveRacer, racerOnGrid } from './racer.ts';

/** A car that averages less, in units a tick, is stuck. */
const LEAST_SPEED = 0.25;
/** From the grid, and then at speed. */
const TEST_LAPS = 2;

const undrivable = (why: string, { x, z }: Pose): TrackFault => ({
  problem: `cannot be driven: ${why}`,
  places: [[x, z]],
});

/** A bot's flying lap on an empty road, in milliseconds, or why it did not get round cleanly. */
export function testLap(track: Track, level: BotLevel, seat = QUICKEST_SEAT): number | TrackFault {
  const car = racerOnGrid(track, seat, 0);
  for (let tick = 1; tick < (TEST_LAPS * track.length) / LEAST_SPEED; tick++) {
    car.buttons = botButtons(car, [car], track, level);
    driveRacer(car, track, tick);
    if (isCrashed(car)) return undrivable(`the ${level} bot leaves the road`, car);
    if (car.laps === TEST_LAPS) return car.lastLapMs;
  }
  return undrivable(`the ${level} bot gets stuck`, car);
}

/** The NPCs of the endless race never brake, and cannot find their way back onto the road. */
function laneFault(track: Track): TrackFault | undefined {
  const slowest = Math.min(...NPC_DRAWN_SPEEDS) / SPEED_STEPS_PER_UNIT;
  // The last two seats have the outermost lanes.
  for (const car of createRace(track, 0).cars.slice(SEATS - 2)) {
    for (let tick = 1; car.laps === 0; tick++) {
      driveCar(car, track, tick);
      const isStuck = tick > (2 * TEST_LAPS * track.length) / slowest;
      if (isCrashed(car) || isStuck)
        return undrivable('a bend is too sharp for its outer lanes', car);
    }
  }
}

/** Each level's lap time, or else the first fault. */
export function testDrive(track: Track): Record<BotLevel, number> | TrackFault {
  const times = { easy: 0, medium: 0, hard: 0 };
  for (const level of BOT_LEVELS.toReversed()) {
    const lap = testLap(track, level);
    if (typeof lap !== 'number') return lap;
    times[level] = lap;
  }
  return laneFault(track) ?? times;
}
