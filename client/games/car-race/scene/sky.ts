import { itemAt } from '../../../../engine/item-at.ts';
import { TURN, wrapAngle } from '../../../../engine/maths.ts';
import { random } from '../../../../engine/random.ts';
import { type Colour, ring, Shape, type Vec } from '../../../stage/shape.ts';
import { HORIZON, SUN_HEADING } from './daylight.ts';

const RADIUS_UNITS = 1000;
const DOME_SIDES = 16;
const RIDGE_STEPS = 120;
const CLOUDS = 16;

/** From the horizon up: an angle above it, and the colour there. */
const GRADIENT: [elevation: number, colour: Colour][] = [
  [-0.2, HORIZON],
  [0.02, HORIZON],
  [0.11, '#ffab9e'],
  [0.24, '#d98bc4'],
  [0.45, '#7a6fd6'],
  [0.8, '#40429f'],
  [TURN / 4, '#2b2463'],
];

const onDome = (heading: number, elevation: number): Vec => [
  RADIUS_UNITS * Math.cos(elevation) * Math.sin(heading),
  RADIUS_UNITS * Math.sin(elevation),
  RADIUS_UNITS * Math.cos(elevation) * Math.cos(heading),
];

type Edge = (heading: number) => number;

/** All the way round, between two elevations that may vary with the heading. */
function band(
  shape: Shape,
  steps: number,
  [low, high]: [Edge, Edge],
  [below, above]: [Colour, Colour],
) {
  for (let step = 0; step < steps; step++) {
    const [from, to] = [(TURN * step) / steps, (TURN * (step + 1)) / steps];
    shape.face(
      [
        onDome(from, low(from)),
        onDome(to, low(to)),
        onDome(to, high(to)),
        onDome(from, high(from)),
      ],
      [below, below, above, above],
    );
  }
}

function oval(heading: number, elevation: number, width: number, height: number): Vec[] {
  return ring(24, 1, 0).map(([x, , z]) => onDome(heading + x * width, elevation + z * height));
}

const peak = (heading: number, at: number, width: number) =>
  Math.exp(-Math.abs(wrapAngle(heading - at) / width));

/** What lies too far off to move as the camera does. `twinPeaks` is the heading of the mountain. */
export function skyShape(twinPeaks: number): Shape {
  const shape = new Shape();
  GRADIENT.slice(1).forEach(([high, above], index) => {
    const [low, below] = itemAt(GRADIENT, index);
    band(shape, DOME_SIDES, [() => low, () => high], [below, above]);
  });
  shape.face(oval(SUN_HEADING, 0.13, 0.095, 0.095), '#ffc9a3');
  shape.face(oval(SUN_HEADING, 0.13, 0.07, 0.07), '#fff4c9');

  const dice = { seed: 7 };
  for (let cloud = 0; cloud < CLOUDS; cloud++) {
    const heading = (TURN * (cloud + random(dice))) / CLOUDS;
    const elevation = 0.14 + 0.24 * random(dice);
    const width = 0.06 + 0.09 * random(dice);
    const colour = elevation < 0.25 ? '#ffd0c0' : '#eeaccb';
    shape.face(oval(heading, elevation, width, 0.008), colour);
    shape.face(oval(heading + width / 3, elevation + 0.01, width / 2, 0.01), colour);
  }

  const mountains: Edge = (heading) =>
    0.05 +
    0.018 * Math.sin(5 * heading) +
    0.01 * Math.sin(13 * heading + 1) +
    0.14 * Math.max(peak(heading, twinPeaks, 0.25), peak(heading, twinPeaks - 0.21, 0.22));
  const hills: Edge = (heading) =>
    0.024 + 0.011 * Math.sin(7 * heading + 2) + 0.006 * Math.sin(17 * heading);
  band(shape, RIDGE_STEPS, [() => -0.02, mountains], ['#f0b6b4', '#9a7cc4']);
  band(shape, RIDGE_STEPS, [() => -0.03, hills], [HORIZON, '#a08fb4']);
  return shape;
}
