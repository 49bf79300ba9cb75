import { atan2, cos, itemAt, length, sin, wrapAngle } from '../../engine/index.ts';

export type Point = readonly [x: number, z: number];

/** Where two straights would meet, and the radius of the arc that joins them. */
export type Corner = readonly [x: number, z: number, radius: number];

const ARC_STEP_UNITS = 1;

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

/** The same closed line with its points evenly spread, about `spacing` apart. */
export function resample(line: readonly Point[], spacing: number): Point[] {
  const legs = line.map(([x, z], index) => {
    const [toX, toZ] = itemAt(line, (index + 1) % line.length);
    return { x, z, dx: toX - x, dz: toZ - z, size: length(toX - x, toZ - z) };
  });
  const total = legs.reduce((sum, leg) => sum + leg.size, 0);
  const count = Math.round(total / spacing);
  const points: Point[] = [];
  let passed = 0;
  for (const { x, z, dx, dz, size } of legs) {
    while (points.length < count && (points.length * total) / count < passed + size) {
      const share = ((points.length * total) / count - passed) / size;
      points.push([toThousandths(x + dx * share), toThousandths(z + dz * share)]);
    }
    passed += size;
  }
  return points;
}

function toThousandths(value: number): number {
  return Math.round(value * 1000) / 1000;
}
