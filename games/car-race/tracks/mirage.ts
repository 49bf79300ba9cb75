import { roundCorners } from '../centre-line.ts';
import type { TrackData } from '../track.ts';

/** Fast and wide: every corner can be taken flat out, on the right line. */
export const MIRAGE: TrackData = {
  id: 'mirage',
  name: 'Mirage',
  look: 'desert',
  width: 24,
  centre: roundCorners(
    [400, 780],
    [
      // Two sweepers
      [940, 780, 130],
      [930, 300, 120],
      // The dip
      [640, 300, 150],
      [480, 500, 90],
      [300, 390, 120],
      // The tightest, onto the long straight
      [50, 450, 110],
      [110, 780, 46],
    ],
  ),
};
