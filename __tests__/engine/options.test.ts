import { boardVariantOf, oneOf, optionsOfBoardVariant } from '../../engine/options.ts';

const declared = (cave) => ({
  laps: { ...oneOf(3, 1), sharesBoards: true },
  map: { ...oneOf('field', 'cave'), contents: { cave } },
  rain: oneOf('dry', 'wet'),
});

test('boards are split by options and by their contents, but not by an option that shares them', () => {
  const variantOn = (map, laps, cave = '###') =>
    boardVariantOf(declared(cave), { laps, map, rain: 'wet' });
  expect([variantOn('field', 3), variantOn('field', 1)]).toEqual(['field/wet', 'field/wet']);
  expect(variantOn('cave', 3)).toMatch(/^cave@[\da-f]{8}\/wet$/);
  expect(variantOn('cave', 3, '#.#')).not.toBe(variantOn('cave', 3));
  expect(optionsOfBoardVariant(declared('#.#'), variantOn('cave', 3))).toEqual({
    map: 'cave',
    rain: 'wet',
  });
});
