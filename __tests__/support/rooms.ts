import type { Room } from 'colyseus.js';
import { encodeInput } from '../../schema/input.ts';
import { until } from './wait.ts';

/** A stock room, once its state has arrived, with every message and its closing kept. */
export async function entered(joining: Promise<Room>) {
  const room = await joining;
  const messages = [];
  const extras = {
    closed: undefined as { code: number; reason?: string } | undefined,
    /** Every message of that type so far. */
    received: (type) => messages.filter((each) => each.type === type).map((each) => each.message),
    press: (buttons, tick?) => room.sendBytes('input', encodeInput({ input: buttons, tick })),
    say: (type, text = '') => room.sendBytes(type, new TextEncoder().encode(text)),
    /** Ends the socket without a goodbye, as a lost network does. */
    drop: () => room.connection.transport['ws'].terminate(),
  };
  const player = Object.assign(room, extras);
  room.onMessage('*', (type, message) => messages.push({ type, message }));
  room.onLeave((code, reason) => (player.closed = { code, reason }));
  const hasState = () => room.state.tick !== undefined;
  await until(() => hasState() || player.closed);
  if (!hasState()) throw new Error(`Closed with ${player.closed.code} before any state.`);
  return player;
}

/** The first message of a type, once it has come. */
export async function messageOf(player, type) {
  await until(() => player.received(type).length > 0);
  return player.received(type)[0];
}

/** The car that a session drives, as this client sees it. */
export function carOf(player, sessionId = player.sessionId) {
  return [...player.state.cars.values()].find((car) => car.sessionId === sessionId);
}
