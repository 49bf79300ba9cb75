import fc from 'fast-check';
import { cleanName } from '../../schema/names.ts';

const FAMILY = '👨‍👩‍👧‍👦';

test.each([
  ['  Ada  ', 'Ada'],
  ['\u3000太郎\u3000', '太郎'],
  ['abcdefghijklmnop', 'abcdefghijkl'],
  ['abcdefghijk mnop', 'abcdefghijk'],
  ['🏎️'.repeat(13), '🏎️'.repeat(12)],
  [FAMILY.repeat(12), FAMILY.repeat(7)],
  ['Zoe\u0308', 'Zoë'],
  ['a\u202Eb\u2066c\0d\r\n\u001b', 'abcd'],
  ['<b>"O\'N",', '<b>"O\'N",'],
  ['a\uD83D', 'a'],
  ['', 'Player'],
  [' \t\u200B\u3164 ', 'Player'],
  [`e${'\u0301'.repeat(8000)}`, 'Player'],
])('name %#', (typed, name) => expect(cleanName(typed)).toBe(name));

test('any text gives a name within the limits, which cleaning again leaves alone', () => {
  const text = fc.oneof(
    fc.string({ unit: 'binary', size: 'medium' }),
    fc.string({ unit: 'grapheme', size: 'medium' }),
  );
  fc.assert(
    fc.property(text, (typed) => {
      const name = cleanName(typed);
      expect([...new Intl.Segmenter().segment(name)].length).toBeLessThanOrEqual(12);
      expect(Buffer.byteLength(name)).toBeLessThanOrEqual(192);
      expect(cleanName(name)).toBe(name);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
