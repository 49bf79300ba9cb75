import type { Pose, Track } from '../../../../games/car-race/track.ts';
import { type Colour, ring, type Shape } from '../../../stage/shape.ts';
import { GOLD, SURFACE, WHITE } from '../../../stage/palette.ts';
import { RED } from '../colours.ts';
import { SIDES, type Slice } from './layout.ts';
import type { Look } from './looks.ts';

const SURF = '#a9eeea';
const SHORE_UNITS = 30;
const SLICES_PER_SHORE = 5;
const LANE_PAINT = '#c9c2dc';
const FIELD_REACH_UNITS = 2500;
const VERGE_UNITS = 6;
const KERB_UNITS = 1.5;
const EDGE_LINE_UNITS = 0.45;
/** Half a car's width, so that a car touches the barrier just as its centre leaves the road. */
export const BARRIER_GAP_UNITS = 0.8;

/** `from` and `to` are offsets from the centre line. */
function strip(ground: Shape, slice: Slice, from: number, to: number, colour: Colour) {
  ground.face(
    [slice.point(0, from), slice.point(0, to), slice.point(1, to), slice.point(1, from)],
    colour,
  );
}

export function layLand(ground: Shape, track: Track, slices: Slice[], look: Look): void {
  const reach = FIELD_REACH_UNITS;
  ground.at(track.poseAt(0)).face(
    [
      [-reach, 0, -reach],
      [-reach, 0, reach],
      [reach, 0, reach],
      [reach, 0, -reach],
    ],
    look.sea ?? look.ground,
  );
  const edge = track.width / 2;
  const shores = look.sea ? slices.filter(({ index }) => index % SLICES_PER_SHORE === 0) : [];
  for (const [colour, beyond] of [
    [SURF, 4],
    [look.ground, 0],
  ] as const) {
    for (const { along } of shores) {
      ground.at(track.poseAt(along)).face(ring(10, edge + SHORE_UNITS + beyond, 0), colour);
    }
  }
  for (const slice of slices.filter(({ index }) => index % 4 < 2)) {
    for (const side of SIDES) {
      strip(ground, slice, side * edge, side * (edge + VERGE_UNITS), look.verge);
    }
  }
}

/** Kerbs and edge lines are the last of the road: their outer edge is the edge of the rules. */
export function layRoad(ground: Shape, track: Track, slices: Slice[], look: Look): void {
  const edge = track.width / 2;
  for (const slice of slices) {
    const { index, turn } = slice;
    strip(ground, slice, -edge, edge, look.asphalt[index % 4 < 2 ? 0 : 1]);
    for (const side of SIDES) {
      const width = turn ? KERB_UNITS : EDGE_LINE_UNITS;
      const colour = turn && index % 2 ? RED : WHITE;
      strip(ground, slice, side * (edge - width), side * edge, colour);
      strip(ground, slice, side * edge, side * (edge + BARRIER_GAP_UNITS), SURFACE);
      const lane = (side * edge) / 3;
      if (index % 3 === 0) strip(ground, slice, lane - 0.1, lane + 0.1, LANE_PAINT);
    }
  }
  layStartLine(ground.at(track.poseAt(0)), track.width);
}

/** A bracket on the road in front of each of these places. */
export function layGrid(ground: Shape, places: readonly Pose[]): void {
  for (const place of places) {
    const slot = ground.at(place);
    patch(slot, -1.3, 1.5, 2.6, 0.25, WHITE);
    for (const x of [-1.3, 1.05]) patch(slot, x, 0, 0.25, 1.5, WHITE);
  }
}

function patch(place: Shape, x: number, z: number, across: number, deep: number, colour: Colour) {
  place.face(
    [
      [x, 0, z],
      [x + across, 0, z],
      [x + across, 0, z + deep],
      [x, 0, z + deep],
    ],
    colour,
  );
}

function layStartLine(line: Shape, width: number): void {
  const columns = Math.round(width);
  const size = width / columns;
  for (let column = 0; column < columns; column++) {
    for (let row = 0; row < 3; row++) {
      patch(
        line,
        column * size - width / 2,
        row * size,
        size,
        size,
        (column + row) % 2 ? WHITE : SURFACE,
      );
    }
  }
  patch(line, -width / 2, -0.25, width, 0.25, GOLD);
}
