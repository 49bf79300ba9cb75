import { type DrivenCar, raceBotButtons, styleOfSeat } from '../../games/car-race/bot.ts';
import type { Car as SimulatedCar } from '../../games/car-race/car.ts';
import { trackOf } from '../../games/car-race/circuit.ts';
import { driveCar } from '../../games/car-race/driving.ts';
import carRace from '../../games/car-race/game.ts';
import { Button } from '../../engine/buttons.ts';
import { CarRaceState, type CarState, readCar } from '../../schema/car-race.ts';
import { fromWireAngle, fromWireLength } from '../../schema/units.ts';
import type { Player, Seat } from '../bots/seat.ts';

/** Each seat sets off later than the last, so that arrivals draw apart. */
const START_GAP_TICKS = 8;

interface RaceView<Car> {
  tick: number;
  track: string;
  trackShape?: string;
  cars: { get(key: string): Car | undefined; keys(): Iterable<string> };
}

/** Drives the bot's own car, in any room whose cars `read` can turn into the simulation's units. */
export function drive<Car extends { sessionId: string; buttons: number }>(
  seat: Seat<RaceView<Car>>,
  read: (car: Car) => DrivenCar,
): void {
  const { room, tally } = seat;
  const track = trackOf(seat.state);
  const isOwn = (car?: Car) => car?.sessionId === room.sessionId;
  let key = '';
  let nextLookTick = 0;

  seat.onState(({ tick, cars }) => {
    if (!isOwn(cars.get(key))) {
      key = [...cars.keys()].find((each) => isOwn(cars.get(each))) ?? '';
      nextLookTick = tick + Number(key) * START_GAP_TICKS;
    }
    const own = cars.get(key);
    seat.shown(own?.buttons);
    if (!own || tick < nextLookTick) return;
    nextLookTick = tick + carRace.ticksPerPatch;
    const car = read(own);
    tally.traffic.looks++;
    if (car.speed > 0) tally.traffic.looksInMotion++;
    seat.hold(raceBotButtons(car, track, styleOfSeat(Number(key), track.width)));
  });
}

function raceAgainWhenOut(seat: Seat<CarRaceState>): void {
  seat.room.onMessage('run_over', () => {
    seat.tally.finishes++;
    seat.send('ready');
  });
  // The news may have been lost with the last connection.
  if (![...seat.state.cars.values()].some((car) => car.sessionId === seat.room.sessionId)) {
    seat.send('ready');
  }
}

export const racer: Player<CarRaceState> = {
  State: CarRaceState,
  play(seat) {
    raceAgainWhenOut(seat);
    drive<CarState>(seat, ({ x, z, heading, speed, buttons }) => ({
      x: fromWireLength(x),
      z: fromWireLength(z),
      heading: fromWireAngle(heading),
      speed,
      buttons,
    }));
  },
};

/** Steers by its own prediction, as the page does, and so can do with sparse patches. */
export const predictingRacer: Player<CarRaceState> = {
  State: CarRaceState,
  play(seat) {
    raceAgainWhenOut(seat);
    const { room, tally } = seat;
    const track = trackOf(seat.state);
    let own: { car: SimulatedCar; tick: number; atMs: number } | undefined;
    seat.onState(({ tick, cars }) => {
      const [key, wire] = [...cars].find(([, car]) => car.sessionId === room.sessionId) ?? [];
      own = wire && { car: readCar(wire, Number(key), tick, track), tick, atMs: performance.now() };
    });
    seat.every(carRace.ticksPerPatch * carRace.tickMs, () => {
      if (!own) return;
      const { car } = own;
      for (; own.atMs + carRace.tickMs <= performance.now(); own.atMs += carRace.tickMs) {
        car.buttons = seat.held;
        driveCar(car, track, ++own.tick);
      }
      tally.traffic.looks++;
      if (car.speed > 0) tally.traffic.looksInMotion++;
      const buttons = raceBotButtons(car, track, styleOfSeat(car.seat, track.width));
      if (buttons === seat.held) return;
      seat.held = buttons;
      seat.sendButtons();
    });
  },
};

/** Steers straight off the road, and so is out of lives in about 20 seconds. */
export const recklessRacer: Player<CarRaceState> = {
  State: CarRaceState,
  play(seat) {
    raceAgainWhenOut(seat);
    seat.hold(Button.UP | Button.LEFT);
  },
};
