import type { Room } from 'colyseus.js';
import { entered, messageOf } from './rooms.ts';
import { until } from './wait.ts';

/** A stock connection to a ticket or a party, once it has been told how things stand. */
export async function waitingIn(joining: Promise<Room>) {
  const room = await joining;
  const messages = [];
  const received = (type) => messages.filter((each) => each[0] === type).map((each) => each[1]);
  const waiter = Object.assign(room, {
    closed: undefined as { code: number; reason?: string } | undefined,
    received,
    view: () => received('party').at(-1),
    say: (type, text = '') => room.sendBytes(type, new TextEncoder().encode(text)),
    drop: () => room.connection.transport['ws'].terminate(),
  });
  room.onMessage('*', (type, message) => messages.push([type, message]));
  room.onLeave((code, reason) => (waiter.closed = { code, reason }));
  await messageOf(waiter, 'party');
  return waiter;
}

export const ticketOf = ({ client }, game, more = {}) =>
  waitingIn(client.joinOrCreate('queue', { game, ...more }));

/** Enters the room of that waiter's nth seat, from 0, once it has come. */
export async function seated({ client }, waiter, nth = 0) {
  return entered(client.consumeSeatReservation(await until(() => waiter.received('seat')[nth])));
}
