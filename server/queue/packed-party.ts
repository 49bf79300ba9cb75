// A party or a ticket as plain data, from which another process makes the same one.
import type { SearchTerms } from '../../schema/queue.ts';
import type { Seat } from '../matchmaking/seats.ts';
import type { Guest } from './guests.ts';

/** Raise its number when any of these shapes changes. */
export const PARTY_LABEL = 'party 1';

export type PackedGuest = Pick<
  Guest,
  'sessionId' | 'shownId' | 'request' | 'tokens' | 'hasArrived'
>;

export interface PackedSearch {
  id: string;
  waitedMs: number;
  seats?: Seat[];
}

export interface PackedParty {
  terms: SearchTerms;
  guests: PackedGuest[];
  search?: PackedSearch;
}
