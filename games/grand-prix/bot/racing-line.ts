import {
  atan2,
  clamp,
  cos,
  itemAt,
  length,
  modulo,
  sin,
  wrapAngle,
} from '../../../engine/index.ts';
import type { Track } from '../../car-race/track.ts';

/** What the line leaves to the edge of the road. */
export const EDGE_MARGIN_UNITS = 2;
/** Each pass moves a point by its neighbours so many points away, so long bends settle first. */
const TIGHTENING_STRIDES = [8, 4, 2];
const ROUNDING_STRIDES = [4, 3, 2, 2, 1, 1];
const PASSES = 80;

interface LinePoint {
  centreX: number;
  centreZ: number;
  leftX: number;
  leftZ: number;
  offset: number;
  x: number;
  z: number;
}

/** A quick way round: pulled tight like a string, with its corners then made as wide as they can be. */
export class RacingLine {
  private readonly offsets: number[];
  private readonly radii: number[];
  private readonly step: number;

  constructor(track: Track) {
    const count = track.centre.length;
    const step = (this.step = track.length / count);
    const points = track.centre.map(([x, z], index): LinePoint => {
      const before = track.poseAt((index - 0.5) * step).heading;
      const heading = before + wrapAngle(track.poseAt((index + 0.5) * step).heading - before) / 2;
      return { centreX: x, centreZ: z, leftX: cos(heading), leftZ: -sin(heading), offset: 0, x, z };
    });
    const reach = track.width / 2 - EDGE_MARGIN_UNITS;
    for (const stride of TIGHTENING_STRIDES) relax(points, stride, reach, 0);
    for (const stride of ROUNDING_STRIDES) relax(points, stride, reach, 1 / 6);
    this.offsets = points.map(({ offset }) => offset);
    this.radii = points.map((point, index) =>
      radiusThrough(around(points, index - 1), point, around(points, index + 1)),
    );
  }

  /** In units left of the centre line. */
  offsetAt(along: number): number {
    const index = Math.floor(along / this.step);
    const [from, to] = [around(this.offsets, index), around(this.offsets, index + 1)];
    return from + (to - from) * (along / this.step - index);
  }

  radiusAt(along: number): number {
    return around(this.radii, Math.round(along / this.step));
  }
}

const lines = new WeakMap<Track, RacingLine>();

export function racingLineOf(track: Track): RacingLine {
  const line = lines.get(track) ?? new RacingLine(track);
  lines.set(track, line);
  return line;
}

const around = <Item>(loop: Item[], index: number) => itemAt(loop, modulo(index, loop.length));

/** With a `stiffness` of 0 the line gets shorter. With 1/6, it bends less. */
function relax(points: LinePoint[], stride: number, reach: number, stiffness: number): void {
  const neighbours = points.map((point, index) => {
    const at = (strides: number) => around(points, index + strides * stride);
    return { point, before: at(-1), after: at(1), farBefore: at(-2), farAfter: at(2) };
  });
  const near = 0.5 + stiffness;
  for (let pass = 0; pass < PASSES; pass++) {
    for (const { point, before, after, farBefore, farAfter } of neighbours) {
      const x = near * (before.x + after.x) - stiffness * (farBefore.x + farAfter.x);
      const z = near * (before.z + after.z) - stiffness * (farBefore.z + farAfter.z);
      const offset = (x - point.centreX) * point.leftX + (z - point.centreZ) * point.leftZ;
      point.offset = clamp(offset, -reach, reach);
      point.x = point.centreX + point.offset * point.leftX;
      point.z = point.centreZ + point.offset * point.leftZ;
    }
  }
}

function radiusThrough(from: LinePoint, via: LinePoint, to: LinePoint): number {
  const bend = wrapAngle(atan2(to.x - via.x, to.z - via.z) - atan2(via.x - from.x, via.z - from.z));
  return length(to.x - from.x, to.z - from.z) / 2 / Math.abs(bend);
}
