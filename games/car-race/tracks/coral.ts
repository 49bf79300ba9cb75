import { roundCorners } from '../centre-line.ts';
import type { TrackData } from '../track.ts';

/** Long: round the whole island, with a bit of everything. */
export const CORAL: TrackData = {
  id: 'coral',
  name: 'Coral Coast',
  look: 'coast',
  width: 22,
  centre: roundCorners(
    [380, 960],
    [
      // Along the beach
      [960, 960, 70],
      [960, 660, 90],
      [790, 560, 42],
      [960, 380, 80],
      [930, 60, 56],
      // The lagoon
      [640, 70, 100],
      [560, 260, 70],
      [700, 420, 80],
      [610, 740, 36],
      [430, 700, 56],
      [440, 420, 140],
      // The cape, and home
      [370, 70, 60],
      [60, 80, 70],
      [90, 400, 140],
      [270, 560, 40],
      [60, 740, 70],
      [80, 960, 80],
    ],
  ),
};
