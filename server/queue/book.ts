// Turns a group of tickets into seats in a new room, for all of them or for none.
import { randomInt, randomUUID } from 'node:crypto';
import { seriesOf } from '../../engine/flows/declare.ts';
import { itemAt } from '../../engine/item-at.ts';
import type { Chosen } from '../../engine/options.ts';
import type { Fleet } from '../fleet/fleet.ts';
import { chooseKind, type GameOffer } from '../games.ts';
import { Refusal } from '../refusal.ts';
import type { OwnerCalls } from './calls.ts';
import type { Ticket } from './pool.ts';

/** The defaults, but a series draws its map or its circuit. */
function optionsFor(game: GameOffer): Chosen {
  const changing = seriesOf(game)?.changing ?? '';
  const values = game.options[changing]?.values;
  return values ? { [changing]: itemAt(values, randomInt(values.length)) } : {};
}

/** False if the tickets go back. `onSilent` hears of each process that does not answer. */
export async function book(
  fleet: Fleet,
  tickets: Ticket[],
  onSilent: (processId: string) => void,
): Promise<boolean> {
  const holdId = randomUUID();
  const tell = <Name extends keyof OwnerCalls>({ owner, id }: Ticket, name: Name, more = {}) =>
    fleet
      .askQueue(owner, name, { ticketId: id, holdId, ...more })
      .catch(() => void onSilent(owner));
  const releaseAll = async (isServerFull: boolean) => {
    await Promise.all(tickets.map((ticket) => tell(ticket, 'release', { isServerFull })));
    return false;
  };

  const held = await Promise.all(tickets.map((ticket) => tell(ticket, 'hold')));
  if (!held.every(Boolean)) return releaseAll(false);
  const requests = held.flatMap((each) => each ?? []);
  const ticketOfSeat = tickets.flatMap((ticket) => Array<Ticket>(ticket.size).fill(ticket));
  try {
    const { game, rated: isRated } = itemAt(tickets, 0);
    const options = optionsFor(chooseKind(fleet.games(), game).game);
    const room = await fleet.open({ game, options, booking: { isRated }, isForGroup: true });
    const answer = await fleet.reserveAll(room, requests);
    if ('refused' in answer) {
      // Or it would spoil every match that it is put in.
      const culprit = answer.refused === 'address' && ticketOfSeat[answer.index ?? -1];
      const message = 'An address is over its limit of connections (--ip-limit).';
      if (culprit) await tell(culprit, 'stop', { reason: 'address_limit', message });
      return await releaseAll(answer.refused === 'overloaded');
    }
    const seatsOf = (ticket: Ticket) =>
      answer.sessionIds.flatMap((sessionId, at) =>
        ticketOfSeat[at] === ticket ? { room, sessionId } : [],
      );
    await Promise.all(tickets.map((ticket) => tell(ticket, 'seat', { seats: seatsOf(ticket) })));
    return true;
  } catch (error) {
    await releaseAll(error instanceof Refusal && /^(server_full|overloaded)$/.test(error.reason));
    if (error instanceof Refusal) return false;
    throw error;
  }
}
