// The rooms `queue` and `party`. They have no state, and say everything in messages.
import type { RefusalReason } from './api.ts';
import type { ServerMessages } from './messages.ts';

export const QUEUE_ROOM = 'queue';
export const PARTY_ROOM = 'party';

export const MAX_PARTY_SIZE = 16;
/** From `seat` until the match is called off without that player. */
export const ARRIVAL_SECONDS = 12;

/** What to search for. It is also what the leader sends as `choose`, in JSON. */
export interface SearchTerms {
  game: string;
  rated: boolean;
}

export type PartyRequest = 'ready' | 'choose' | 'name';

export interface PartyMember {
  sessionId: string;
  playerId?: string;
  name: string;
  /** Their connection is down, and their place is kept. */
  away: boolean;
}

export interface PartyView extends SearchTerms {
  /** `matched` lasts from `seat` until play begins. */
  status: 'idle' | 'searching' | 'matched';
  /** A session id. */
  leader: string;
  members: PartyMember[];
}

export interface SearchProgress {
  waitedSeconds: number;
  /** In this pool, the reader included. */
  players: number;
  /** The whole wait that is usual now. Null if there is nothing to tell it from. */
  estimateSeconds: number | null;
  /** A match was found, and no room could be had for it. */
  isServerFull: boolean;
}

/** Why a search did not start, or has ended without a match. */
export type StopReason =
  RefusalReason | 'not_leader' | 'too_big' | 'members_changed' | 'missed' | 'replaced';

/** What a Colyseus SDK needs to enter a room. */
export interface SeatReservation {
  room: {
    name: string;
    roomId: string;
    processId: string;
    publicAddress?: string;
    clients: number;
    maxClients?: number;
  };
  sessionId: string;
}

export interface PartyMessages extends Pick<ServerMessages, 'announcement' | 'banned' | 'moving'> {
  /** On arrival, and whenever any of it changes. */
  party: PartyView;
  searching: SearchProgress;
  seat: SeatReservation;
  refused: { reason: StopReason; message: string };
}
