import { defineGame, dropIn, duel, oneOf, pad } from '../../engine/index.ts';
import { Match } from '../../engine/match.ts';
import { chooseOptions, variantOf } from '../../engine/options.ts';
import { hashPlain, plainFromText, plainToText } from '../../engine/plain-data.ts';

const define = (changes) =>
  defineGame({
    name: 'tiny',
    version: 1,
    ticksPerSecond: 10,
    seats: { min: 1, max: 2 },
    flow: dropIn(),
    input: { buttons: pad() },
    setup: () => ({}),
    step() {},
    bot: () => ({}),
    ...changes,
  });

test.each([
  [{ name: 'my game' }, /"my game" must be a letter/],
  [{ boards: { '1st': { better: 'higher' } } }, /"1st" must be a letter/],
  [{ rated: true }, /only a game of rounds can be rated/],
  [
    { rated: true, flow: duel(), boards: { rating: { better: 'higher' } } },
    /"rating" is the server/,
  ],
  [{ version: 0 }, /version must be/],
  [{ ticksPerSecond: 1000 }, /ticksPerSecond must be/],
  [{ ticksPerPatch: 11 }, /ticksPerPatch must be/],
  [{ seats: { min: 3, max: 2 } }, /seats must have/],
  [{ options: { ranked: oneOf(1) } }, /has the option "ranked" already/],
  [{ options: { map: oneOf('a/b') } }, /a value of "map" has a \//],
])('a definition with %j is refused, with the reason', (changes, reason) => {
  expect(() => define(changes)).toThrow(reason);
});

test('options take their defaults, are read as people type them, and name their values if wrong', () => {
  const declared = { ring: oneOf('small', 'large'), laps: oneOf(3, 1, 2) };
  expect(variantOf(chooseOptions(declared))).toBe('small/3');
  expect(chooseOptions(declared, { ring: ' LARGE ', laps: '２', other: 1 })).toEqual({
    ring: 'large',
    laps: 2,
  });
  for (const ring of ['huge', 1, ['small'], {}]) {
    expect(() => chooseOptions(declared, { ring })).toThrow('"ring" must be one of: small, large.');
  }
});

test('plain data comes back to the bit, and anything else is refused by name', () => {
  const data = {
    odd: [-0, NaN, Infinity, -Infinity, 0.1 + 0.2, 5e-324],
    text: '"\ud800',
    none: null,
  };
  expect(plainFromText(plainToText(data))).toEqual(data);
  const match = new Match(define({ setup: () => ({ scores: new Map() }) }), 1);
  expect(() => match.save()).toThrow('"scores" is a Map. A world must be plain data');
});

test('the hash sees every number and its place, but no name, key order or added zero', () => {
  const hash = hashPlain({ name: 'Ada', a: 1, b: [2, true] });
  expect(hashPlain({ b: [2, true], a: 1, name: 'Bob', added: 0 })).toBe(hash);
  for (const other of [
    { a: 2, b: [1, true] },
    { a: 1, b: [2, false] },
    { c: 1, b: [2, true] },
  ]) {
    expect(hashPlain(other)).not.toBe(hash);
  }
});

test('a score that no store could hold is an error that names it', () => {
  const match = new Match(define({ scores: () => ({ height: 1.5 }) }), 1);
  match.sit({ sessionId: 'a', name: 'Ada', isRanked: true });
  expect(() => match.stand('a')).toThrow(/The score "height"/);
});

test('a world that holds itself is refused, with the place', () => {
  const world = { tanks: [] };
  world.tanks.push({ world });
  expect(() => plainToText(world)).toThrow(/circular.*tanks/s);
});
