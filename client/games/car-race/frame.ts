import type { Car } from '../../../games/car-race/car.ts';
import type { Pose } from '../../../games/car-race/track.ts';
import { itemAt } from '../../../engine/item-at.ts';

/** The best scores on the boards. One is missing while its board is empty. */
export interface Records {
  lapMs?: number;
  metres?: number;
}

/** One moment of a race, live or replayed: all that the view needs to show it. */
export interface ViewFrame {
  /** With its fraction. The cars' poses are for this moment; their timers, for `Math.ceil(tick)`. */
  tick: number;
  /** All seven, by seat. */
  cars: readonly Car[];
  /** The car that the camera, the gauges and the sound belong to. */
  followSeat: number;
  /** The driver's car: it tumbles when it crashes, where a rival spins. */
  ownSeat?: number;
  ghost?: Pose;
  /** Beating one of these is called out. */
  records?: Records;
}

export const followedCar = (frame: ViewFrame): Car => itemAt(frame.cars, frame.followSeat);

/** A seat passes from driver to driver. */
export const isSameRun = (a: Car, b: Car): boolean =>
  a.seat === b.seat && a.startTick === b.startTick;
