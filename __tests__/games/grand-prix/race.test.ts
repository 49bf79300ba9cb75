import { Button } from 'coinop';
import { startMatch } from 'coinop/testing';
import { openReplay, verifyReplay } from '../../../engine/replay/verify.ts';
import { findGhostLap } from '../../../games/car-race/replay/ghost.ts';
import { findTrack } from '../../../games/car-race/tracks/index.ts';
import grandPrix from '../../../games/grand-prix/game.ts';
import { progressOf } from '../../../games/grand-prix/racer.ts';

const SECOND = 24;
/** It begins with a straight of 500 units. */
const track = findTrack('coral');
const STRAIGHT_UNITS = 10;

const race = (players, options = {}) =>
  startMatch(grandPrix, { players, options: { bots: 'none', track: track.id, ...options } });
const order = ({ standings }) =>
  standings.toSorted((a, b) => a.place - b.place).map(({ name }) => name);

/** Puts cars on the straight with the throttle down. Each is `[ahead, toLeft, speed, turned]`. */
function onStraight(...places) {
  const match = race(places.map((_, seat) => `Car ${seat}`));
  places.forEach(([ahead, toLeft, speed, turned = 0], seat) => {
    const along = STRAIGHT_UNITS + ahead;
    const pose = track.poseAt(along, toLeft);
    Object.assign(match.world.cars[seat], pose, {
      along,
      crossings: 0,
      speed,
      heading: pose.heading + turned,
    });
    match.hold(seat, { buttons: Button.UP });
  });
  return match;
}

const crashes = (match) => match.world.cars.map((car) => car.crashes);

/** The seconds that each car has lost after 5 s, against the same run on an empty road. */
function losses(...places) {
  const progress = (match) => (
    match.step(5 * SECOND),
    match.world.cars.map((car) => progressOf(car, track))
  );
  const alone = places.map((place) => progress(onStraight(place))[0]);
  return progress(onStraight(...places)).map(
    (units, seat) => (alone[seat] - units) / 2.01 / SECOND,
  );
}

test('seven cars stand on a staggered grid behind the line, the bots in front', () => {
  const { cars } = race(['Ada', 'Bo'], { bots: 'easy' }).world;
  const grid = cars.toSorted((a, b) => a.place - b.place);
  expect(grid.map(({ isBot }) => isBot)).toEqual([true, true, true, true, true, false, false]);
  expect(grid.map((car) => Math.round(progressOf(car, track)))).toEqual([
    -7, -14, -21, -28, -35, -42, -49,
  ]);
  expect(grid.map(({ x, z }) => Math.sign(track.locate(x, z).offset))).toEqual([
    1, -1, 1, -1, 1, -1, 1,
  ]);
  expect(new Set(cars.map(({ name }) => name)).size).toBe(7);
});

test('a race ends when all have finished, with times, gaps and best laps that its replay proves', () => {
  const match = race(['Ada'], { bots: 'medium', track: 'neon', laps: 2 });
  match.autoplay(0);
  match.runUntil(() => match.phase === 'over');
  const [{ replay, standings, variant }] = match.results;
  const finishers = match.world.cars.toSorted((a, b) => a.place - b.place);
  const times = finishers.map(({ finishMs }) => finishMs);
  expect(times).toEqual(times.toSorted((a, b) => a - b));
  expect(finishers.map(({ gapMs }) => gapMs)).toEqual(times.map((ms) => ms - times[0]));
  for (const { scores } of standings) {
    expect(scores.laps).toBe(2);
    expect(scores.time / scores.lap).toBeGreaterThan(2);
    expect(scores.time / scores.lap).toBeLessThan(2.4);
  }
  expect(variant).toBe('neon');
  expect(verifyReplay(replay, [grandPrix]).standings).toMatchObject(
    standings.map(({ name, place, scores }) => ({ name, place, scores })),
  );
});

test('it closes 30 s after the winner, and the rest are placed by progress', () => {
  const match = race(['Still', 'Winner', 'Stops'], { track: 'neon', laps: 1 });
  for (const seat of [1, 2]) match.autoplay(seat);
  match.step(5 * SECOND);
  match.hold(2, { buttons: Button.DOWN });
  match.runUntil(() => match.world.cars[1].finishMs);
  expect(match.runUntil(() => match.phase === 'over')).toBeCloseTo(30);
  expect(order(match.results[0])).toEqual(['Winner', 'Stops', 'Still']);
  expect(match.results[0].standings[2].scores).toEqual({ laps: 0 });
});

test('a gap is the time since the first car was there, and grows while a car stands', () => {
  const match = race(['First', 'Second']);
  const [first, second] = match.world.cars.toSorted((a, b) => a.place - b.place);
  match.hold(first.seat, { buttons: Button.UP });
  match.step(SECOND);
  match.hold(second.seat, { buttons: Button.UP });
  match.step(5 * SECOND);
  // A second, and the 7 units between them on the grid.
  expect([first.gapMs, second.gapMs]).toEqual([0, expect.closeTo(1000 + 7000 / 2.01 / SECOND, -1)]);
  match.hold(second.seat, { buttons: Button.DOWN });
  match.step(SECOND);
  expect(second.gapMs).toBeGreaterThan(1145);
});

test('leavers are behind all who stay, however far ahead they were, and set no more laps', () => {
  const match = race(['Leader', 'Next', 'Still', 'Driver'], { track: 'neon', laps: 1 });
  for (const seat of [0, 1, 3]) match.autoplay(seat);
  match.step(15 * SECOND);
  match.leave(0);
  match.leave(1);
  match.runUntil(() => match.phase === 'over');
  expect(order(match.results[0])).toEqual(['Driver', 'Still', 'Next', 'Leader']);
  expect(match.results[0].standings[0].scores).toEqual({ laps: 0 });
  expect(verifyReplay(match.results[0].replay, [grandPrix]).ending).toBe('won');
});

test('whoever leaves after the flag keeps their place', () => {
  const match = race(['Winner', 'Still', 'Stiller'], { track: 'neon', laps: 1 });
  match.autoplay(0);
  match.runUntil(() => match.world.cars[0].finishMs);
  match.leave(0);
  match.runUntil(() => match.phase === 'over');
  expect(order(match.results[0])[0]).toBe('Winner');
});

test('when the last person leaves, the bots are placed as they run', () => {
  const match = race(['Ada'], { bots: 'hard' });
  match.step(10 * SECOND);
  match.leave(0);
  const [{ standings, ending }] = match.results;
  expect([ending, standings[0].place]).toEqual(['left', 7]);
  expect(standings.map(({ place }) => place).sort()).toEqual([1, 2, 3, 4, 5, 6, 7]);
});

test('a barrier costs about 2.4 s and no life, however often it is hit', () => {
  const [clean, crashing] = [onStraight([0, 0, 201]), onStraight([0, 10.9, 201, 0.1])];
  for (const match of [clean, crashing]) match.step(5 * SECOND);
  const [[ahead], [behind]] = [clean.world.cars, crashing.world.cars];
  expect((ahead.along - behind.along) / 2.01 / SECOND).toBeCloseTo(2.4, 0);

  crashing.hold(0, { buttons: Button.UP | Button.LEFT });
  crashing.runUntil(() => behind.crashes === 12);
  expect([crashing.phase, behind.lives]).toEqual(['playing', 5]);
});

test.each([0, 0.6, -1.2, 1.8])(
  'driving into the back of a car, %p units to its side, costs the rammer alone',
  (toLeft) => {
    const [rammer, victim] = losses([0, toLeft, 201], [8, 0, 90]);
    expect(rammer).toBeGreaterThan(2.5);
    expect(victim).toBe(0);
  },
);

test.each([-0.8, 0, 0.8])(
  'steering into the side of a car, from %p units ahead, costs whoever steered',
  (ahead) => {
    const match = onStraight([ahead, 3, 201, -0.12], [0, 0, 201]);
    match.step(10);
    expect(crashes(match)).toEqual([1, 0]);
  },
);

test('two who steer into each other both crash', () => {
  const match = onStraight([0, 2, 201, -0.1], [0, -2, 201, 0.1]);
  match.step(10);
  expect(crashes(match)).toEqual([1, 1]);
});

test('a car that stalls on the grid, or crawls along the road, is driven through', () => {
  const grid = race(['A', 'B', 'C']);
  const third = grid.world.cars.find(({ place }) => place === 3);
  grid.hold(third.seat, { buttons: Button.UP });
  grid.step(3 * SECOND);
  expect([crashes(grid), third.place]).toEqual([[0, 0, 0], 1]);

  const road = onStraight([0, 0, 201], [100, 0, 5]);
  road.hold(1, {});
  road.step(45);
  // Moving off just in front of the other is no way to make it crash.
  road.hold(1, { buttons: Button.UP });
  road.step(SECOND);
  expect([crashes(road), road.world.cars[0].place]).toEqual([[0, 0], 1]);
});

test('a dropped player’s car follows the road to a stop, shielded, and the race goes on', () => {
  const match = race(['Ada'], { bots: 'easy', track: 'frostpeak' });
  const [car] = match.world.cars;
  match.autoplay(0);
  match.runUntil(() => car.crossings === 0 && car.along > 255);
  match.setAway(0, true);
  match.step(4 * SECOND);
  expect(car).toMatchObject({ speed: 0, crashes: 0, away: true, place: 7 });
  expect(car.shieldTicks).toBeGreaterThan(0);
  match.setAway(0, false);
  match.step(SECOND);
  expect(car.speed).toBeGreaterThan(0);
});

test('a ghost is the quickest person’s best lap, or that of the one with a given time, and never a bot’s', () => {
  const match = race(['Ada', 'Bo'], { bots: 'hard', track: 'neon', laps: 1 });
  match.autoplay(1);
  match.step(3 * SECOND);
  match.autoplay(0);
  match.runUntil(() => match.phase === 'over');
  const [{ replay, standings }] = match.results;
  function ghostOf(wanted) {
    const steps = findGhostLap(openReplay(replay, [grandPrix]), wanted);
    for (let step = steps.next(); ; step = steps.next()) if (step.done) return step.value;
  }
  const [adaMs, boMs] = standings.map(({ scores }) => scores.lap);
  expect(standings[1].place).toBeGreaterThan(1);
  expect(ghostOf({})).toMatchObject({ name: 'Bo', lapMs: boMs });
  expect(ghostOf({ bestLapMs: adaMs })).toMatchObject({ name: 'Ada', lapMs: adaMs });
});
