import type { Logger } from 'pino';
import type { SeatRequest } from '../../rooms/hosted-room.ts';
import { cleanName } from '../../schema/names.ts';
import { withDeadline } from '../deadline.ts';
import type { Authenticate, Visitor } from '../hooks.ts';
import { Refusal } from '../refusal.ts';

/** Under the 5 s after which deploy/nginx.conf takes a process for hung. */
const ANSWER_MS = 3000;

/** Rejects with a `Refusal`. */
export type SignIn = (
  visitor: Visitor,
) => Promise<Pick<SeatRequest, 'playerId' | 'name' | 'isNameFixed'>>;

/** Asks the host's hook who a visitor is. A hook that fails lets nobody in. */
export function signInThrough(authenticate: Authenticate, log: Logger): SignIn {
  async function ask(visitor: Visitor) {
    const answer = await authenticate(visitor);
    if (!answer) return;
    const name = cleanName(answer.name ?? visitor.name);
    return { playerId: answer.playerId?.toString(), name, isNameFixed: !!answer.name };
  }

  return async (visitor) => {
    const identity = await withDeadline(ask(visitor), ANSWER_MS).catch((error: unknown) => {
      log.error({ err: error }, 'The authenticate hook failed');
      throw new Refusal('unavailable', 'The server cannot check who you are just now. Try again.');
    });
    if (!identity) throw new Refusal('not_signed_in', 'Sign in to play here.');
    return identity;
  };
}
