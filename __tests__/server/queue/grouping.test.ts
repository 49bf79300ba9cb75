import fc from 'fast-check';
import { Arrivals } from '../../../server/queue/arrivals.ts';
import { group, groupInSteps } from '../../../server/queue/grouping.ts';

const DUEL = { min: 2, max: 2, bots: true };
const RACE = { min: 1, max: 7, bots: true };
const [QUIET, BUSY] = [1e-5, 1];

const ticket = (rating, more = {}) => ({
  rating,
  size: 1,
  sinceMs: 0,
  playerIds: [`p${rating}`],
  lastOpponents: [],
  ...more,
});
const ratingsOf = (tickets, { seats = DUEL, density = 0.001, seconds = 0 } = {}) =>
  group({ tickets, seats, density: () => density, nowMs: seconds * 1000 }).map((match) =>
    match.map(({ rating }) => rating).sort((a, b) => a - b),
  );

test('the window is narrow where many arrive, wide where few do, and widens with waiting', () => {
  const tickets = [ticket(1500), ticket(1600), ticket(2900)];
  expect(ratingsOf(tickets, { density: QUIET })).toEqual([[1500, 1600]]);
  expect(ratingsOf(tickets)).toEqual([]);
  expect(ratingsOf(tickets, { seconds: 35 })).toEqual([[1500, 1600]]);
  expect(ratingsOf([ticket(1500), ticket(1510)], { density: BUSY })).toEqual([]);
});

test('of two possible opponents, the closer one is taken', () => {
  expect(ratingsOf([ticket(1540), ticket(1500), ticket(1545)])).toEqual([[1540, 1545]]);
});

test.each([DUEL, RACE])('two who are alone meet within 25 s, whatever their ratings', (seats) => {
  const tickets = [ticket(400), ticket(2900)];
  expect(ratingsOf(tickets, { seats, density: BUSY, seconds: 19 })).toEqual([]);
  expect(ratingsOf(tickets, { seats, density: BUSY, seconds: 25 })).toEqual([[400, 2900]]);
});

test('a race starts short after 20 s; a duel, or a game without bots, never does', () => {
  expect(ratingsOf([ticket(1500)], { seats: RACE, seconds: 19.9 })).toEqual([]);
  expect(ratingsOf([ticket(1500)], { seats: RACE, seconds: 20 })).toEqual([[1500]]);
  expect(ratingsOf([ticket(1500)], { seconds: 600 })).toEqual([]);
  const seats = { min: 3, max: 6, bots: false };
  expect(ratingsOf([ticket(1500), ticket(1501)], { seats, seconds: 600 })).toEqual([]);
});

test('the last opponent is taken only when there is no other', () => {
  const pair = [ticket(1500, { lastOpponents: ['p1501'] }), ticket(1501)];
  expect(ratingsOf([...pair, ticket(1530)], { seconds: 10 })).toEqual([[1500, 1530]]);
  expect(ratingsOf(pair, { seconds: 1 })).toEqual([]);
  expect(ratingsOf(pair, { seconds: 5 })).toEqual([[1500, 1501]]);
});

test('no ticket is used twice or changed, no match overflows, and none is short too soon', () => {
  const tickets = fc.array(
    fc.record({
      rating: fc.double({ min: -500, max: 4500, noNaN: true }),
      size: fc.integer({ min: 1, max: 3 }),
      sinceMs: fc.integer({ min: 0, max: 30_000 }),
    }),
    { maxLength: 60, size: 'max' },
  );
  let made = 0;
  fc.assert(
    fc.property(tickets, fc.integer({ min: 3, max: 8 }), (given, max) => {
      const pool = Object.freeze(given.map((each) => Object.freeze(ticket(0, each))));
      const seats = { min: 1, max, bots: true };
      const matches = group({ tickets: pool, seats, density: () => 0.001, nowMs: 30_000 });
      expect(new Set(matches.flat()).size).toBe(matches.flat().length);
      for (const match of matches) {
        const people = match.reduce((sum, { size }) => sum + size, 0);
        expect(people).toBeLessThanOrEqual(max);
        expect(people === max || match.some(({ sinceMs }) => sinceMs <= 10_000)).toBe(true);
      }
      made += matches.length;
    }),
    { seed: 18 },
  );
  expect(made).toBeGreaterThan(100);
});

test('a large pool is worked through in many steps', () => {
  const tickets = Array.from({ length: 20_000 }, (_, index) => ticket(index % 3000));
  const steps = groupInSteps({ tickets, seats: DUEL, density: () => 1, nowMs: 0 });
  expect([...steps].length).toBeGreaterThanOrEqual(20);
});

test('the estimate follows how many arrive near a rating, and falls when they stop', () => {
  const arrivals = new Arrivals();
  // One a second, evenly from 1,000 to 2,000.
  for (let second = 0; second < 3000; second++) {
    arrivals.note(1000 + ((second * 617) % 1000), second * 1000);
  }
  const density = arrivals.densityAt(3_000_000);
  expect(density(1500) * 1000).toBeCloseTo(1, 1);
  expect(density(2600)).toBeLessThan(density(1500) / 100);
  expect(arrivals.densityAt(9_000_000)(1500)).toBeLessThan(density(1500) / 50);
});
