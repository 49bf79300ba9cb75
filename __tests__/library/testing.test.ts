import { defineGame, dropIn, fixed, perSeat, random, stick } from 'coinop';
import { checkGame, lintRules, startMatch } from 'coinop/testing';
import { Linter } from 'eslint';
import { verifyReplay } from '../../engine/replay/verify.ts';
import dodge from './games/dodge.ts';
import skirmish from './games/skirmish.ts';

const QUICK = { rooms: 1, seconds: 20 };

/** A sound game, but for these parts. */
const walking = (parts = {}) =>
  defineGame({
    name: 'walking',
    version: 1,
    ticksPerSecond: 20,
    seats: { min: 1, max: 2 },
    flow: dropIn(),
    input: { move: stick() },
    state: { wind: fixed(-1, 1), walkers: perSeat({ x: fixed(-1000, 1000) }) },
    setup: ({ seats }) => ({ wind: 0, walkers: seats.map(() => ({ x: 0 })) }),
    step(world, inputs, match) {
      world.wind = random(match);
      world.walkers.forEach((walker, seat) => (walker.x += inputs[seat].move.x));
    },
    bot: () => ({ move: { x: 1, y: 0 } }),
    ...parts,
  });

describe('checkGame', () => {
  let hidden = 0;
  const shared = () => {
    const walker = { x: 0 };
    return { wind: 0, walkers: [walker, walker] };
  };

  test('passes a sound game, and leaves Math as it was', () => {
    const { sin } = Math;
    expect(checkGame(walking(), QUICK).length).toBeGreaterThan(0);
    expect(Math.sin).toBe(sin);
  });

  test.each([
    [
      'chance of its own',
      { step: (world) => (world.wind = Math.random()) },
      /Math\.random.*random\(match\)/,
    ],
    ['inexact maths', { step: (world) => (world.wind = Math.cos(world.wind)) }, /calls Math\.cos/],
    [
      'state outside the world',
      { step: (world) => (world.wind = (hidden++ % 7) / 7) },
      /same seed.*world\.wind/,
    ],
    [
      'a world that is not plain',
      { setup: () => ({ ...shared(), seen: new Map() }) },
      /"seen" is a Map/,
    ],
    [
      'one object in two places',
      { setup: shared, step: ({ walkers }) => walkers[0].x++ },
      /restored copy.*world\.walkers\.1\.x/,
    ],
    [
      'a value out of range',
      { step: (world) => world.wind++ },
      /field wind is 2, and must be a number from -1 to 1/,
    ],
    [
      'a bot that meddles',
      { bot: (world) => ((world.wind -= 0.001), {}) },
      /bot changes the world/,
    ],
    [
      'a field that is not declared',
      {
        setup: () => ({ wind: 0, walkers: [{ x: 0, speed: 1 }, null] }),
        step: ({ walkers: [walker] }) => (walker.x += walker.speed),
      },
      /cannot predict it: world\.walkers\.0\.x becomes NaN/,
    ],
    [
      'a score that no replay gives again',
      { scores: () => ({ turns: hidden++ }) },
      /gives its turns as/,
    ],
  ])('finds %s', (_, parts, fault) => {
    expect(() => checkGame(walking(parts), { ...QUICK, rooms: 3 })).toThrow(fault);
  });
});

describe('startMatch', () => {
  test('a team wins together, and scores are carried from round to round', () => {
    const match = startMatch(skirmish, {
      players: ['A', 'B', 'C', 'D'],
      options: { ground: 'mud' },
    });
    match.command(0, 'weapon', 'cannon');
    for (const seat of [0, 2]) match.hold(seat, { aim: { x: 1, y: 0 } });
    match.step();
    expect([match.phase, match.world.shots.length]).toEqual(['playing', 2]);

    match.runUntil(() => match.wins[0] === 1);
    const { fired } = match.world.tanks[0];
    match.runUntil(() => match.world.tanks[1].health > 0);
    expect(match.world.tanks[0]).toMatchObject({ weapon: 'cannon', fired });

    match.runUntil(() => match.phase === 'over');
    const [{ standings, variant, replay }] = match.results;
    expect([variant, standings.map(({ place }) => place)]).toEqual(['mud', [1, 3, 1, 3]]);
    expect(verifyReplay(replay, [skirmish]).standings[0].scores.fired).toBeGreaterThan(fired);
  });

  test('a dropped player pauses it, and one who leaves forfeits', () => {
    const match = startMatch(skirmish);
    match.step();
    const { ticksLeft } = match.world;
    match.setAway(0, true);
    match.step(50);
    expect(match.world.ticksLeft).toBe(ticksLeft);
    match.leave(0);
    expect(match.results).toMatchObject([{ ending: 'left' }]);
  });

  test('a drop-in game takes players at any time', () => {
    const match = startMatch(dodge, { players: [] });
    match.step(5);
    match.hold(match.join('Ada'), { steer: 1 });
    expect(match.runUntil(() => match.results.length > 0)).toBe(1);
    expect(match.results).toMatchObject([
      { ending: 'fell', standings: [{ scores: { ticks: 20 } }] },
    ]);
  });

  test('mistakes in a test are named', () => {
    const match = startMatch(dodge, { players: ['A', 'B', 'C'] });
    expect(() => match.join('D')).toThrow('No seat is free for D');
    expect(() => match.hold(7, {})).toThrow('No player is in seat 7');
    expect(() => match.runUntil(() => false, 1)).toThrow('Still false after 1 s');
  });
});

test('the lint rules refuse chance, clocks and inexact maths, and nothing else', () => {
  const faultsIn = (code) => new Linter().verify(code, { rules: lintRules }).length;
  const bad = [
    'Math.random()',
    'Math.sin(1)',
    'const { hypot } = Math',
    '2 ** 3',
    'let x; x **= 2',
    'Date.now()',
  ];
  expect(bad.map(faultsIn)).toEqual(bad.map(() => 1));
  expect(faultsIn('Math.sqrt(Math.max(Math.floor(2 * 3), Math.PI))')).toBe(0);
});
