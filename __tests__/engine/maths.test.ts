import fc from 'fast-check';
import { atan2, cos, sin } from '../../engine/maths.ts';
import { randomInt } from '../../engine/random.ts';

const real = (limit) => fc.double({ min: -limit, max: limit, noNaN: true });
const seeded = { seed: 1, numRuns: 2000 };

test('sin and cos agree with the built-in ones', () => {
  fc.assert(
    fc.property(real(20), (angle) => {
      expect(sin(angle)).toBeCloseTo(Math.sin(angle), 14);
      expect(cos(angle)).toBeCloseTo(Math.cos(angle), 14);
    }),
    seeded,
  );
});

test('atan2 agrees with the built-in one in every quadrant', () => {
  const whole = fc.integer({ min: -1000, max: 1000 });
  fc.assert(
    fc.property(whole, whole, (y, x) => expect(atan2(y, x)).toBeCloseTo(Math.atan2(y, x), 14)),
    seeded,
  );
  expect([atan2(0, 0), atan2(0, -1), atan2(1, 0)]).toEqual([0, Math.PI, Math.PI / 2]);
});

test('randomInt gives every value of its range about equally, and no other', () => {
  const source = { seed: 7 };
  const counts = {};
  for (let draw = 0; draw < 4000; draw++) {
    const value = randomInt(source, 3, 6);
    counts[value] = (counts[value] ?? 0) + 1;
  }
  expect(Object.keys(counts)).toEqual(['3', '4', '5', '6']);
  expect(Math.min(...Object.values<number>(counts))).toBeGreaterThan(900);
});
