// What a circuit's furniture needs to know about it, worked out from the centre line alone.
import {
  MILLIMETRES_PER_UNIT,
  SPEED_STEPS_PER_UNIT,
  STEER_RADIANS,
  THROTTLE_SPEED_LIMIT,
} from '../../../../games/car-race/constants.ts';
import type { Track } from '../../../../games/car-race/track.ts';
import { itemAt } from '../../../../engine/item-at.ts';
import { wrapAngle } from '../../../../engine/maths.ts';
import type { Vec } from '../../../stage/shape.ts';

/** 1 is left and -1 right, as for offsets from the centre line. */
export type Side = 1 | -1;
export const SIDES: readonly Side[] = [1, -1];

/** One leg of the centre line. */
export interface Slice {
  index: number;
  along: number;
  /** The way that the road turns here, if it does. */
  turn: Side | undefined;
  /** The centre line cannot be followed at top speed. */
  isSlow: boolean;
  /** A point across the start (0) or the end (1) of the slice. */
  point(end: 0 | 1, offset: number, height?: number): Vec;
}

export interface BrakingBoard {
  along: number;
  metres: number;
  /** Of the corner that it announces. */
  turn: Side;
}

const FLAT_OUT_RADIUS_UNITS = THROTTLE_SPEED_LIMIT / SPEED_STEPS_PER_UNIT / STEER_RADIANS;
const STRAIGHT_RADIUS_UNITS = 300;
/** Wide enough to see two arcs with a short straight between them as one corner. */
const BEND_SAMPLE_UNITS = 20;
const BOARD_METRES = [50, 100, 150];

export function sliceTrack(track: Track): Slice[] {
  const count = track.centre.length;
  const size = track.length / count;
  // Mitred joints keep each edge parallel to its leg, at the distance that the rules measure.
  const joints = track.centre.map(([x, z], index) => {
    const { heading } = track.poseAt((index - 0.5) * size);
    const halfTurn = wrapAngle(track.poseAt((index + 0.5) * size).heading - heading) / 2;
    const stretch = 1 / Math.cos(halfTurn);
    const across = heading + halfTurn;
    return { x, z, leftX: Math.cos(across) * stretch, leftZ: -Math.sin(across) * stretch };
  });
  return joints.map((_, index) => {
    const middle = (index + 0.5) * size;
    const bend = wrapAngle(
      track.poseAt(middle + BEND_SAMPLE_UNITS / 2).heading -
        track.poseAt(middle - BEND_SAMPLE_UNITS / 2).heading,
    );
    const radius = BEND_SAMPLE_UNITS / Math.abs(bend);
    return {
      index,
      along: index * size,
      turn: radius > STRAIGHT_RADIUS_UNITS ? undefined : bend > 0 ? 1 : -1,
      isSlow: radius < FLAT_OUT_RADIUS_UNITS,
      point(end, offset, height = 0) {
        const { x, z, leftX, leftZ } = itemAt(joints, (index + end) % count);
        return [x + leftX * offset, height, z + leftZ * offset];
      },
    };
  });
}

/** Counts down to each slow corner, as far back as the one before it leaves room. */
export function brakingBoards(track: Track, slices: Slice[]): BrakingBoard[] {
  const slow = slices.filter((slice) => slice.isSlow);
  return slow.flatMap(({ along, turn = 1 }, index) => {
    const lastSlow = slow[index - 1]?.along ?? itemAt(slow, slow.length - 1).along - track.length;
    return BOARD_METRES.map((metres) => ({
      along: along - (metres * 1000) / MILLIMETRES_PER_UNIT,
      metres,
      turn,
    })).filter((board) => board.along > lastSlow);
  });
}
