// A room as plain data, from which another process makes the same room.
import type { Game } from '../../engine/game.ts';
import { Match, saveLabel } from '../../engine/match.ts';
import type { RoomSetup } from '../hosted-room.ts';
import type { PackedBooking } from './booking.ts';
import type { Delays } from './even-delay.ts';
import type { PackedMember } from './member.ts';
import { type KeptResult, keptOf } from './results.ts';

/** Raise it when `PackedRoom` or any part of it changes. */
const PACK_FORMAT = 1;

export interface PackedRoom {
  setup: Pick<RoomSetup, 'options' | 'privateFor' | 'booking'>;
  /** In base 64. */
  match: string;
  members: PackedMember[];
  booking?: PackedBooking;
  delays?: Delays;
  playedAtTick: number;
}

export const packLabelOf = (game: Game): string => `${saveLabel(game)} in room ${PACK_FORMAT}`;

export const packMatch = (match: Match): string => Buffer.from(match.save()).toString('base64');

export const unpackMatch = (game: Game, { match }: PackedRoom): Match =>
  Match.restore(game, new Uint8Array(Buffer.from(match, 'base64')));

/** What would be stored if the room were closed instead: its runs, and no match. */
export function resultsOfClosing(game: Game, packed: PackedRoom): KeptResult[] {
  const match = unpackMatch(game, packed);
  match.abandon();
  for (const { sessionId } of packed.members) match.stand(sessionId);
  return match.results.flatMap((finish) => keptOf(game, finish) ?? []);
}
