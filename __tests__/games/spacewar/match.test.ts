import fc from 'fast-check';
import { Button } from '../../../engine/buttons.ts';
import { pointAfter } from '../../../games/spacewar/bullet.ts';
import { isHit, shipsTouch } from '../../../games/spacewar/collisions.ts';
import { HULLS, SIDES } from '../../../games/spacewar/constants.ts';
import { toHull, touches } from '../../../games/spacewar/geometry.ts';
import { copyMatch, createMatch, moveMatch, stepMatch } from '../../../games/spacewar/match.ts';
import { createShip } from '../../../games/spacewar/ship.ts';

const IDLE = { wedge: 0, needle: 0 };
const DOWNWARDS = Math.PI / 2;

function matchWith(wedge, needle = {}) {
  const match = createMatch();
  Object.assign(match.ships.wedge, wedge);
  Object.assign(match.ships.needle, needle);
  return match;
}

function play(match, ticks, buttons = IDLE) {
  for (let tick = 0; tick < ticks; tick++) stepMatch(match, buttons);
  return match;
}

const shot = (x, y, vx, vy) => ({ bullets: [{ firedAt: 1, x, y, vx, vy }] });
const dead = ({ ships }) => SIDES.filter((side) => ships[side].dead);
const score = ({ ships }) => [ships.wedge.score, ships.needle.score];

describe('a ship dies', () => {
  test('when its hull touches the sun, and not before', () => {
    const noseAt = (gap) => play(matchWith({ x: 180 - 24 - 26 - gap, y: 180 }), 1);
    expect(dead(noseAt(0.1))).toEqual([]);
    expect(dead(noseAt(0))).toEqual(['wedge']);
    expect(score(noseAt(0))).toEqual([0, 1]);
  });

  test('when a corner grazes the sun between two ticks', () => {
    const grazing = (x) => matchWith({ x, y: 180 - 24 - 26 + 0.02, angle: DOWNWARDS, vx: 6 });
    // The nose is 5 wide, so its corners pass on either side of the nearest point.
    expect(dead(play(grazing(176.5), 1))).toEqual(['wedge']);
  });

  test("by the head of the other's bullet", () => {
    const match = matchWith({}, { x: 200, y: 36 });
    play(match, 40, { wedge: Button.FIRE, needle: 0 });
    expect([dead(match), score(match)]).toEqual([['needle'], [1, 0]]);
  });

  test('but not by a tail, its own bullet, or a bullet that has ended', () => {
    const intoTail = matchWith({ x: 100, y: 10, vy: 3 }, shot(120, 60, 4, 0));
    expect(dead(play(intoTail, 20))).toEqual([]);
    expect(dead(play(matchWith(shot(36, 36, 0.1, 0)), 20))).toEqual([]);
    const needle = { ...createShip('needle'), x: 300, y: 50 };
    const [reaching] = shot(80.5, 50, 4, 0).bullets;
    const [short] = shot(79.5, 50, 4, 0).bullets;
    expect([isHit(needle, reaching, 47), isHit(needle, short, 47)]).toEqual([true, false]);
    expect(isHit(needle, short, 48)).toBe(false);
  });

  test('at top closing speed, with the head outside the hull before and after', () => {
    const match = matchWith(shot(130, 44, 0, 10), { x: 100, y: 50, angle: 0, vy: -6 });
    const passed = copyMatch(match);
    moveMatch(passed, IDLE);
    const headOnHull = ({ ships }, moves) =>
      toHull(ships.needle, pointAfter(ships.wedge.bullets[0], moves));
    for (const head of [headOnHull(match, 0), headOnHull(passed, 1)]) {
      expect(touches([head, head], HULLS.needle)).toBe(false);
    }
    expect(dead(play(match, 1))).toEqual(['needle']);
  });

  test.each([
    ['left', { x: 10, y: 100 }, shot(350, 75, 0, 4)],
    ['bottom', { x: 100, y: 355 }, shot(60, 5, 4, 0)],
    ['corner', { x: 5, y: 5 }, shot(325, 355, 4, 0)],
  ])('by a hit on the part that shows across the %s edge', (_, wedge, bullet) => {
    const match = matchWith(wedge, { x: 250, y: 100, ...bullet });
    expect(dead(play(match, 10))).toEqual(['wedge']);
  });

  test('by a bullet on its way out of the field, which does not come round', () => {
    const leaving = (x) => play(matchWith({ x, y: 100 }, shot(355, 100, 10, 0)), 5);
    expect(dead(leaving(24))).toEqual(['wedge']);
    expect(dead(leaving(27))).toEqual([]);
  });
});

describe('both die, and nobody scores,', () => {
  test.each([
    ['in a collision', { x: 100, y: 40, vx: 1 }, { x: 165, y: 40 }],
    ['in a collision across an edge', { x: 335, y: 100, vx: 1 }, { x: 40, y: 100 }],
    ['lying across each other', { x: 90, y: 60 }, { x: 90, y: 60, angle: DOWNWARDS }],
    ['by two bullets in one tick', shot(324, 324, 1, 0), shot(36, 36, 1, 0)],
  ])('%s', (_, wedge, needle) => {
    const match = play(matchWith(wedge, needle), 10);
    expect([dead(match), score(match)]).toEqual([SIDES, [0, 0]]);
  });

  test('when their noses pass through each other within a tick', () => {
    const wedge = { ...createShip('wedge'), x: 100, y: 56.5, vy: 6 };
    const needle = { ...createShip('needle'), x: 157.5, y: 50, vy: -6 };
    expect(shipsTouch({ ...wedge, vy: 0 }, { ...needle, vy: 0 })).toBe(false);
    expect(shipsTouch({ ...wedge, y: 50.5 - 6, vy: 0 }, { ...needle, y: 56, vy: 0 })).toBe(false);
    expect(shipsTouch(wedge, needle)).toBe(true);
  });
});

describe('after a death', () => {
  const wedgeInSun = (needle = {}) => matchWith({ x: 180, y: 180 }, needle);
  const ALL_OUT = { wedge: Button.UP | Button.FIRE, needle: Button.UP | Button.FIRE };

  test('the wreck does nothing, and the survivor cannot die', () => {
    const match = play(wedgeInSun({ x: 280, y: 180 }), 1);
    const wreck = { ...match.ships.wedge };
    play(match, 60, ALL_OUT);
    expect(match.ships.wedge).toEqual(wreck);
    expect(match.ships.needle.x).toBeLessThan(180);
    expect([dead(match), score(match)]).toEqual([['wedge'], [0, 1]]);
  });

  test('2 s later both are at their starts, at rest, with no bullets', () => {
    const match = play(wedgeInSun(), 1 + 120, ALL_OUT);
    expect(match).toEqual(matchWith({}, { score: 1 }));
  });

  test('the fifth point wins', () => {
    expect(stepMatch(wedgeInSun({ score: 3 }), IDLE)).toBeUndefined();
    expect(stepMatch(wedgeInSun({ score: 4 }), IDLE)).toBe('needle');
  });
});

describe('whatever happens', () => {
  const between = (min, max) => fc.integer({ min: min * 100, max: max * 100 }).map((n) => n / 100);
  const buttons = fc.integer({ min: 0, max: 31 });

  test('ships stay in the field and under top speed, and a point needs a lone death', () => {
    const script = fc.array(fc.record({ wedge: buttons, needle: buttons }), {
      minLength: 40,
      maxLength: 40,
    });
    let points = 0;
    const holds = (changes) => {
      const match = createMatch();
      return changes
        .flatMap((held) => Array(20).fill(held))
        .every((held) => {
          const [before, frozen] = [score(match), JSON.stringify(match)];
          const copy = copyMatch(match);
          stepMatch(copy, held);
          const isCopyApart = JSON.stringify(match) === frozen;
          Object.assign(match, copy);
          const gained = score(match)[0] + score(match)[1] - before[0] - before[1];
          points += gained;
          const isLoneDeath = match.deathAt === match.tick && dead(match).length === 1;
          const isInBounds = Object.values(match.ships).every(
            ({ x, y, vx, vy }) =>
              Math.min(x, y) >= 0 && Math.max(x, y) <= 360 && Math.hypot(vx, vy) < 6 + 1e-9,
          );
          return isCopyApart && isInBounds && gained === Number(isLoneDeath);
        });
    };
    fc.assert(fc.property(script, holds), { seed: 1, numRuns: 12 });
    expect(points).toBeGreaterThan(10);
  });

  test('a hit is found exactly when small steps find one', () => {
    const STEPS = 60;
    const motion = (top) => ({ vx: between(-top, top), vy: between(-top, top) });
    const meeting = fc.record({
      side: fc.constantFrom(...SIDES),
      pose: fc.record({ x: between(60, 300), y: between(60, 300), angle: between(-3, 3) }),
      flight: fc.record(motion(4)),
      from: fc.record({ x: between(-30, 30), y: between(-30, 30), ...motion(7) }),
    });
    const verdicts = new Set();
    const agrees = ({ side, pose, flight, from }) => {
      const ship = { ...createShip(side), ...pose, ...flight };
      const bullet = { ...from, firedAt: 1, x: pose.x + from.x, y: pose.y + from.y };
      const heads = Array.from({ length: STEPS + 1 }, (_, step) => {
        const left = 1 - step / STEPS;
        const then = { ...ship, x: ship.x - ship.vx * left, y: ship.y - ship.vy * left };
        return toHull(then, pointAfter(bullet, step / STEPS));
      });
      const comesWithin = (margin) =>
        heads.some((head) => touches([head, head], HULLS[side], margin));
      const verdict = isHit(ship, bullet, 1);
      verdicts.add(verdict);
      return verdict ? comesWithin(16 / STEPS) : !comesWithin(0);
    };
    fc.assert(fc.property(meeting, agrees), { seed: 1, numRuns: 300 });
    expect(verdicts.size).toBe(2);
  });
});
