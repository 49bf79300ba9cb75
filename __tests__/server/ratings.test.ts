import { NEW_RATING, rate, winChance } from 'coinop/server';

const rated = (rating, deviation) => ({ rating, deviation, volatility: 0.06 });

test('the example of Glickman’s paper', () => {
  const players = [rated(1500, 200), rated(1400, 30), rated(1550, 100), rated(1700, 300)];
  const [{ rating, deviation, volatility }] = rate(players, [3, 4, 2, 1]);
  expect([rating.toFixed(2), deviation.toFixed(2), volatility.toFixed(6)]).toEqual([
    '1464.05',
    '151.52',
    '0.059996',
  ]);
});

test('among equals, a better place gains more, and a tie the same', () => {
  const after = rate(Array(5).fill(NEW_RATING), [5, 2, 1, 2, 4]).map(({ rating }) => rating);
  expect(after[1]).toBe(after[3]);
  expect([after[2] > after[1], after[1] > after[4], after[4] > after[0]]).toEqual([
    true,
    true,
    true,
  ]);
  expect(rate([NEW_RATING], [1])).toEqual([NEW_RATING]);
});

test('the chance of a win is Elo’s for sure ratings, and nearer a half for unsure ones', () => {
  expect(winChance(rated(1900, 0), rated(1500, 0))).toBeCloseTo(10 / 11, 10);
  const [a, b] = [rated(1900, 350), rated(1500, 350)];
  expect(winChance(a, b)).toBeCloseTo(0.775, 3);
  expect(winChance(a, b) + winChance(b, a)).toBeCloseTo(1, 10);
});

test.each([
  [[NEW_RATING, NEW_RATING], [1], 'one place for each'],
  [[NEW_RATING, NEW_RATING], [0, 1], 'whole number from 1'],
  [[NEW_RATING, rated(NaN, 1)], [1, 2], 'three finite numbers'],
])('bad input is refused (%#)', (ratings, places, words) => {
  expect(() => rate(ratings, places)).toThrow(words);
});
