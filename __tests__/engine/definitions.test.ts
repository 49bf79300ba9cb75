// What every definition must do, whatever its players do.
import fc from 'fast-check';
import { GAMES } from '../../cli/games.ts';
import { Match } from '../../engine/match.ts';
import { random, randomInt } from '../../engine/random.ts';
import { verifyReplay } from '../../engine/replay/verify.ts';
import { arena } from '../support/arena.ts';

const TICKS = 2500;
const NAMES = ['Ada', '走り屋', '👩‍🚀', '"$number"', 'x'.repeat(192)];

/** One tick in which people come, go, drop out, rename, and press anything, some of it early. */
function unrulyTick(match, dice) {
  const { game } = match;
  const oneIn = (count) => random(dice) * count < 1;
  const anyOf = (list) => list[randomInt(dice, 0, list.length - 1)];
  if (match.players.includes(null) && oneIn(match.players.some(Boolean) ? 500 : 5)) {
    match.sit({ sessionId: `id${match.tick}`, name: anyOf(NAMES), isRanked: true });
  }
  for (const { sessionId, awayUntil } of match.players.filter(Boolean)) {
    if (oneIn(6)) {
      const bytes = Math.floor(random(dice) * 256 ** game.input.bytes);
      match.input(sessionId, bytes, match.tick + randomInt(dice, 1, 20));
    }
    if (oneIn(300)) match.rename(sessionId, anyOf(NAMES));
    if (oneIn(awayUntil ? 20 : 600)) match.setAway(sessionId, awayUntil ? 0 : match.tick + 999);
    if (oneIn(30)) match.ready(sessionId);
    for (const [name, { values }] of Object.entries(game.commands)) {
      if (oneIn(100)) match.command(sessionId, name, anyOf(values));
    }
    if (oneIn(1200)) match.stand(sessionId);
  }
  match.step();
}

function playOn(match, dice) {
  while (match.tick < TICKS) unrulyTick(match, dice);
  const saved = match.save();
  for (const player of match.players) if (player) match.stand(player.sessionId);
  return { saved: Buffer.from(saved).toString('latin1'), results: match.results };
}

describe.each([...GAMES, arena])('$name', (game) => {
  test('saved at any tick and restored, it goes on to the bit, and every replay verifies', () => {
    const endings = [];
    fc.assert(
      fc.property(fc.noBias(fc.nat()), fc.noBias(fc.nat(TICKS)), (seed, savedAtTick) => {
        const options = Object.entries(game.options).map(([name, { values }]) => [
          name,
          values[seed % values.length],
        ]);
        const match = new Match(game, seed, Object.fromEntries(options));
        const dice = { seed };
        while (match.tick < savedAtTick) unrulyTick(match, dice);
        const earlier = match.results.splice(0);
        const restored = playOn(Match.restore(game, match.save()), { ...dice });
        const original = playOn(match, dice);
        expect(restored.saved === original.saved).toBe(true);
        expect(restored.results).toEqual(original.results);

        for (const { replay, ending, ticks, standings } of [...earlier, ...restored.results]) {
          const proven = standings.map(({ seat, name, place, scores }) => ({
            seat,
            name,
            place,
            scores,
          }));
          expect(verifyReplay(replay, [game])).toMatchObject({
            game: game.name,
            ending,
            ticks,
            standings: proven,
          });
          endings.push(ending);
        }
      }),
      { seed: 12, numRuns: 5 },
    );
    expect(endings.length).toBeGreaterThanOrEqual(5);
  });

  test('a saved match does not go on under other rules', () => {
    const saved = new Match(game, 1).save();
    expect(() => Match.restore({ ...game, version: 99 }, saved)).toThrow(
      /cannot go on as .*rules 99/,
    );
  });
});
