import { itemAt, wrapAngle } from '../../../engine/index.ts';
import { type Car, isCrashed } from '../car.ts';
import type { Pose } from '../track.ts';

/** `share` of the way from one pose to the next, turning the short way round. */
export function poseBetween(from: Pose, to: Pose, share: number): Pose {
  return {
    x: from.x + (to.x - from.x) * share,
    z: from.z + (to.z - from.z) * share,
    heading: from.heading + wrapAngle(to.heading - from.heading) * share,
  };
}

/** The cars `share` of the way through a tick. All but their poses are as after it. */
export function carsBetween<Kind extends Car>(
  before: readonly Kind[],
  after: readonly Kind[],
  share: number,
): Kind[] {
  return after.map((car, index) => {
    const from = itemAt(before, index);
    // A new driver, or a wreck put back on the road, appears there: it does not slide.
    if (from.startTick !== car.startTick || isCrashed(from)) return { ...car };
    return { ...car, ...poseBetween(from, car, share) };
  });
}
