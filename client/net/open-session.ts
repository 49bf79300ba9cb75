import { Link, reserveSeat } from './link.ts';
import { LiveSession } from './live-session.ts';
import { RefusalCode, type ServerMessages } from '../../schema/messages.ts';
import { type Session, SessionError, type SessionRequest } from './session.ts';

const JOIN_TIMEOUT_MS = 15_000;

/** Enters a room, and resolves once its state has come. Rejects with a `SessionError`. */
export async function openSession<
  State extends { tick: number } = { tick: number },
  Messages = ServerMessages,
>(request: SessionRequest): Promise<Session<State, Messages>> {
  const { endpoint, games, destination } = request;
  const signal = AbortSignal.timeout(JOIN_TIMEOUT_MS);
  const reservation = await reserveSeat(request, signal);
  const game = games.find(({ name }) => name === reservation.room.name);
  if (!game) {
    const message = `That room is for ${reservation.room.name}, a game that this client lacks.`;
    throw new SessionError(RefusalCode.UNKNOWN_GAME, message, 'unknown_game');
  }
  const flags = { loading: destination.kind === 'resume', sparse: request.isSparse };
  const link = new Link<State>(endpoint, reservation, flags, signal);
  await link.ready;
  return new LiveSession(request, game, link);
}
