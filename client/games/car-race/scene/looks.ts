// Each look is a time of day, a palette and a landscape.
import { wrapAngle } from '../../../../engine/maths.ts';
import type { LookName } from '../../../../games/car-race/track.ts';
import { CYAN, PINK } from '../../../stage/palette.ts';
import type { Colour } from '../../../stage/shape.ts';
import { cactusOrRock, palm, type Prop, snowyFir, tower, tree } from './props.ts';

type Pair = readonly [Colour, Colour];

/** A skyline. `height` is its elevation, by the angle from the start line's direction. */
export interface Ridge {
  height: (angle: number) => number;
  footAndTop: Pair;
}

export interface Look {
  horizon: Colour;
  /** Five steps of the sky, from just over the horizon up. */
  sky: readonly Colour[];
  /** At this distance, half of a colour is lost to the horizon's. */
  hazeUnits: number;
  /** Or the moon. `heading` and `elevation` are in radians. */
  sun: { heading: number; elevation: number; haloAndDisc: Pair; light: Colour; shade: Colour };
  /** Low ones and high ones. A sky without them has stars or is bare. */
  clouds?: Pair;
  hasStars?: boolean;
  /** The farthest first. */
  ridges: Ridge[];
  ground: Colour;
  /** The ground is then an island in this. */
  sea?: Colour;
  verge: Colour;
  shadow: Colour;
  asphalt: Pair;
  barrier: Colour;
  prop: Prop;
}

const { abs, exp, floor, max, min, sin } = Math;

const peak = (angle: number, at: number, width: number) => exp(-abs(wrapAngle(angle - at) / width));
const hills = (angle: number) => 0.024 + 0.011 * sin(7 * angle + 2) + 0.006 * sin(17 * angle);
/** Level for a stretch, and then at another height. */
const blocks = (angle: number, perRadian: number) => abs(sin(floor(angle * perRadian) * 12.9));

export const LOOKS: Record<LookName, Look> = {
  dusk: {
    horizon: '#ffd3ae',
    sky: ['#ffab9e', '#d98bc4', '#7a6fd6', '#40429f', '#2b2463'],
    hazeUnits: 520,
    sun: {
      heading: -0.95,
      elevation: 0.13,
      haloAndDisc: ['#ffc9a3', '#fff4c9'],
      light: '#4a3410',
      shade: '#d2cadc',
    },
    clouds: ['#ffd0c0', '#eeaccb'],
    ridges: [
      {
        height: (angle) =>
          0.05 +
          0.018 * sin(5 * angle) +
          0.01 * sin(13 * angle + 1) +
          0.14 * max(peak(angle, -0.2, 0.25), peak(angle, -0.41, 0.22)),
        footAndTop: ['#f0b6b4', '#9a7cc4'],
      },
      { height: hills, footAndTop: ['#ffd3ae', '#a08fb4'] },
    ],
    ground: '#69b35c',
    verge: '#7cc465',
    shadow: '#529a58',
    asphalt: ['#4b4864', '#504d6a'],
    barrier: '#4f6df0',
    prop: tree,
  },
  desert: {
    horizon: '#ffeccb',
    sky: ['#cfeaf2', '#8fd0f2', '#55a9ee', '#3483dd', '#2767c4'],
    hazeUnits: 700,
    sun: {
      heading: 1.9,
      elevation: 0.42,
      haloAndDisc: ['#bfe2f7', '#ffffff'],
      light: '#4a4028',
      shade: '#dcd2c8',
    },
    ridges: [
      {
        height: (angle) =>
          0.02 + min(0.085, max(0, 0.3 * sin(5 * angle + 1) + 0.12 * sin(11 * angle) - 0.08)),
        footAndTop: ['#f7cfa6', '#cf7048'],
      },
      { height: (angle) => 0.7 * hills(angle), footAndTop: ['#ffeccb', '#eab676'] },
    ],
    ground: '#e9b86c',
    verge: '#f3cb88',
    shadow: '#cc9752',
    asphalt: ['#62565c', '#685c62'],
    barrier: '#e8622c',
    prop: cactusOrRock,
  },
  snow: {
    horizon: '#e6e6f8',
    sky: ['#fbdce4', '#cfd4f4', '#9db4e8', '#7691d6', '#5670b8'],
    hazeUnits: 300,
    sun: {
      heading: 2.3,
      elevation: 0.2,
      haloAndDisc: ['#fdeae4', '#fffdf2'],
      light: '#382a20',
      shade: '#ccd2ea',
    },
    clouds: ['#fff1f1', '#e2e6fa'],
    ridges: [
      {
        height: (angle) => 0.26 - 0.11 * abs(sin(4 * angle + 1)) - 0.05 * abs(sin(9.5 * angle)),
        footAndTop: ['#9aa8d8', '#ffffff'],
      },
      { height: (angle) => 0.1 - 0.06 * abs(sin(6 * angle)), footAndTop: ['#e6e6f8', '#8393c6'] },
    ],
    ground: '#eef2fc',
    verge: '#dbe4f7',
    shadow: '#c7d2ee',
    asphalt: ['#495570', '#4e5a76'],
    barrier: '#d8344f',
    prop: snowyFir,
  },
  city: {
    horizon: '#5a2a78',
    sky: ['#38206a', '#221856', '#151040', '#0d0a2c', '#08061a'],
    hazeUnits: 330,
    sun: {
      heading: 1.2,
      elevation: 0.33,
      haloAndDisc: ['#2a2266', '#f2eeff'],
      light: '#20203c',
      shade: '#d4cef0',
    },
    hasStars: true,
    ridges: [
      { height: (angle) => 0.05 + 0.13 * blocks(angle, 9), footAndTop: ['#7a3290', '#2a1c5c'] },
      {
        height: (angle) => 0.02 + 0.07 * blocks(angle + 1, 13),
        footAndTop: ['#5a2a78', '#1c1446'],
      },
    ],
    ground: '#1d1942',
    verge: '#2c265e',
    shadow: '#151233',
    asphalt: ['#343152', '#393658'],
    barrier: PINK,
    prop: tower,
  },
  coast: {
    horizon: '#e2fbf6',
    sky: ['#b4f0f2', '#7fdcf5', '#4fbdf0', '#3399e2', '#2779cc'],
    hazeUnits: 900,
    sun: {
      heading: 0.9,
      elevation: 0.26,
      haloAndDisc: ['#c9f3f2', '#fffbe0'],
      light: '#443c20',
      shade: '#d2dade',
    },
    clouds: ['#ffffff', '#e9f9ff'],
    ridges: [
      {
        height: (angle) =>
          0.15 * peak(angle, 0.45, 0.16) +
          0.07 * peak(angle, -1.6, 0.2) +
          0.09 * peak(angle, 2.9, 0.14) -
          0.004,
        footAndTop: ['#b9eee6', '#3f9c92'],
      },
    ],
    ground: '#f7e6b0',
    sea: '#1cb4d2',
    verge: '#93d670',
    shadow: '#dcc88e',
    asphalt: ['#565a6c', '#5b5f72'],
    barrier: CYAN,
    prop: palm,
  },
};
