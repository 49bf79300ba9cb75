import { itemAt, random, type Seeded } from '../../engine/index.ts';
import { isCrashed } from '../car-race/car.ts';
import { type OnCircuit, trackOf } from '../car-race/circuit.ts';
import { SPEED_STEPS_PER_UNIT, TICK_MS } from '../car-race/constants.ts';
import { putOnCentreLine } from '../car-race/driving.ts';
import type { Track } from '../car-race/track.ts';
import * as rules from './constants.ts';
import { settleContacts } from './contact.ts';
import { driveRacer, progressOf, type Racer, racerOnGrid } from './racer.ts';

export const BOT_LEVELS = ['easy', 'medium', 'hard'] as const;
export type BotLevel = (typeof BOT_LEVELS)[number];

/** The whole state of a Grand Prix, as plain data. */
export interface GrandPrix extends OnCircuit {
  /** The last tick simulated. The lights go out at 0. */
  tick: number;
  laps: number;
  bots: BotLevel | 'none';
  /** In the order of their seats. A vacant seat has none. */
  cars: Racer[];
  /** For each timing mark, the tick with its fraction on which the first car passed it. */
  markTicks: number[];
  /** The tick on which the race ends at the latest. The winner brings it forward. */
  closesAt: number;
}

type Entrant = { name: string; isBot: boolean } | null;

/** Bots start in front of people. Within each group, chance decides. */
export function formGrid(track: Track, seats: readonly Entrant[], chance: Seeded): Racer[] {
  return seats
    .flatMap((entrant, seat) => (entrant ? [{ ...entrant, seat, draw: random(chance) }] : []))
    .sort((a, b) => Number(b.isBot) - Number(a.isBot) || a.draw - b.draw)
    .map(({ seat, name, isBot }, slot) => racerOnGrid(track, seat, slot, name, isBot))
    .sort((a, b) => a.seat - b.seat);
}

export function racerIn({ cars }: Pick<GrandPrix, 'cars'>, seat: number): Racer {
  const car = cars.find((each) => each.seat === seat);
  if (!car) throw new RangeError(`No car is in seat ${seat}.`);
  return car;
}

/** One tick, with each car's `buttons` set. Returns whether the race is over. */
export function stepGrandPrix(race: GrandPrix): boolean {
  const track = trackOf(race);
  const tick = ++race.tick;
  const running = race.cars.filter((car) => !car.parked && !isCrashed(car));
  for (const car of race.cars) driveRacer(car, track, tick);
  for (const car of running) {
    car.slowTicks = car.speed < rules.STALLED_SPEED ? car.slowTicks + 1 : 0;
    if (car.slowTicks >= rules.STALLED_TICKS) car.shieldTicks = rules.CRASH_COST.shieldTicks;
    if (car.laps === race.laps) finish(race, car, track);
    else timeGap(race, car, track);
  }
  settleContacts(race.cars, track);
  for (const car of running) if (isCrashed(car)) car.crashes++;
  placeCars(race, track);
  return tick >= race.closesAt || race.cars.every((car) => car.parked);
}

/** Its player has left. A car that has finished keeps its place. */
export function retire(race: GrandPrix, car: Racer): void {
  if (car.finishMs > 0) return;
  const track = trackOf(race);
  car.leftAs = 1 + Math.max(...race.cars.map(({ leftAs }) => leftAs));
  park(car, track);
  placeCars(race, track);
}

function park(car: Racer, track: Track): void {
  if (isCrashed(car)) putOnCentreLine(car, track);
  Object.assign(car, { parked: true, waitTicks: 0, shieldTicks: 0 });
}

function finish(race: GrandPrix, car: Racer, track: Track): void {
  car.finishMs = Math.round(car.lapStart * TICK_MS);
  race.closesAt = Math.min(race.closesAt, race.tick + rules.CLOSING_TICKS);
  park(car, track);
  const finishers = race.cars.filter(({ finishMs }) => finishMs > 0);
  const winningMs = Math.min(...finishers.map(({ finishMs }) => finishMs));
  for (const each of finishers) each.gapMs = each.finishMs - winningMs;
}

function timeGap({ markTicks, tick }: GrandPrix, car: Racer, track: Track): void {
  const beyond = progressOf(car, track) - (car.mark + 1) * rules.TIMING_MARK_UNITS;
  if (beyond < 0) {
    // A car that is held up loses time long before it gets to the mark.
    const overdueMs = Math.round((tick - (markTicks[car.mark] ?? tick)) * TICK_MS);
    car.gapMs = Math.max(car.gapMs, overdueMs);
    return;
  }
  const passedAt = tick - Math.min(1, (beyond * SPEED_STEPS_PER_UNIT) / Math.max(1, car.speed));
  if (car.mark === markTicks.length) markTicks.push(passedAt);
  car.gapMs = Math.max(0, Math.round((passedAt - itemAt(markTicks, car.mark++)) * TICK_MS));
}

/** Finishers by their times, then the rest by progress, then leavers, the first to go last. */
function placeCars({ cars }: GrandPrix, track: Track): void {
  const group = ({ finishMs, leftAs }: Racer) => (finishMs > 0 ? 0 : leftAs > 0 ? 2 : 1);
  const order = cars.toSorted(
    (a, b) =>
      group(a) - group(b) ||
      (a.finishMs > 0 ? a.lapStart - b.lapStart : b.leftAs - a.leftAs) ||
      progressOf(b, track) - progressOf(a, track),
  );
  order.forEach((car, index) => (car.place = index + 1));
}
