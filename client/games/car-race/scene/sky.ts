import { itemAt } from '../../../../engine/item-at.ts';
import { modulo, TURN } from '../../../../engine/maths.ts';
import { random } from '../../../../engine/random.ts';
import { WHITE } from '../../../stage/palette.ts';
import { type Colour, ring, Shape, type Vec } from '../../../stage/shape.ts';
import type { Look } from './looks.ts';

const RADIUS_UNITS = 1000;
const DOME_SIDES = 16;
const RIDGE_STEPS = 360;
const CLOUDS = 16;
const STARS = 140;
/** Where the steps of a look's sky end, as angles above the horizon. */
const ELEVATIONS = [-0.2, 0.02, 0.11, 0.24, 0.45, 0.8, TURN / 4];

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
  [below, above]: readonly [Colour, Colour],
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

function oval(
  heading: number,
  elevation: number,
  width: number,
  height: number,
  corners = 24,
): Vec[] {
  return ring(corners, 1, 0).map(([x, , z]) => onDome(heading + x * width, elevation + z * height));
}

function scatter(shape: Shape, { clouds, hasStars }: Look): void {
  const dice = { seed: 7 };
  for (let cloud = 0; clouds && cloud < CLOUDS; cloud++) {
    const heading = (TURN * (cloud + random(dice))) / CLOUDS;
    const elevation = 0.14 + 0.24 * random(dice);
    const width = 0.06 + 0.09 * random(dice);
    const colour = clouds[elevation < 0.25 ? 0 : 1];
    shape.face(oval(heading, elevation, width, 0.008), colour);
    shape.face(oval(heading + width / 3, elevation + 0.01, width / 2, 0.01), colour);
  }
  for (let star = 0; hasStars && star < STARS; star++) {
    const size = 0.001 + 0.0015 * random(dice);
    shape.face(oval(TURN * random(dice), 0.12 + 0.6 * random(dice), size, size, 4), WHITE);
  }
}

/** What lies too far off to move as the camera does. `ahead` is the heading at the start line. */
export function skyShape(look: Look, ahead: number): Shape {
  const shape = new Shape();
  const colours = [look.horizon, look.horizon, ...look.sky];
  ELEVATIONS.slice(1).forEach((high, index) => {
    const low = itemAt(ELEVATIONS, index);
    band(
      shape,
      DOME_SIDES,
      [() => low, () => high],
      [itemAt(colours, index), itemAt(colours, index + 1)],
    );
  });
  const { heading, elevation, haloAndDisc } = look.sun;
  shape.face(oval(heading, elevation, 0.095, 0.095), haloAndDisc[0]);
  shape.face(oval(heading, elevation, 0.07, 0.07), haloAndDisc[1]);
  scatter(shape, look);
  for (const { height, footAndTop } of look.ridges) {
    const top: Edge = (towards) => height(modulo(towards - ahead, TURN));
    band(shape, RIDGE_STEPS, [() => -0.03, top], footAndTop);
  }
  return shape;
}
