import { roundCorners } from '../centre-line.ts';
import type { TrackData } from '../track.ts';

/** Twisty and narrow: a mountain road with hardly a straight. */
export const FROSTPEAK: TrackData = {
  id: 'frostpeak',
  name: 'Frostpeak',
  look: 'snow',
  width: 18,
  centre: roundCorners(
    [350, 770],
    [
      // Switchbacks
      [640, 770, 32],
      [640, 695, 32],
      [430, 680, 24],
      [430, 620, 24],
      [700, 600, 44],
      // The summit
      [750, 470, 50],
      [640, 390, 30],
      [560, 500, 26],
      [470, 430, 32],
      [550, 300, 26],
      [470, 240, 30],
      [380, 370, 34],
      [300, 280, 28],
      // The descent
      [190, 340, 36],
      [300, 480, 40],
      [170, 560, 30],
      [260, 660, 26],
      [150, 700, 24],
      [160, 770, 28],
    ],
  ),
};
