import { checkGame, startMatch } from 'coinop/testing';
import { expect, test } from 'vitest';
import game from './game.ts';

test('the game is deterministic, restorable, replayable and within its ranges', () => {
  expect(checkGame(game).length).toBeGreaterThan(0);
}, 60_000);

test('whoever rolls off the ring loses the round', () => {
  const match = startMatch(game, { players: ['Ada', 'Bo', 'Cy', 'Di'] });
  for (const seat of [1, 2, 3]) {
    const { x, y } = match.world.discs[seat]!;
    match.hold(seat, { move: { x, y } });
  }
  match.runUntil(() => match.wins[0] === 1, 3);
  expect(match.wins).toEqual([1, 0, 0, 0]);
});

test('a match against the bots has one winner', () => {
  const match = startMatch(game);
  match.autoplay(0);
  match.runUntil(() => match.phase === 'over');
  expect(match.results[0].standings.filter(({ place }) => place === 1)).toHaveLength(1);
});
