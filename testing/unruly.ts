import type { Mind } from '../engine/game.ts';
import { itemAt } from '../engine/item-at.ts';
import type { Match } from '../engine/match.ts';
import { random, randomInt } from '../engine/random.ts';
import { letBotPlay } from './test-match.ts';

const NAMES = ['Ada', '走り屋', '👩‍🚀', '"$number"', 'x'.repeat(192)];

/** Plain data, so that a copy makes the same crowd again. */
export interface Crowd {
  seed: number;
  /** By seat: null for someone who presses anything, or the mind of one who plays like the bot. */
  minds: (Mind | null)[];
}

/** One tick in which people come, go, drop out, rename, and press anything, some of it early. */
export function unrulyTick(match: Match, crowd: Crowd): void {
  const { game, tick } = match;
  const aboutEvery = (seconds: number) => random(crowd) * seconds * 1000 < game.tickMs;
  const anyOf = <Item>(list: readonly Item[]) => itemAt(list, randomInt(crowd, 0, list.length - 1));

  const needsPeople = match.players.filter(Boolean).length < (game.seats.bots ? 1 : game.seats.min);
  if (match.players.includes(null) && aboutEvery(needsPeople ? 0.1 : 15)) {
    const seat = match.sit({ sessionId: `id${tick}`, name: anyOf(NAMES), isRanked: true });
    crowd.minds[seat] = random(crowd) < 0.5 ? null : { seed: crowd.seed };
  }
  match.players.forEach((player, seat) => {
    if (!player) return;
    const { sessionId, awayUntil } = player;
    const mind = crowd.minds[seat];
    if (mind) letBotPlay(match, seat, mind);
    else if (aboutEvery(0.2)) {
      const anything = Math.floor(random(crowd) * 256 ** game.input.bytes);
      match.input(sessionId, anything, tick + randomInt(crowd, 1, 20));
    }
    if (aboutEvery(10)) match.rename(sessionId, anyOf(NAMES));
    if (aboutEvery(awayUntil ? 0.7 : 20)) match.setAway(sessionId, awayUntil ? 0 : tick + 999);
    if (aboutEvery(1)) match.ready(sessionId);
    for (const [name, { values }] of Object.entries(game.commands)) {
      if (aboutEvery(3)) match.command(sessionId, name, anyOf(values));
    }
    if (aboutEvery(60)) match.stand(sessionId);
  });
  match.step();
}
