// What every definition must do, whatever its players do.
import { series } from 'coinop';
import { checkGame } from 'coinop/testing';
import { GAMES } from '../../cli/games.ts';
import { Match } from '../../engine/match.ts';
import template from '../../template/src/game.ts';
import dodge from '../library/games/dodge.ts';
import skirmish from '../library/games/skirmish.ts';
import { arena } from '../support/arena.ts';

/** A series that declares its state. */
const tour = { ...arena, name: 'tour', flow: series({ changing: 'ring', points: [3, 1] }) };

describe.each([...GAMES, arena, tour, skirmish, dodge, template])('$name', (game) => {
  test('saved at a random tick and restored, it goes on to the bit, and every replay verifies', () => {
    const results = checkGame(game, { rooms: 3, seconds: 60, seed: 12 });
    expect(results.filter(({ replay }) => replay).length).toBeGreaterThanOrEqual(3);
  });

  test('a saved match does not go on under other rules', () => {
    const saved = new Match(game, 1).save();
    expect(() => Match.restore({ ...game, version: 99 }, saved)).toThrow(
      /cannot go on as .*rules 99/,
    );
  });
});
