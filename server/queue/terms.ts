// What may be searched for, and by whom.
import { z } from 'zod';
import type { SeatRequest } from '../../rooms/hosted-room.ts';
import { chooseKind, type GameOffer } from '../games.ts';
import { Refusal } from '../refusal.ts';
import type { Stop, Terms } from './search.ts';

const termsShape = z.object(
  {
    game: z.string('The option "game" must be the name of a game.'),
    rated: z.boolean('The option "rated" must be true or false.').optional(),
  },
  'Send JSON such as {"game": "NAME", "rated": false}.',
);

const spelt = (name: string) => name.normalize('NFKC').trim().toLowerCase().replace(/[\s-]/g, '_');

/** Unless told otherwise, a party plays a game rated if that game can be. Throws a `Refusal`. */
export function readTerms(offers: readonly GameOffer[], given: unknown, isParty: boolean): Terms {
  const { success, data, error } = termsShape.safeParse(given);
  if (!success)
    throw new Refusal('bad_options', error.issues.map((each) => each.message).join(' '));
  const meant =
    offers.find(({ name }) => name === data.game) ??
    offers.find(({ name }) => spelt(name) === spelt(data.game));
  const { game } = chooseKind(offers, meant?.name ?? data.game);
  const { rated = game.rated || !isParty } = data;
  if (rated && !game.rated) {
    throw new Refusal('bad_options', `${game.name} has no ratings. Pass "rated": false.`);
  }
  return { game, rated };
}

export const NEEDS_PLAYERS = 'A rated match needs every player’s token. Or pass "rated": false.';

/** Why these people cannot search for that, if they cannot. */
export function faultOf({ game, rated }: Terms, people: SeatRequest[]): Stop | undefined {
  const { max } = game.seats;
  if (people.length > max) {
    const message = `${game.name} seats ${max}, and this party has ${people.length}.`;
    return { reason: 'too_big', message };
  }
  if (rated && people.some(({ playerId }) => !playerId)) {
    return { reason: 'not_signed_in', message: NEEDS_PLAYERS };
  }
}
