// What can be refused without simulating, and so at once.
import { type Car, carOnStartLine, isCrashed, isNpc } from '../car-race/car.ts';
import * as rules from '../car-race/constants.ts';
import type { Track } from '../car-race/track.ts';
import { itemAt } from '../../engine/item-at.ts';
import { TURN } from '../../engine/maths.ts';
import { DRIVING_BUTTONS, EventReader } from './events.ts';
import type { Replay } from './format.ts';
import { impossible } from './refusal.ts';
import { NUMBER_FIELDS } from './snapshot.ts';

const TOP_SPEED = rules.THROTTLE_SPEED_LIMIT + rules.THROTTLE_SPEED_GAIN - 1;
const NPC_SPEEDS: number[] = [...rules.NPC_START_SPEEDS, ...rules.NPC_DRAWN_SPEEDS];
const LONGEST_WAIT_TICKS = Math.max(rules.CRASH_WAIT_TICKS, rules.NPC_MAX_WAIT_TICKS);
/** The limit on a name in a room, which no file needs to pass. */
const MAX_NAME_LENGTH = 192;
const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}]/u;

export function checkPlausible(replay: Replay): void {
  const { claim, start, track } = replay;
  if (claim.ticks > rules.RUN_LIMIT_TICKS) {
    throw impossible(`a run of ${claim.ticks} ticks, when the limit is ${rules.RUN_LIMIT_TICKS}`);
  }
  checkSeat(claim.seat);
  checkName(claim.name);

  const player = itemAt(start.cars, claim.seat);
  const onLine = carOnStartLine(track, claim.seat, player.name, start.tick);
  if (player.away || NUMBER_FIELDS.some((field) => player[field] !== onLine[field])) {
    throw impossible('the player does not start at rest on the line');
  }
  for (const car of start.cars) {
    checkName(car.name);
    const fault = Object.entries(soundParts(car, track, start.tick)).find(([, sound]) => !sound);
    if (fault) throw impossible(`the ${fault[0]} of the car in seat ${car.seat} at the start`);
  }

  const events = new EventReader(replay.events);
  for (let next = events.next(); next; next = events.next()) {
    if (next.tick > claim.ticks) throw impossible('an event after the end of the run');
    checkSeat(next.event.seat);
    if ('name' in next.event) checkName(next.event.name);
  }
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
    buttons: car.buttons <= DRIVING_BUTTONS,
    lives: between(car.lives, isCrashed(car) ? 0 : 1, rules.LIVES),
    timers: car.shieldTicks <= rules.SHIELD_TICKS && car.waitTicks <= LONGEST_WAIT_TICKS,
    laps:
      between(car.lapStart, car.startTick, tick) &&
      Number.isInteger(car.crossings) &&
      car.crossings <= car.laps,
  };
}

function checkSeat(seat: number): void {
  if (seat >= rules.SEATS) throw impossible(`seat ${seat} in a race of ${rules.SEATS} cars`);
}

/** Such a name is also safe to print in a terminal. */
export const isPossibleName = (name: string): boolean =>
  name.length <= MAX_NAME_LENGTH && !UNPRINTABLE.test(name);

function checkName(name: string): void {
  if (!isPossibleName(name)) throw impossible('a name that no player can have');
}
