import fc from 'fast-check';
import { bestPairs } from '../../../loadtest/matchmaking/best-pairs.ts';
import { compare } from '../../../loadtest/matchmaking/comparison.ts';
import { logLossOf } from '../../../loadtest/matchmaking/log-loss.ts';
import { DUEL } from '../../../loadtest/matchmaking/simulation.ts';

const score = (a, b) => (Math.abs(a - b) <= 30 ? Math.abs(a - b) - 5 : undefined);

/** Pairs, and the negated total, so that more is better in both. */
function byEveryWay([first, ...rest]) {
  if (rest.length === 0) return [0, 0];
  const ways = rest.flatMap((other, at) => {
    if (score(first, other) === undefined) return [];
    const [count, merit] = byEveryWay(rest.toSpliced(at, 1));
    return [[count + 1, merit - score(first, other)]];
  });
  return [byEveryWay(rest), ...ways].sort((a, b) => b[0] - a[0] || b[1] - a[1])[0];
}

test('a baseline’s wave makes the most pairs, and of those ways the cheapest', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(150), { maxLength: 8 }), (ratings) => {
      const pairs = bestPairs(
        ratings.sort((a, b) => a - b),
        score,
      );
      const merit = pairs.reduce((sum, [a, b]) => sum - score(a, b), 0);
      expect([pairs.length, merit]).toEqual(byEveryWay(ratings));
    }),
    { seed: 18 },
  );
});

test('at the same wait, the queue’s duels are closer than each baseline’s', () => {
  const { baselines, byDefault } = compare(
    { seats: DUEL, perMinute: 60, tickets: 1500, target: 0.9 },
    2000,
  );
  expect(baselines).toHaveLength(3);
  for (const { ratio } of baselines) expect(ratio).toBeLessThan(0.9);
  expect(byDefault.outliers.waitP95).toBeLessThan(45);
});

test('the log loss foretells each race before it learns from it, and skips who did not finish', () => {
  const race = (date) => `${date},1,ann\r\n${date},2,bo\r\n${date},DNF,cy\r\n`;
  const head = 'date,position,driver\r\n';
  expect(logLossOf(head + race('2002-01-01'))).toMatchObject({ pairs: 1, logLoss: Math.LN2 });
  expect(logLossOf(head + race('2002-01-01') + race('2001-01-01')).logLoss).toBeLessThan(0.4);
  expect(() => logLossOf('a,b\n1,2')).toThrow('need the columns date, position, driver');
});
