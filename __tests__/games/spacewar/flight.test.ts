import { Button } from '../../../engine/buttons.ts';
import { wrapAngle } from '../../../engine/maths.ts';
import { beamOf } from '../../../games/spacewar/bullet.ts';
import { HULL_REACH_UNITS, HULLS } from '../../../games/spacewar/constants.ts';
import { fireballsOf } from '../../../games/spacewar/fireballs.ts';
import { createShip, flyShip } from '../../../games/spacewar/ship.ts';
import vectors from '../../fixtures/vectors/spacewar.json';
import { buttonsAt } from '../../support/vectors.ts';

const NO_SUN = 0;
const { UP, FIRE } = Button;

const beams = (ship, tick) =>
  ship.bullets
    .toSorted((a, b) => a.firedAt - b.firedAt)
    .map((bullet) => beamOf(bullet, tick))
    .filter(Boolean)
    .map(({ head, tail }) => [...head, ...tail]);

/** The ticks, out of `ticks`, on which `measure` grew. */
function ticksOfGrowth(ticks, heldAt, measure) {
  const ship = createShip('wedge');
  return Array.from({ length: ticks }, (_, index) => index + 1).filter((tick) => {
    const before = measure(ship);
    flyShip(ship, heldAt(tick), tick, NO_SUN);
    return measure(ship) > before;
  });
}

test.each(vectors.cases)('matches every row of the vector "$name"', (vector) => {
  const ship = createShip(vector.ship);
  const near = (value) => expect.closeTo(value, 6);
  expect(vector.rows).toHaveLength(260);
  for (const [tick, x, y, angle, vx, vy, bullets] of vector.rows) {
    const held = buttonsAt(vector.inputs, tick);
    const taps =
      (vector.thrustAt.includes(tick) ? UP : 0) | (vector.fireAt.includes(tick) ? FIRE : 0);
    flyShip(ship, held | taps, tick, NO_SUN);
    const ours = [tick, ship.x, ship.y, wrapAngle(ship.angle - angle), ship.vx, ship.vy];
    expect(ours).toEqual([tick, x, y, 0, vx, vy].map(near));
    expect(beams(ship, tick)).toEqual(bullets.map((bullet) => bullet.map(near)));
  }
});

test('thrusts on the press, every 12 ticks while held, and on a new press', () => {
  const heldAt = (tick) => (tick >= 5 && tick !== 32 ? UP : 0);
  expect(ticksOfGrowth(50, heldAt, (ship) => ship.vx)).toEqual([5, 17, 29, 33, 45]);
});

test.each([
  ['held', () => FIRE],
  ['mashed', (tick) => (tick % 2 === 1 ? FIRE : 0)],
])('fires once in 100 ms when %s', (_, heldAt) => {
  expect(ticksOfGrowth(20, heldAt, (ship) => ship.bullets.length)).toEqual([1, 7, 13, 19]);
});

test('a new shot never takes the place of one in flight', () => {
  const ship = createShip('wedge');
  for (let tick = 1; tick <= 200; tick++) {
    flyShip(ship, FIRE, tick, NO_SUN);
    const moves = Array.from({ length: Math.min(tick, 47) }, (_, index) => index + 1);
    expect(beams(ship, tick)).toHaveLength(moves.filter((n) => (tick - n) % 6 === 0).length);
  }
});

test('goes no faster than 6', () => {
  const ship = createShip('wedge');
  for (let tick = 1; tick <= 200; tick++) flyShip(ship, UP, tick, NO_SUN);
  expect([ship.vx, ship.vy]).toEqual([6, 0]);
});

test('the sun pulls by 64 over the distance squared, after a shot has left', () => {
  const ship = { ...createShip('wedge'), x: 180, y: 80 };
  flyShip(ship, FIRE, 1);
  expect([ship.vx, ship.vy, ship.y]).toEqual([0, 0.0064, 80.0064]);
  expect(beamOf(ship.bullets[0], 30).head).toEqual([expect.closeTo(300), 80]);
});

test('the centre of the sun pulls a survivor nowhere', () => {
  const ship = { ...createShip('wedge'), x: 180, y: 180 };
  flyShip(ship, 0, 1);
  expect(ship).toMatchObject({ x: 180, y: 180, vx: 0, vy: 0 });
});

test('a fireball stays in place, grows from 1 by 1 a tick, and ends on its 28th', () => {
  const wreck = createShip('wedge');
  const central = (ticks) => fireballsOf(wreck, ticks).find(({ at }) => at[0] === 36)?.radius;
  expect([0, 1, 26, 27].map(central)).toEqual([1, 2, 27, undefined]);
  expect(fireballsOf(wreck, 20).length).toBeGreaterThan(1);
  expect(fireballsOf(wreck, 60)).toEqual([]);
});

test('the reach that rules collisions out covers both hulls', () => {
  const corners = Object.values(HULLS).flat();
  expect(Math.max(...corners.map((corner) => Math.hypot(...corner)))).toBeLessThan(
    HULL_REACH_UNITS,
  );
});
