import { roundCorners } from '../centre-line.ts';
import type { TrackData } from '../track.ts';

/** Short: six street corners round two blocks. */
export const NEON: TrackData = {
  id: 'neon',
  name: 'Neon Loop',
  look: 'city',
  width: 20,
  centre: roundCorners(
    [490, 630],
    [
      [690, 630, 28],
      [690, 480, 28],
      [575, 480, 26],
      [575, 385, 28],
      [350, 385, 36],
      [350, 630, 44],
    ],
  ),
};
