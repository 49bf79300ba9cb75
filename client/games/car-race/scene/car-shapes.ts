// A car has +z forwards, and is about as big as the circle within which cars touch.
import { itemAt } from '../../../../engine/item-at.ts';
import { type Colour, ring, Shape, type Vec } from '../../../stage/shape.ts';
import { CYAN, SURFACE, WHITE } from '../../../stage/palette.ts';
import { SIDES } from './layout.ts';

export const WHEEL_RADIUS_UNITS = 0.3;
export const WHEELS = SIDES.flatMap((side) =>
  [0.72, -0.68].map((z) => ({ x: side * 0.69, y: WHEEL_RADIUS_UNITS, z })),
);

const HALF_WIDTH = 0.7;
const NOSE = 1.2;
const TAIL = -1.1;
const FLOOR = 0.17;
const GHOST_PAINT = '#b4fbff';
const GLASS = '#2a3566';

interface Model {
  /** The heights of the body at its nose, and from there back. */
  nose: number;
  deck: number;
  /** Front and back of the cabin, along z, at its foot and at its roof. */
  foot: [number, number];
  roof: [number, number];
  height: number;
  /** The height of a rear wing. */
  wing?: number;
  /** Where stripes run, across the car. */
  stripes: number[];
}

/** By seat: a racer, a rally hatch, a wedge, a van, a pickup, a coupé and a bubble car. */
const MODELS: Model[] = [
  {
    nose: 0.4,
    deck: 0.62,
    foot: [0.5, -0.8],
    roof: [0.1, -0.4],
    height: 0.98,
    wing: 0.9,
    stripes: [-0.13, 0.13],
  },
  {
    nose: 0.52,
    deck: 0.66,
    foot: [0.55, -1.05],
    roof: [0.2, -0.8],
    height: 1.08,
    wing: 1.16,
    stripes: [0],
  },
  {
    nose: 0.26,
    deck: 0.6,
    foot: [0.7, -0.95],
    roof: [0, -0.4],
    height: 0.86,
    wing: 0.8,
    stripes: [],
  },
  {
    nose: 0.62,
    deck: 0.7,
    foot: [0.95, -1.08],
    roof: [0.7, -1.02],
    height: 1.28,
    stripes: [-0.35, 0.35],
  },
  { nose: 0.62, deck: 0.7, foot: [0.6, -0.25], roof: [0.35, -0.2], height: 1.16, stripes: [] },
  {
    nose: 0.48,
    deck: 0.62,
    foot: [0.3, -1.05],
    roof: [0, -0.45],
    height: 0.98,
    stripes: [-0.13, 0.13],
  },
  { nose: 0.44, deck: 0.68, foot: [0.7, -0.9], roof: [0.25, -0.4], height: 1.2, stripes: [0] },
];

const level = (halfWidth: number, y: number, [front, back]: [number, number]): Vec[] => [
  [halfWidth, y, front],
  [halfWidth, y, back],
  [-halfWidth, y, back],
  [-halfWidth, y, front],
];

const bodySection = (z: number, halfWidth: number, top: number): Vec[] => [
  [halfWidth, FLOOR, z],
  [halfWidth, top - 0.08, z],
  [halfWidth - 0.12, top, z],
  [0.12 - halfWidth, top, z],
  [-halfWidth, top - 0.08, z],
  [-halfWidth, FLOOR, z],
];

export function bodyShape(seat: number, colour: Colour): Shape {
  const { nose, deck, foot, roof, height, wing, stripes } = itemAt(MODELS, seat);
  const shape = new Shape();
  const sections = [
    bodySection(NOSE, HALF_WIDTH - 0.14, nose),
    bodySection(0.6, HALF_WIDTH, deck),
    bodySection(TAIL, HALF_WIDTH, deck),
  ];
  shape.loft(sections, colour);
  shape.loft([level(0.56, deck - 0.04, foot), level(0.45, height - 0.05, roof)], GLASS);
  shape.loft([level(0.47, height - 0.05, roof), level(0.43, height, roof)], colour);
  shape.box([-0.6, 0.12, TAIL - 0.06], [0.6, 0.3, NOSE - 0.25], SURFACE);
  shape.box([-0.15, 0.33, TAIL - 0.02], [0.15, 0.45, TAIL], WHITE);
  for (const x of stripes) {
    shape.at({ x }).face(level(0.07, height + 0.01, roof), WHITE);
    shape.at({ x }).face(level(0.07, deck + 0.01, [0.6, TAIL]), WHITE);
  }
  for (const side of SIDES) {
    shape.box([side * 0.26, nose - 0.16, NOSE], [side * 0.5, nose - 0.06, NOSE + 0.02], '#fff4c9');
    shape.box([side * 0.26, 0.38, TAIL - 0.02], [side * 0.62, 0.5, TAIL], '#6e1230');
    if (!wing) continue;
    shape.box([side * 0.4, deck, TAIL + 0.04], [side * 0.45, wing, TAIL + 0.2], SURFACE);
    shape.box([side * 0.7, wing - 0.1, TAIL - 0.1], [side * 0.74, wing + 0.1, TAIL + 0.26], colour);
  }
  if (wing) shape.box([-0.7, wing, TAIL - 0.08], [0.7, wing + 0.04, TAIL + 0.24], WHITE);
  return shape;
}

/** On an axle along x. */
export function wheelShape(shape = new Shape()): Shape {
  const disc = (radius: number, x: number) =>
    ring(10, radius, x).map(([y, across, z]): Vec => [across, y, z]);
  return shape
    .loft([disc(WHEEL_RADIUS_UNITS, -0.15), disc(WHEEL_RADIUS_UNITS, 0.15)], '#1d1a2e')
    .loft([disc(0.18, -0.16), disc(0.18, 0.16)], '#8d86b8')
    .box([-0.17, -0.04, -0.19], [0.17, 0.04, 0.19], WHITE);
}

export function ghostShape(): Shape {
  const shape = bodyShape(0, GHOST_PAINT);
  for (const wheel of WHEELS) wheelShape(shape.at(wheel));
  return shape;
}

export function brakeLightsShape(): Shape {
  const shape = new Shape();
  for (const side of SIDES) {
    shape.box([side * 0.22, 0.35, TAIL - 0.05], [side * 0.68, 0.54, TAIL], '#ff6a4d');
    shape.box([side * 0.32, 0.41, TAIL - 0.06], [side * 0.58, 0.48, TAIL], '#fff0d0');
  }
  return shape;
}

/** A band on the ground between two outlines, fading from one colour to the other. */
function halo(shape: Shape, inner: Vec[], outer: Vec[], from: Colour, to: Colour): Shape {
  inner.forEach((corner, index) => {
    const next = (index + 1) % inner.length;
    shape.face(
      [corner, itemAt(inner, next), itemAt(outer, next), itemAt(outer, index)],
      [from, from, to, to],
    );
  });
  return shape;
}

export function shadowShape(): Shape {
  const [core, dark] = [level(0.75, 0, [1.1, -1.1]), '#0d0a2199'];
  return halo(new Shape().face(core, dark), core, level(1.1, 0, [1.5, -1.5]), dark, '#0d0a2100');
}

export function shieldShape(): Shape {
  return halo(new Shape(), ring(24, 1.3, 0), ring(24, 1.75, 0), `${CYAN}00`, `${CYAN}dd`);
}
