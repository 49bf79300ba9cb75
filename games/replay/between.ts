import type { Pose } from '../car-race/track.ts';
import { wrapAngle } from '../../engine/maths.ts';

/** `share` of the way from one pose to the next, turning the short way round. */
export function poseBetween(from: Pose, to: Pose, share: number): Pose {
  return {
    x: from.x + (to.x - from.x) * share,
    z: from.z + (to.z - from.z) * share,
    heading: from.heading + wrapAngle(to.heading - from.heading) * share,
  };
}
