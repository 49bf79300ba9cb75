import { atan2, cos, itemAt, length, sin, wrapAngle } from '../../engine/index.ts';

export type Point = readonly [x: number, z: number];

/** Where two straights would meet, and the radius of the arc that joins them. */
export type Corner = readonly [x: number, z: number, radius: number];

const ARC_STEP_UNITS = 1;
/** A tighter bend is a kink. */
const LEAST_RADIUS_UNITS = 14;
const EASING_PASSES = 40;

/** A closed centre line that runs from `start` through each corner in turn. */
export function roundCorners(start: Point, corners: readonly Corner[]): Point[] {
  const points = [start];
  corners.forEach(([x, z, radius], index) => {
    const [fromX, fromZ] = corners[index - 1] ?? start;
    const [toX, toZ] = corners[index + 1] ?? start;
    const entry = atan2(x - fromX, z - fromZ);
    const bend = wrapAngle(atan2(toX - x, toZ - z) - entry);
    const leftRadius = bend > 0 ? radius : -radius;
    const setBack = (leftRadius * sin(bend / 2)) / cos(bend / 2);
    const pivotX = x - setBack * sin(entry) + leftRadius * cos(entry);
    const pivotZ = z - setBack * cos(entry) - leftRadius * sin(entry);
    const steps = Math.ceil((bend * leftRadius) / ARC_STEP_UNITS);
    for (let step = 0; step <= steps; step++) {
      const heading = entry + (bend * step) / steps;
      points.push([pivotX - leftRadius * cos(heading), pivotZ + leftRadius * sin(heading)]);
    }
  });
  return points;
}

function legsOf(line: readonly Point[]) {
  return line.map(([x, z], index) => {
    const [toX, toZ] = itemAt(line, (index + 1) % line.length);
    return { x, z, dx: toX - x, dz: toZ - z, size: length(toX - x, toZ - z) };
  });
}

/** Of a closed line. */
export function lineLength(line: readonly Point[]): number {
  return legsOf(line).reduce((sum, leg) => sum + leg.size, 0);
}

/** The same closed line with its points evenly spread, about `spacing` apart. */
export function resample(line: readonly Point[], spacing: number): Point[] {
  const total = lineLength(line);
  const count = Math.round(total / spacing);
  const points: Point[] = [];
  let passed = 0;
  for (const { x, z, dx, dz, size } of legsOf(line)) {
    while (points.length < count && (points.length * total) / count < passed + size) {
      const share = ((points.length * total) / count - passed) / size;
      points.push([toThousandths(x + dx * share), toThousandths(z + dz * share)]);
    }
    passed += size;
  }
  return points;
}

/** An evenly spread line with its kinks rounded off, as a point that was moved by hand leaves one. */
export function easeKinks(line: readonly Point[], spacing: number): Point[] {
  let points = resample(line, spacing);
  for (let pass = 0; pass < EASING_PASSES; pass++) {
    const eased = points.map((point, index, all): Point => {
      const [fromX, fromZ] = itemAt(all, (index + all.length - 1) % all.length);
      const [toX, toZ] = itemAt(all, (index + 1) % all.length);
      const [x, z] = point;
      const bend = wrapAngle(atan2(toX - x, toZ - z) - atan2(x - fromX, z - fromZ));
      if (Math.abs(bend) <= spacing / LEAST_RADIUS_UNITS) return point;
      return [(fromX + 2 * x + toX) / 4, (fromZ + 2 * z + toZ) / 4];
    });
    if (eased.every((point, index) => point === points[index])) break;
    points = resample(eased, spacing);
  }
  return points;
}

function toThousandths(value: number): number {
  return Math.round(value * 1000) / 1000;
}
