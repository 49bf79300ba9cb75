import type { RefusalReason } from '../../schema/api.ts';
import { CloseCode, type RoomEnd } from '../../schema/messages.ts';
import { type SessionEnd, UNREACHABLE } from '../net/session.ts';

/** Why a room cannot be entered, or a stay in one has ended. */
export type Problem =
  | RefusalReason
  | RoomEnd
  | 'unreachable'
  /** For a reason that this page does not know. */
  | 'refused'
  /** For a cause that the server did not give, or that this page does not know. */
  | 'closed'
  /** The room closed while the connection was down. */
  | 'room_gone'
  | 'kicked'
  | 'removed'
  | 'replaced'
  | 'flooded'
  | 'not_loaded'
  | 'not_started';

/** What the player is offered, or else how soon the page tries again by itself. */
export type Remedy = 'newGame' | 'reload' | 'none' | { retryMs: number };

const SOON = { retryMs: 1500 };
const LATER = { retryMs: 5000 };

export const REMEDIES: Record<Problem, Remedy> = {
  bad_options: 'reload',
  not_signed_in: 'reload',
  banned: 'none',
  address_limit: LATER,
  join_rate: SOON,
  request_rate: SOON,
  private_rooms: LATER,
  wrong_guesses: LATER,
  spectator_share: LATER,
  server_full: { retryMs: 2000 },
  room_full: 'newGame',
  spectators_full: SOON,
  overloaded: LATER,
  draining: SOON,
  unavailable: SOON,
  room_failed: 'newGame',
  unknown_game: 'none',
  no_open_room: 'newGame',
  unknown_room: 'newGame',
  expired: 'newGame',

  empty: 'newGame',
  operator: 'newGame',
  idle: 'newGame',
  reclaimed: 'newGame',
  failed: 'newGame',
  stopping: 'newGame',
  called_off: 'none',

  unreachable: SOON,
  refused: LATER,
  closed: 'newGame',
  room_gone: 'newGame',
  kicked: 'newGame',
  removed: 'none',
  replaced: 'newGame',
  flooded: 'newGame',
  not_loaded: 'reload',
  not_started: 'reload',
};

const CLOSES: Record<(typeof CloseCode)[keyof typeof CloseCode], Problem> = {
  [CloseCode.LEFT]: 'closed',
  [CloseCode.BAD_FRAME]: 'bad_options',
  [CloseCode.KICKED]: 'kicked',
  [CloseCode.REMOVED]: 'removed',
  [CloseCode.JOIN_TIMEOUT]: 'unreachable',
  [CloseCode.REPLACED]: 'replaced',
  [CloseCode.ROOM_CLOSED]: 'closed',
  [CloseCode.TOO_MANY_MESSAGES]: 'flooded',
  [CloseCode.ROOM_FAILED]: 'failed',
  [CloseCode.SERVER_STOPPING]: 'stopping',
};

const ofClose = (code: number) => (CLOSES as Partial<Record<number, Problem>>)[code];

/** A newer server may use words that this page lacks. */
const ifKnown = (word?: Problem) => (word && Object.hasOwn(REMEDIES, word) ? word : undefined);

/** A join can fail at the matchmaker, which gives a reason, or on the room's socket. */
export function problemOfRefusal(refusal: { code?: number; reason?: RefusalReason }): Problem {
  const { code = UNREACHABLE, reason } = refusal;
  if (reason) return ifKnown(reason) ?? 'refused';
  // The server closes a socket that comes too late with a code of Colyseus's own.
  const isHttpStatus = code >= 400 && code < 600;
  const problem = ofClose(code) ?? (isHttpStatus ? 'refused' : 'unreachable');
  return problem === 'stopping' ? 'draining' : problem;
}

/** Of a seat that could not be taken up again. */
export function problemOfLostSeat(refusal?: Problem): Problem {
  return refusal === 'unknown_room' ? 'room_gone' : 'expired';
}

export const isLostSeat = (problem: Problem): boolean =>
  problem === 'expired' || problem === 'room_gone';

export function problemOfEnd({ code, closing, refusal }: SessionEnd): Problem {
  const problem = ifKnown(closing) ?? ofClose(code);
  return problem && problem !== 'unreachable' ? problem : problemOfLostSeat(refusal);
}
