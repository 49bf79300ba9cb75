import { clamp } from '../../../engine/maths.ts';
import type { ShownRacer } from '../../../schema/grand-prix.ts';
import { followedCar, START_LIGHTS, type ViewFrame } from '../car-race/frame.ts';
import { lapMerit, type Moment } from '../car-race/moments.ts';

const TICKS_PER_LIGHT = 15;

/** Its `tick` counts from when the lights go out, and so is negative before. */
export interface GrandPrixFrame extends ViewFrame<ShownRacer> {
  laps: number;
  /** Once there is a winner: the tick on which the race closes. */
  closesAt: number | undefined;
}

/** They come on one by one, and all go out at tick 0. */
export function redLightsAt(tick: number): number | undefined {
  if (tick >= 0) return undefined;
  return clamp(START_LIGHTS + 1 + Math.floor(tick / TICKS_PER_LIGHT), 0, START_LIGHTS);
}

export function momentsOfRacer(before: GrandPrixFrame | undefined, now: GrandPrixFrame): Moment[] {
  const [car, was] = [followedCar(now), before && followedCar(before)];
  if (!before || was?.seat !== car.seat) return [];
  if (before.redLights !== undefined) {
    if (now.redLights === undefined) return [{ type: 'start', car }];
    return now.redLights > before.redLights ? [{ type: 'light', car }] : [];
  }
  if (car.finishMs > was.finishMs) return [{ type: 'finish', car }];
  return car.laps > was.laps
    ? [{ type: 'lap', car, merit: lapMerit(car, now.records?.lapMs) }]
    : [];
}
