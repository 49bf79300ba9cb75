// What the routes under `/admin/api` give. Times are in ISO 8601.
import type { RoomDetails } from './api.ts';
import type { BanNotice, Device, NamedPlayer, PlayedMatch, Profile } from './players.ts';

/** How long a kick keeps someone out. */
export const KICK_SECONDS = 60;
export const AUDIT_PAGE_ENTRIES = 100;

/** Someone in a room, as an operator sees them. */
export interface Attendee {
  sessionId: string;
  playerId?: string;
  name: string;
  address: string;
  hasSeat: boolean;
}

export interface AttendedRoom extends RoomDetails {
  /** Null if its process does not say. */
  attendees: Attendee[] | null;
}

/** An item of `GET /admin/api/fleet`. */
export interface ProcessView {
  processId: string;
  /**
   * `emptied`: an operator has sent its rooms away, and it takes no others.
   * `older`: of a release that tells nobody who is in its rooms, and follows no order.
   */
  status: 'running' | 'emptied' | 'draining' | 'silent' | 'older';
  rooms: AttendedRoom[];
}

export interface FoundPlayer extends NamedPlayer {
  /** The operator's own id, if they sign in with the operator. */
  userId: string | null;
  /** From where they last signed in. */
  address: string | null;
  createdAt: string;
}

export interface Ban extends BanNotice {
  id: string;
  playerId: string | null;
  /** The player's, if they still exist. */
  name: string | null;
  address: string | null;
  createdAt: string;
}

export interface Report {
  id: string;
  at: string;
  reporterId: string;
  reporterName: string;
  /** Null for a record without a player. */
  playerId: string | null;
  /** Null for a report of a name. */
  matchId: string | null;
  /** As it was when reported. */
  name: string;
  reason: string;
}

export interface AuditEntry {
  at: string;
  action: string;
  playerId: string | null;
  details: Record<string, unknown>;
  /** The operator's. */
  address: string;
}

/** `GET /admin/api/players/:id`, and `GET /api/me/export`. */
export interface Dossier extends FoundPlayer, Pick<Profile, 'ratings' | 'bests'> {
  isNameLocked: boolean;
  devices: Omit<Device, 'isCurrent'>[];
  matches: PlayedMatch[];
  bans: Ban[];
  ratingChanges: { matchId: string; game: string; at: string; before: number; after: number }[];
  reportsMade: Pick<Report, 'playerId' | 'matchId' | 'name' | 'reason' | 'at'>[];
  /** What operators have done to them. */
  actions: Pick<AuditEntry, 'at' | 'action' | 'details'>[];
}
