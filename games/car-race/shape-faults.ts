// What a circuit must be like. Replays hold circuits, so none of these limits may ever tighten.
import { itemAt, length } from '../../engine/index.ts';
import { lineLength, type Point, resample } from './centre-line.ts';
import { SEGMENT_UNITS, type TrackData, WORLD_UNITS } from './track.ts';
import { metresIn } from './units.ts';

export const WIDTH_UNITS = { least: 12, most: 40 } as const;
export const LAP_METRES = { least: 200, most: 4000 } as const;
/** A wreck lies up to one move beyond the edge, and must still be in the field and by its own road. */
const VERGE_UNITS = 3;

export interface TrackFault {
  /** To follow "The circuit". */
  problem: string;
  /** Where, on or near the centre line. */
  places: Point[];
}

export function shapeFaultOf({ width, centre }: TrackData): TrackFault | undefined {
  if (!(Number.isFinite(width) && width >= WIDTH_UNITS.least && width <= WIDTH_UNITS.most)) {
    const range = `from ${WIDTH_UNITS.least} to ${WIDTH_UNITS.most}`;
    return { problem: `is ${width} units wide, and must be ${range}`, places: [] };
  }
  return fieldFault(centre, width) ?? lengthFault(centre) ?? overlapFault(centre, width);
}

function fieldFault(centre: readonly Point[], width: number): TrackFault | undefined {
  const low = width / 2 + VERGE_UNITS;
  const high = WORLD_UNITS - 1 - low;
  const isInside = (value: number) => Number.isFinite(value) && value >= low && value <= high;
  const outside = centre.find(([x, z]) => !isInside(x) || !isInside(z));
  const problem = `leaves the field, in which x and z of a road this wide run from ${low} to ${high},`;
  return outside && { problem, places: [outside] };
}

function lengthFault(centre: readonly Point[]): TrackFault | undefined {
  const metres = metresIn(lineLength(centre));
  const { least, most } = LAP_METRES;
  if (metres < least) {
    return {
      problem: `is too short: a lap is ${metres} m, and the least is ${least} m`,
      places: [],
    };
  }
  if (metres <= most) return;
  let units = 0;
  const beyond = centre.find((point, index) => {
    units += apart(centre[index - 1] ?? point, point);
    return metresIn(units) > most;
  });
  const problem = `is too long: a lap is ${metres} m, and passes the limit of ${most} m`;
  return { problem, places: [beyond ?? itemAt(centre, centre.length - 1)] };
}

function overlapFault(centre: readonly Point[], width: number): TrackFault | undefined {
  const points = resample(centre, SEGMENT_UNITS);
  const count = points.length;
  const after = (index: number) => itemAt(points, (index + 1) % count);
  const leastGap = width + 2 * VERGE_UNITS;
  // Points that are fewer steps apart than this lie on one stretch of road.
  const stretch = (2 * leastGap) / SEGMENT_UNITS;
  let nearest = { gap: leastGap, places: [] as Point[] };
  for (const [index, here] of points.entries()) {
    if (apart(here, after(index + 1)) < SEGMENT_UNITS / 2) {
      return { problem: 'doubles back on itself', places: [after(index)] };
    }
    for (let other = index + 2; other < count; other++) {
      const there = itemAt(points, other);
      const gap = apart(here, there);
      const steps = Math.min(other - index, count - other + index);
      if (gap >= leastGap || steps < 2) continue;
      if (gap <= 2 * SEGMENT_UNITS && doCross([here, after(index)], [there, after(other)])) {
        return { problem: 'crosses itself', places: [here] };
      }
      if (steps > stretch && gap < nearest.gap) nearest = { gap, places: [here, there] };
    }
  }
  if (nearest.places.length === 0) return;
  const gaps = `${Math.floor(nearest.gap)} units apart where they need ${leastGap}`;
  return { problem: `comes too near itself, with centre lines ${gaps},`, places: nearest.places };
}

export const apart = (a: Point, b: Point): number => length(a[0] - b[0], a[1] - b[1]);

type Leg = [from: Point, to: Point];

function doCross(one: Leg, other: Leg): boolean {
  const isLeft = ([from, to]: Leg, [x, z]: Point) =>
    (to[0] - from[0]) * (z - from[1]) > (to[1] - from[1]) * (x - from[0]);
  const divides = (leg: Leg, [from, to]: Leg) => isLeft(leg, from) !== isLeft(leg, to);
  return divides(one, other) && divides(other, one);
}
