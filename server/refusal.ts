import type { RefusalReason } from '../schema/api.ts';
import { RefusalCode } from '../schema/messages.ts';
import type { BanNotice } from '../schema/players.ts';

/** Every reason for turning a request away, with the code that the client gets. */
const CODES: Record<RefusalReason, number> = {
  bad_options: RefusalCode.BAD_OPTIONS,
  not_signed_in: RefusalCode.NOT_SIGNED_IN,
  banned: RefusalCode.BANNED,
  address_limit: RefusalCode.OVER_LIMIT,
  join_rate: RefusalCode.OVER_LIMIT,
  request_rate: RefusalCode.OVER_LIMIT,
  private_rooms: RefusalCode.OVER_LIMIT,
  wrong_guesses: RefusalCode.OVER_LIMIT,
  spectator_share: RefusalCode.OVER_LIMIT,
  server_full: RefusalCode.FULL,
  room_full: RefusalCode.FULL,
  spectators_full: RefusalCode.FULL,
  overloaded: RefusalCode.FULL,
  draining: RefusalCode.FULL,
  unavailable: RefusalCode.FULL,
  room_failed: RefusalCode.FULL,
  unknown_game: RefusalCode.UNKNOWN_GAME,
  no_open_room: RefusalCode.NO_OPEN_ROOM,
  unknown_room: RefusalCode.UNKNOWN_ROOM,
  expired: RefusalCode.EXPIRED,
};

/** An expected "no", with a sentence for the person who asked. */
export class Refusal extends Error {
  readonly code: number;

  constructor(
    readonly reason: RefusalReason,
    message: string,
    readonly ban?: BanNotice,
  ) {
    super(message);
    this.code = CODES[reason];
  }
}

export const overLimit = (reason: RefusalReason, limit: string) =>
  new Refusal(reason, `Over the limit of ${limit}.`);

export function banned(ban: BanNotice): Refusal {
  const term = ban.until ? `until ${ban.until}` : 'for good';
  return new Refusal(
    'banned',
    `You are banned ${term}${ban.reason ? `: ${ban.reason}` : '.'}`,
    ban,
  );
}

export const draining = () => new Refusal('draining', 'This server is shutting down.');

export const outOfReach = () =>
  new Refusal('unavailable', 'That room cannot be reached now. Try again.');

export const nothingToWatch = () =>
  new Refusal('bad_options', 'A ticket or a party has no game to watch.');
