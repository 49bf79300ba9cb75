import { atan2, clamp, itemAt, length, modulo } from '../../engine/index.ts';
import { fingerprintOf } from './replay/fingerprint.ts';
import { type Point, resample } from './centre-line.ts';

/** The times of day and landscapes that the page can draw a circuit in. */
export const LOOKS = ['dusk', 'desert', 'snow', 'city', 'coast'] as const;
export type LookName = (typeof LOOKS)[number];

/** A circuit as data. `centre` is a closed line in driving order, from the start line. */
export interface TrackData {
  readonly id: string;
  readonly name: string;
  /** By default, the first. */
  readonly look?: LookName;
  readonly width: number;
  readonly centre: readonly Point[];
}

export interface Pose {
  x: number;
  z: number;
  heading: number;
}

/** The point of the centre line nearest to some position, with the road direction there. */
export interface RoadPoint extends Pose {
  /** From the start line, in [0, lap length). */
  along: number;
  /** How far the position lies to the left of the centre line; negative on the right. */
  offset: number;
}

interface Segment extends Pose {
  forwardX: number;
  forwardZ: number;
  along: number;
  size: number;
}

export const SEGMENT_UNITS = 4;
export const WORLD_UNITS = 1024;
const CELL_UNITS = 4;
const CELLS_PER_SIDE = WORLD_UNITS / CELL_UNITS;
const CELL_DIAGONAL_UNITS = CELL_UNITS * Math.SQRT2;
/** One for each car, and a spare. */
const PLACES_REMEMBERED = 8;

/**
 * A circuit ready to drive on. The line is cut into equal segments and each cell of a grid knows
 * the few that can be nearest, so a look-up costs the same however many points the data has.
 */
export class Track implements TrackData {
  readonly id: string;
  readonly name: string;
  readonly look?: LookName;
  readonly width: number;
  readonly centre: readonly Point[];
  /** Of one lap, in units. */
  readonly length: number;
  /** A checksum of its shape, by which a replay knows that the circuit is the same. */
  readonly fingerprint: number;
  private readonly segments: Segment[];
  private readonly cells = new Map<number, Segment[]>();
  /** The last look-ups, in a ring. A car steers on each tick from where the tick before left it. */
  private readonly recent = Array.from({ length: PLACES_REMEMBERED }, () => {
    return { x: NaN, z: NaN, road: undefined as RoadPoint | undefined };
  });
  private oldestPlace = 0;

  constructor(data: TrackData) {
    this.id = data.id;
    this.name = data.name;
    this.look = data.look;
    this.width = data.width;
    this.centre = resample(data.centre, SEGMENT_UNITS);
    let along = 0;
    this.segments = this.centre.map(([x, z], index) => {
      const [toX, toZ] = itemAt(this.centre, (index + 1) % this.centre.length);
      const size = length(toX - x, toZ - z);
      const [forwardX, forwardZ] = [(toX - x) / size, (toZ - z) / size];
      const segment = { x, z, heading: atan2(forwardX, forwardZ), forwardX, forwardZ, along, size };
      along += size;
      return segment;
    });
    this.length = along;
    this.fingerprint = fingerprintOf([this.width, ...this.centre.flat()]);
  }

  locate(x: number, z: number): Readonly<RoadPoint> {
    for (const place of this.recent) {
      if (place.x === x && place.z === z && place.road) return place.road;
    }
    const oldest = itemAt(this.recent, this.oldestPlace);
    this.oldestPlace = (this.oldestPlace + 1) % PLACES_REMEMBERED;
    oldest.x = x;
    oldest.z = z;
    return (oldest.road = this.nearestPoint(x, z));
  }

  isOnRoad(point: RoadPoint): boolean {
    return Math.abs(point.offset) <= this.width / 2;
  }

  /** The place `along` units round the lap and `offset` units left of the centre line. */
  poseAt(along: number, offset = 0): Pose {
    const inLap = modulo(along, this.length);
    const index = Math.floor((inLap / this.length) * this.segments.length);
    const segment = itemAt(this.segments, Math.min(index, this.segments.length - 1));
    const reach = inLap - segment.along;
    return {
      x: segment.x + segment.forwardX * reach + segment.forwardZ * offset,
      z: segment.z + segment.forwardZ * reach - segment.forwardX * offset,
      heading: segment.heading,
    };
  }

  private nearestPoint(x: number, z: number): RoadPoint {
    const candidates = this.segmentsNear(x, z);
    let nearest = itemAt(candidates, 0);
    let nearestSquare = Infinity;
    for (const segment of candidates) {
      const square = squareDistance(segment, x, z);
      if (square < nearestSquare) {
        nearest = segment;
        nearestSquare = square;
      }
    }
    const reach = project(nearest, x, z);
    const isLeft = (x - nearest.x) * nearest.forwardZ >= (z - nearest.z) * nearest.forwardX;
    return {
      x: nearest.x + nearest.forwardX * reach,
      z: nearest.z + nearest.forwardZ * reach,
      heading: nearest.heading,
      along: (nearest.along + reach) % this.length,
      offset: isLeft ? Math.sqrt(nearestSquare) : -Math.sqrt(nearestSquare),
    };
  }

  /** A cell is worked out when first visited: cars see only a few percent of the grid. */
  private segmentsNear(x: number, z: number): Segment[] {
    const column = clamp(Math.floor(x / CELL_UNITS), 0, CELLS_PER_SIDE - 1);
    const row = clamp(Math.floor(z / CELL_UNITS), 0, CELLS_PER_SIDE - 1);
    const key = row * CELLS_PER_SIDE + column;
    let cell = this.cells.get(key);
    if (!cell) {
      const [middleX, middleZ] = [(column + 0.5) * CELL_UNITS, (row + 0.5) * CELL_UNITS];
      const gaps = this.segments.map((each) => Math.sqrt(squareDistance(each, middleX, middleZ)));
      const limit = Math.min(...gaps) + CELL_DIAGONAL_UNITS;
      cell = this.segments.filter((_, index) => itemAt(gaps, index) <= limit);
      this.cells.set(key, cell);
    }
    return cell;
  }
}

function project(segment: Segment, x: number, z: number): number {
  const reach = (x - segment.x) * segment.forwardX + (z - segment.z) * segment.forwardZ;
  return clamp(reach, 0, segment.size);
}

function squareDistance(segment: Segment, x: number, z: number): number {
  const reach = project(segment, x, z);
  const dx = x - segment.x - segment.forwardX * reach;
  const dz = z - segment.z - segment.forwardZ * reach;
  return dx * dx + dz * dz;
}
