import { roundCorners } from '../centre-line.ts';
import type { TrackData } from '../track.ts';

/** After Tsukuba Circuit. Clockwise seen from above, where x runs right and z runs down. */
export const TSUKUBA: TrackData = {
  id: 'tsukuba',
  name: 'Tsukuba',
  width: 20,
  centre: roundCorners(
    [574, 733],
    [
      // First corner
      [201, 733, 36],
      [201, 649, 34],
      // Esses
      [348, 662, 147],
      [450, 622, 124],
      // First hairpin
      [648, 642, 22],
      [651, 588, 22],
      // A sharp right, then two long lefts
      [438, 547, 48],
      [405, 427, 124],
      [257, 362, 249],
      // Second hairpin
      [65, 348, 22],
      [72, 291, 26],
      // Back straight into the last corner
      [959, 393, 158],
      [943, 733, 158],
    ],
  ),
};
