// What stands by the road to guide the driver. Each piece has +z along the road and +x to its left.
import { type Colour, ring, type Shape, type Vec } from '../../../stage/shape.ts';
import { CYAN, GOLD, PINK, RAISED, SURFACE, WHITE } from '../../../stage/palette.ts';
import { RED } from '../colours.ts';
import { START_LIGHTS } from '../frame.ts';
import type { Side, Slice } from './layout.ts';
import { letter } from './lettering.ts';

const STEEL = '#8d86b8';
const BARRIER_HEIGHT_UNITS = 0.85;
const BARRIER_DEPTH_UNITS = 0.5;

function barrierColour({ index, isSlow, turn }: Slice, side: Side, stripe: Colour): Colour {
  if (isSlow && turn !== side) return index % 2 ? GOLD : SURFACE;
  return index % 4 < 2 ? WHITE : stripe;
}

export function barrier(
  shape: Shape,
  slice: Slice,
  side: Side,
  distance: number,
  stripe: Colour,
): void {
  const [near, far] = [side * distance, side * (distance + BARRIER_DEPTH_UNITS)];
  const section = (end: 0 | 1): Vec[] => [
    slice.point(end, near),
    slice.point(end, near, BARRIER_HEIGHT_UNITS),
    slice.point(end, far, BARRIER_HEIGHT_UNITS),
    slice.point(end, far),
  ];
  shape.loft([section(0), section(1)], barrierColour(slice, side, stripe));
}

/** A post, a board on it, and the origin for what is painted on the board. */
function signboard(place: Shape, halfWidth: number, halfHeight: number, colour: Colour): Shape {
  const foot = 1.3;
  place.box([-0.12, 0, 0], [0.12, foot, 0.2], STEEL);
  place.box([-halfWidth, foot, 0], [halfWidth, foot + 2 * halfHeight, 0.2], colour);
  return place.at({ y: foot + halfHeight, z: -0.12 });
}

function chevron(sign: Shape, turn: Side, colour: Colour): void {
  for (const up of [1, -1]) {
    const arm: Vec[] = [
      [-0.75 * turn, up, 0],
      [-0.05 * turn, up, 0],
      [0.75 * turn, 0, 0],
      [0.05 * turn, 0, 0],
    ];
    sign.face(up === turn ? arm : arm.toReversed(), colour);
  }
}

export function chevronBoard(place: Shape, turn: Side): void {
  chevron(signboard(place, 1.3, 1.3, GOLD), turn, SURFACE);
}

export function brakingBoard(place: Shape, metres: number, turn: Side): void {
  const sign = signboard(place, 2.1, 1.9, WHITE);
  letter(sign.at({ y: 0.75, scale: 0.33 }), String(metres), SURFACE);
  for (const x of [-1, 0, 1]) chevron(sign.at({ x, y: -1, scale: 0.6 }), turn, RED);
}

/** Its arm reaches towards the road from that `side`. */
export function lampPost(place: Shape, side: Side): void {
  place.loft([ring(4, 0.2, 0), ring(4, 0.12, 8)], STEEL);
  place.box([0, 7.9, -0.2], [-2.6 * side, 8.1, 0.2], WHITE);
  place.box([-0.15 * side, 4.4, 0], [-1.25 * side, 7.2, 0.05], side > 0 ? PINK : GOLD);
}

/** A frame over the road, and the origin for what is painted on its beam. */
function span(place: Shape, reach: number, colour: Colour): Shape {
  for (const x of [reach, -reach - 1]) place.box([x, 0, 0], [x + 1, 7, 1], STEEL);
  place.box([-reach - 1, 7, -0.1], [reach + 1, 10, 1.1], colour);
  return place.at({ y: 8.5, z: -0.25 });
}

export function startGantry(place: Shape, reach: number): void {
  const beam = span(place, reach, SURFACE);
  letter(beam.at({ scale: 0.42 }), 'COINOP', GOLD);
  for (let column = 0; column < reach - 6; column++) {
    for (let row = column % 2; row < 3; row += 2) {
      for (const x of [reach - column, column - reach - 1]) {
        beam.box([x, row - 1.5, 0], [x + 1, row - 0.5, 0.1], WHITE);
      }
    }
  }
  beam.box([-2.6, -2.5, 0.2], [2.6, -1.5, 0.8], SURFACE);
}

/** The lamps under that gantry: so many red ones from the left, or else all green. */
export function startLamps(place: Shape, red: number | undefined): void {
  for (let lamp = 0; lamp < START_LIGHTS; lamp++) {
    const x = (START_LIGHTS - 1) / 2 - lamp;
    const colour = red === undefined ? '#6bf09a' : lamp < red ? RED : RAISED;
    place.box([x - 0.3, 6.2, -0.25], [x + 0.3, 6.8, -0.05], colour);
  }
}

export function banner(place: Shape, reach: number, index: number): void {
  letter(span(place, reach, index % 2 ? PINK : CYAN).at({ scale: 0.42 }), 'COINOP', SURFACE);
}
