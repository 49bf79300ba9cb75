import fc from 'fast-check';
import { paddleBotButtons } from '../../../games/paddle-duel/bot.ts';
import { checksumOf } from '../../../games/paddle-duel/checksum.ts';
import {
  copyMatch,
  createMatch,
  SIDES,
  stepMatch,
  winnerOf,
} from '../../../games/paddle-duel/match.ts';
import { Button } from '../../../engine/buttons.ts';
import { clamp } from '../../../engine/maths.ts';

const { UP, DOWN } = Button;
const STILL = { left: 0, right: 0 };
const SEEDED = { seed: 1, numRuns: 300 };
const TEN_MINUTES = 36_000;

const withBall = (ball) => ({ ...createMatch(1), ball });

function run(match, ticks, buttons = STILL) {
  for (let tick = 0; tick < ticks; tick++) stepMatch(match, buttons);
  return match;
}

const distanceTo = (paddle, { x, y }) =>
  Math.hypot(x - clamp(x, paddle.x, paddle.x + 30), y - clamp(y, paddle.y, paddle.y + 120));

/** Follows where the ball was `lagTicks` ago. */
function chaser(lagTicks, slack) {
  const seen = [];
  return (match, side) => {
    seen.push(match.ball.y);
    const gap = seen[Math.max(0, seen.length - 1 - lagTicks)] - (match[side].y + 60);
    return gap > slack ? DOWN : gap < -slack ? UP : 0;
  };
}

function bot(seed) {
  const mind = { seed };
  return (match, side) => paddleBotButtons(match, side, mind);
}

function winnerBetween(seed, left, right) {
  const match = createMatch(seed);
  for (let tick = 0; tick < TEN_MINUTES && !winnerOf(match); tick++) {
    stepMatch(match, { left: left(match, 'left'), right: right(match, 'right') });
  }
  return winnerOf(match);
}

describe('paddles', () => {
  test('move 3 a tick from their starts, and stay in the field', () => {
    const match = createMatch(1);
    expect(match).toMatchObject({ left: { x: 50, y: 180 }, right: { x: 560, y: 180 } });
    run(match, 1, { left: UP, right: DOWN });
    expect([match.left.y, match.right.y]).toEqual([177, 183]);
    run(match, 100, { left: UP, right: DOWN });
    expect([match.left.y, match.right.y]).toEqual([0, 360]);
  });

  test('stand still under both buttons, or under others', () => {
    const match = run(createMatch(1), 5, { left: UP | DOWN, right: Button.FIRE | Button.LEFT });
    expect([match.left.y, match.right.y]).toEqual([180, 180]);
  });
});

describe('the ball', () => {
  test('is served from the middle at 2 a tick on each axis, any of four ways', () => {
    const firstSteps = Array.from({ length: 40 }, (_, seed) => run(createMatch(seed), 1).ball);
    expect(new Set(firstSteps.map(({ x, y }) => `${x},${y}`))).toEqual(
      new Set(['318,238', '318,242', '322,238', '322,242']),
    );
  });

  test('bounces off the top and the bottom', () => {
    expect(run(withBall({ x: 320, y: 11, vx: 2, vy: -2 }), 2).ball).toMatchObject({ y: 12, vy: 2 });
    expect(run(withBall({ x: 320, y: 469, vx: 2, vy: 2 }), 2).ball).toMatchObject({
      y: 468,
      vy: -2,
    });
  });

  test('comes back faster, and steeper the further from the centre it meets the paddle', () => {
    const returns = [185, 215, 240, 295].map(
      (y) => run(withBall({ x: 91, y, vx: -2, vy: 0 }), 1).ball,
    );
    expect(returns.map(({ vx }) => vx)).toEqual([2.75, 2.75, 2.75, 2.75]);
    expect(returns.map(({ vx, vy }) => (vy / vx).toFixed(2))).toEqual([
      '-0.82',
      '-0.45',
      '0.15',
      '0.82',
    ]);
  });

  describe.each([2, 9, 24])('at %d a tick', (speed) => {
    const corners = [
      { x: 80, y: 180, forwards: 1, outwards: -1 },
      { x: 80, y: 300, forwards: 1, outwards: 1 },
      { x: 560, y: 180, forwards: -1, outwards: -1 },
      { x: 560, y: 300, forwards: -1, outwards: 1 },
    ];
    const flyPast = ({ x, y, forwards, outwards }, aside) => {
      const ball = { x: x + forwards * 41, y: y + outwards * aside, vx: -forwards * speed, vy: 0 };
      return run(withBall(ball), Math.ceil(60 / speed)).ball;
    };

    test.each(corners)('is returned steeply by the corner at $x, $y', (corner) => {
      const { vx, vy } = flyPast(corner, 9);
      expect(vx * corner.forwards).toBeGreaterThanOrEqual(speed);
      expect((vy * corner.outwards) / Math.abs(vx)).toBeCloseTo(0.99);
    });

    test.each(corners)('passes the corner at $x, $y with nothing to spare', (corner) => {
      expect(flyPast(corner, 10)).toMatchObject({ vx: -corner.forwards * speed, vy: 0 });
    });
  });

  test("is turned aside, and not back, by a paddle's end", () => {
    const { ball } = run(withBall({ x: 70, y: 169, vx: -2, vy: 2 }), 1);
    expect(ball).toEqual({ x: 68, y: 170, vx: -2, vy: -2 });
  });

  test('slides out from between a paddle and a wall', () => {
    const match = withBall({ x: 78, y: 10, vx: -2, vy: 0.5 });
    match.left.y = 21;
    expect(run(match, 45, { left: UP, right: 0 }).right.score).toBe(1);
  });

  test('never sticks in a paddle, stalls or leaves by the top or the bottom', () => {
    const between = (min, max) => fc.double({ min, max, noNaN: true });
    const presses = fc.array(
      fc.tuple(fc.integer({ min: 0, max: 3 }), fc.integer({ min: 1, max: 20 })),
      { minLength: 5 },
    );
    const property = fc.property(
      fc.constantFrom(...SIDES),
      fc.integer({ min: 0, max: 360 }),
      fc.integer({ min: -100, max: 100 }),
      between(2, 24),
      between(-1, 1),
      presses,
      (side, paddleY, offset, speed, slope, holds) => {
        const vx = side === 'left' ? -speed : speed;
        const y = clamp(paddleY + 60 + offset, 10, 470);
        const match = withBall({ x: side === 'left' ? 100 : 540, y, vx, vy: slope * speed });
        match[side].y = paddleY;
        let returns = 0;
        for (const buttons of holds.flatMap(([held, ticks]) => Array(ticks).fill(held))) {
          const before = { ...match.ball };
          stepMatch(match, { ...STILL, [side]: buttons });
          const { ball } = match;
          if (match.serveInTicks > 0 || Math.abs(ball.x - 320) < 100) break;
          if (ball.vx !== before.vx) returns++;
          else expect((ball.x - before.x) / ball.vx).toBeGreaterThan(0.999);
          expect(Math.abs(ball.y - 240)).toBeLessThanOrEqual(230);
          const isAgainstWall = Math.abs(ball.y - 240) === 230;
          if (!isAgainstWall) expect(distanceTo(match[side], ball)).toBeGreaterThan(9.999);
        }
        expect(returns).toBeLessThanOrEqual(1);
      },
    );
    fc.assert(property, SEEDED);
  });
});

describe('a match', () => {
  test('gives the point to the other side, and serves to the loser after a wait', () => {
    const match = run(withBall({ x: 649, y: 20, vx: 2, vy: 0 }), 1);
    expect([match.left.score, match.right.score]).toEqual([1, 0]);
    expect(run(match, 45).ball).toMatchObject({ x: 320, y: 240, vx: 2 });
    expect(run(match, 1).ball.x).toBe(322);
  });

  test('ends at 5, and then stays as it is', () => {
    const match = run(createMatch(3), 2000);
    expect([match.left.score, match.right.score].sort()).toEqual([0, 5]);
    expect(run(copyMatch(match), 100, { left: UP, right: UP })).toEqual(match);
  });

  test('ends between paddles at rest, wherever they stand', () => {
    const place = fc.integer({ min: 0, max: 360 });
    const property = fc.property(fc.nat(), place, place, (seed, leftY, rightY) => {
      const match = createMatch(seed);
      [match.left.y, match.right.y] = [leftY, rightY];
      for (let tick = 0; tick < TEN_MINUTES && !winnerOf(match); tick++) stepMatch(match, STILL);
      return winnerOf(match) !== undefined;
    });
    fc.assert(property, { ...SEEDED, numRuns: 60 });
  });

  test('ends between players who never take their eyes off the ball', () => {
    const ends = (seed) => winnerBetween(seed, chaser(0, 2), chaser(0, 2)) !== undefined;
    fc.assert(fc.property(fc.nat(), ends), { ...SEEDED, numRuns: 10 });
  });
});

test('the checksum depends on every number, but not on the sign of a zero', () => {
  const match = run(createMatch(1), 50);
  const variants = Object.entries(match).flatMap(([key, part]) =>
    typeof part === 'number'
      ? [{ ...match, [key]: part + 1 }]
      : Object.keys(part).map((field) => ({
          ...match,
          [key]: { ...part, [field]: part[field] + 1e-9 },
        })),
  );
  expect(new Set([match, ...variants].map(checksumOf)).size).toBe(13);
  expect(checksumOf({ ...match, serveInTicks: -0 })).toBe(checksumOf(match));
});

describe('the bot', () => {
  const winsOf20 = (player) =>
    Array.from({ length: 20 }, (_, seed) => winnerBetween(seed, player(), bot(seed))).filter(
      (side) => side === 'left',
    ).length;

  test('beats a player who does nothing', () => {
    expect(winsOf20(() => () => 0)).toBe(0);
  });

  test('is a fair match for one who merely follows the ball, a quarter of a second late', () => {
    const wins = winsOf20(() => chaser(15, 20));
    expect(wins).toBeGreaterThanOrEqual(8);
    expect(wins).toBeLessThanOrEqual(17);
  });
});
