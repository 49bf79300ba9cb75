import { type Car, isNpc } from '../../../games/car-race/car.ts';
import type { Pose } from '../../../games/car-race/track.ts';
import { itemAt } from '../../../engine/item-at.ts';

/** The best scores on the boards. One is missing while its board is empty. */
export interface Records {
  lapMs?: number;
  metres?: number;
}

export const START_LIGHTS = 5;

export type ViewCar = Car & { isBot?: boolean };

/** One moment of a race, live or replayed: all that the view needs to show it. */
export interface ViewFrame<Kind extends ViewCar = ViewCar> {
  /** With its fraction. The cars' poses are for this moment; their timers, for `Math.ceil(tick)`. */
  tick: number;
  /** At least one, in the order of their seats. */
  cars: readonly Kind[];
  /** The car that the camera, the gauges and the sound belong to. */
  followSeat: number;
  /** The driver's car: it tumbles when it crashes, where a rival spins. */
  ownSeat?: number;
  /** There is no time for a tumble, so the driver's car spins too. */
  isCrashBrief?: boolean;
  /** Before a standing start, how many of the start lights are on. */
  redLights?: number;
  ghost?: Pose;
  /** Beating one of these is called out. */
  records?: Records;
}

export function carIn<Kind extends ViewCar>(
  frame: ViewFrame<Kind>,
  seat: number,
): Kind | undefined {
  return frame.cars.find((car) => car.seat === seat);
}

export function followedCar<Kind extends ViewCar>(frame: ViewFrame<Kind>): Kind {
  return carIn(frame, frame.followSeat) ?? itemAt(frame.cars, 0);
}

/** The server drives it. */
export const isDriverless = (car: ViewCar): boolean => isNpc(car) || car.isBot === true;

/** A seat passes from driver to driver. */
export const isSameRun = (a: Car, b: Car): boolean =>
  a.seat === b.seat && a.startTick === b.startTick;
