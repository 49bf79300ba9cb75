import type { RaceFrame } from '../../client/games/car-race/model.ts';
import { type Car, isCrashed, isNpc } from '../../games/car-race/car.ts';
import { CONTACT_UNITS } from '../../games/car-race/constants.ts';
import { DEFAULT_TRACK } from '../../games/car-race/tracks/index.ts';
import { itemAt } from '../../engine/item-at.ts';
import { type CarRaceState, readCar } from '../../schema/car-race.ts';
import type { Contest } from './contests.ts';
import type { Driver } from './driver.ts';
import type { Tally } from './tally.ts';

/** Positions are rounded on the wire. */
const CONTACT_SLACK_UNITS = 0.05;

interface Truth {
  tick: number;
  cars: Car[];
}

type Place = Pick<Car, 'x' | 'z'>;

const apart = (a: Place, b: Place): number => Math.hypot(a.x - b.x, a.z - b.z);

/** Compares what each driver saw with the server's own patches. */
export class Referee {
  private last: Truth | undefined;

  constructor(
    private readonly drivers: Driver[],
    private readonly contest: Contest,
    private readonly tally: Tally,
  ) {}

  judge(state: CarRaceState): void {
    const before = this.last;
    const cars = [...state.cars.values()].map((wire, seat) =>
      readCar(wire, seat, state.tick, DEFAULT_TRACK),
    );
    const after = (this.last = { tick: state.tick, cars });
    if (!before) return;
    for (const { screens } of this.drivers) {
      this.judgeContact(screens, before, after);
      const known = screens.splice(0, screens.findLastIndex(({ tick }) => tick <= after.tick) + 1);
      for (const { tick, frame } of known) {
        if (tick > before.tick) this.judgeRivals(frame, tick, before, after);
      }
    }
  }

  private judgeRivals(frame: RaceFrame, tick: number, before: Truth, after: Truth): void {
    const share = (tick - before.tick) / (after.tick - before.tick);
    for (const drawn of frame.cars) {
      const from = itemAt(before.cars, drawn.seat);
      const to = itemAt(after.cars, drawn.seat);
      const hasNewDriver = drawn.startTick !== to.startTick || from.startTick !== to.startTick;
      // A wreck that is drawn as one is too easy to place, and a restart is a jump.
      const isWreck = isCrashed(from) && (isCrashed(drawn) || !isCrashed(to));
      if (drawn.seat === frame.ownSeat || hasNewDriver || isWreck) continue;
      const real = { x: from.x + (to.x - from.x) * share, z: from.z + (to.z - from.z) * share };
      const isDriverless = isNpc(to) || ('isBot' in drawn && drawn.isBot);
      (isDriverless ? this.tally.npcErrors : this.tally.humanErrors).push(apart(drawn, real));
    }
  }

  private judgeContact(screens: Driver['screens'], before: Truth, after: Truth): void {
    const wrecks = after.cars.filter(
      (car) => isCrashed(car) && !isCrashed(itemAt(before.cars, car.seat)),
    );
    const own = wrecks.find(({ seat }) => seat === screens[0]?.frame.ownSeat);
    const { contactWaitTicks, doBothCrash } = this.contest;
    // A crash is sent on its own tick, so any other wait is that for a barrier.
    if (!own || (!doBothCrash && own.waitTicks !== contactWaitTicks)) return;
    const other = (doBothCrash ? wrecks : after.cars).find(
      (car) => car !== own && apart(car, own) < CONTACT_UNITS + CONTACT_SLACK_UNITS,
    );
    if (!other) return;
    const crashTick = after.tick + own.waitTicks - contactWaitTicks;
    const { cars } = screens.reduce((a, b) =>
      Math.abs(a.tick - crashTick) <= Math.abs(b.tick - crashTick) ? a : b,
    ).frame;
    this.tally.contactGaps.push(apart(itemAt(cars, own.seat), itemAt(cars, other.seat)));
  }
}
