import type { Colour, Shape } from '../../../stage/shape.ts';

/** Five rows of three pixels, for just the signs that a circuit has. */
const GLYPHS: Record<string, string> = {
  '0': '### #.# #.# #.# ###',
  '1': '.#. ##. .#. .#. ###',
  '5': '### #.. ### ..# ###',
  C: '### #.. #.. #.. ###',
  I: '### .#. .#. .#. ###',
  N: '### #.# #.# #.# #.#',
  O: '### #.# #.# #.# ###',
  P: '### #.# ### #.. #..',
};
const ROWS = 5;
const ADVANCE = 4;

/** Centred on the origin, for a reader who looks along +z. A pixel is one unit. */
export function letter(sign: Shape, text: string, colour: Colour): void {
  [...text].forEach((character, place) => {
    const start = (text.length * ADVANCE - 1) / 2 - place * ADVANCE;
    GLYPHS[character]?.split(' ').forEach((pixels, row) => {
      for (const run of pixels.matchAll(/#+/g)) {
        const [left, top] = [start - run.index, ROWS / 2 - row];
        const right = left - run[0].length;
        sign.face(
          [
            [left, top, 0],
            [left, top - 1, 0],
            [right, top - 1, 0],
            [right, top, 0],
          ],
          colour,
        );
      }
    });
  });
}
