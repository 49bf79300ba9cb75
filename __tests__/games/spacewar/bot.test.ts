import { pointAfter } from '../../../games/spacewar/bullet.ts';
import { intercept } from '../../../games/spacewar/piloting.ts';
import { createShip } from '../../../games/spacewar/ship.ts';
import { playBot, PLAYERS } from '../../support/spacewar-players.ts';

const MATCHES = Number(process.env.BOT_MATCHES ?? 10);

test('it aims where a coasting target will be', () => {
  const ship = { ...createShip('wedge'), vx: 1, vy: -0.5 };
  const target = { ...createShip('needle'), x: 160, y: 36, vy: 2 };
  const { angle, moves } = intercept(ship, target);
  const bullet = { ...ship, vx: 1 + 4 * Math.cos(angle), vy: -0.5 + 4 * Math.sin(angle) };
  expect(pointAfter(bullet, moves)).toEqual([expect.closeTo(160), expect.closeTo(36 + 2 * moves)]);
});

test('it knows a target that outruns its bullets', () => {
  const target = { ...createShip('needle'), x: 160, y: 36, vx: 5 };
  expect(intercept(createShip('wedge'), target)).toEqual({ angle: 0, moves: Infinity });
});

test.each([
  ['idle', 0, 0],
  ['spinner', 0, 0.1],
  ['random', 0, 0.1],
  ['bot', 0.2, 0.8],
  ['newcomer', 0.2, 0.8],
  ['competent', 0.8, 1],
])('the %s player wins %d to %d of its matches', (name, least, most) => {
  const tally = playBot(PLAYERS[name], MATCHES);
  if (process.env.BOT_MATCHES) console.log(name, tally);
  expect(tally.botWins + tally.playerWins).toBe(MATCHES);
  expect(tally.playerWins / MATCHES).toBeGreaterThanOrEqual(least);
  expect(tally.playerWins / MATCHES).toBeLessThanOrEqual(most);
  expect(tally.botSunDeaths / tally.rounds).toBeLessThan(0.01);
});
