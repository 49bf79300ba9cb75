import { type Car } from '../../../games/car-race/car.ts';
import { trackOf } from '../../../games/car-race/circuit.ts';
import { SEATS } from '../../../games/car-race/constants.ts';
import { driveCar } from '../../../games/car-race/driving.ts';
import type { Track } from '../../../games/car-race/track.ts';
import { itemAt } from '../../../engine/item-at.ts';
import { TURN } from '../../../engine/maths.ts';
import { type CarRaceState, readCar } from '../../../schema/car-race.ts';
import {
  type PredictedSession,
  type PredictionRules,
  Predictor,
  type PredictorOptions,
} from '../../net/predictor.ts';
import { driveOnGuess } from './model/rival.ts';

export interface RaceFrame {
  /** With its fraction. The cars' poses are for this moment; their timers, for `Math.ceil(tick)`. */
  tick: number;
  /** All seven, by seat. */
  cars: Car[];
  /** Undefined for a spectator, and once the run has ended. */
  ownSeat: number | undefined;
}

interface RaceWorld extends Omit<RaceFrame, 'tick'> {
  /** Of the patch that it was stepped on from. */
  patchTick: number;
}

export type PoseField = 'x' | 'z' | 'heading';

/** More than a car at top speed overshoots a crash that it hears of 300 ms late. */
const JUMP_UNITS = 24;

export const CAR_MOTION = {
  axes: { x: {}, z: {}, heading: { period: TURN, isAngle: true } },
  jumpUnits: JUMP_UNITS,
};

/** A seat's next driver is another body. */
const keyOf = (car: Car): string => `${car.seat}:${car.startTick}`;

function raceRules(
  track: Track,
  sessionId: string,
): PredictionRules<CarRaceState, RaceWorld, PoseField> {
  return {
    ...CAR_MOTION,
    bodies: ({ cars }) => new Map(cars.map((car) => [keyOf(car), car])),
    ownKey: ({ cars, ownSeat }) =>
      ownSeat === undefined ? undefined : keyOf(itemAt(cars, ownSeat)),
    copy: (world) => ({ ...world, cars: world.cars.map((car) => ({ ...car })) }),
    read(state) {
      const world: RaceWorld = {
        cars: new Array<Car>(SEATS),
        ownSeat: undefined,
        patchTick: state.tick,
      };
      state.cars.forEach((wire, key) => {
        const seat = Number(key);
        world.cars[seat] = readCar(wire, seat, state.tick, track);
        if (wire.sessionId === sessionId) world.ownSeat = seat;
      });
      return world;
    },
    step({ cars, ownSeat, patchTick }, tick, buttons) {
      for (const car of cars) {
        // Its last wreck lies still until the server ends the run.
        if (car.lives === 0 && car.waitTicks === 1) continue;
        if (car.seat === ownSeat) {
          car.buttons = buttons;
          driveCar(car, track, tick);
        } else driveOnGuess(car, track, tick - patchTick, () => driveCar(car, track, tick));
      }
    },
  };
}

/** The race as this player should see it now. */
export class RaceModel {
  readonly track: Track;
  private readonly predictor: Predictor<CarRaceState, RaceWorld, PoseField>;

  constructor(
    session: PredictedSession<CarRaceState> & { sessionId: string },
    options?: PredictorOptions,
  ) {
    this.track = trackOf(session.state);
    this.predictor = new Predictor(session, raceRules(this.track, session.sessionId), options);
  }

  frame(): RaceFrame {
    const { tick, world } = this.predictor.frame();
    return { tick, cars: world.cars, ownSeat: world.ownSeat };
  }

  dispose(): void {
    this.predictor.dispose();
  }
}
