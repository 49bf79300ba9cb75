import type { Game } from '../engine/game.ts';
import type { Chosen } from '../engine/options.ts';
import type { Attendee } from '../schema/admin.ts';
import type { RoomEnd } from '../schema/messages.ts';
import type { BanNotice } from '../schema/players.ts';
import type { PackedRoom } from './core/packing.ts';
import type { Peer } from './core/peer.ts';
import type { Listing } from './listing.ts';
import type { RoomServices } from './services.ts';

/** Of a room that the queue opens for one match. */
export interface BookingTerms {
  isRated: boolean;
}

/** `absent` has the session ids of those because of whom the match is off. */
export type BookingState = { phase: 'gathering' | 'begun' } | { phase: 'off'; absent: string[] };

/** From the server alone: nothing that a client sends reaches a room unchecked. */
export interface RoomSetup {
  roomId: string;
  isPrivate: boolean;
  /** The address that asked for it, if it is private and not the queue's. */
  privateFor?: string;
  options: Chosen;
  booking?: BookingTerms;
  /** These two are for a room that has come from another process. */
  packed?: PackedRoom;
  version?: number;
  services: RoomServices;
}

/** Checked and cleaned by the matchmaker. */
export interface SeatRequest {
  name: string;
  /** The arcade gave the name, so the player cannot change it. */
  isNameFixed?: boolean;
  playerId?: string;
  userId?: string;
  spectate: boolean;
  ranked: boolean;
  address: string;
  /** This very room was asked for, by its code. */
  isInvited?: boolean;
  /** The same for those who have come through the queue together. */
  party?: string;
}

export type Reservation =
  | { sessionId: string }
  | {
      /** `address` and `spectator_share`: the address has all the places that one may have. */
      refused: 'full' | 'closing' | 'address' | 'spectator_share';
    };

/** In the order asked, or why there are none. `index` says whose request was refused. */
export type GroupReservation =
  { sessionIds: string[] } | (Extract<Reservation, { refused: string }> & { index?: number });

/** The people in a room, and what an operator can do to them. */
export interface Attendees {
  list(): Attendee[];
  rename(sessionId: string, name: string): void;
  /** For good. With a ban, they are told of it first. */
  remove(sessionId: string, ban?: BanNotice): void;
  announce(text: string): void;
}

/** How a room or a party leaves for another process. */
export interface Moving<Packed> {
  /** Only a process that has the same label can unpack it. */
  readonly label: string;
  /** Nobody is halfway in, and no result halfway out. */
  readonly isSettled: boolean;
  /** From `pack` until `stay`. Nothing happens in it, and nobody gets in. */
  readonly isFrozen: boolean;
  /** As JSON can carry it. Rejects if the game cannot be saved. */
  pack(): Promise<Packed>;
  /** It goes on here. With `version`, it is listed as that from now on. */
  stay(version?: number): void;
  /** Closes it with no result, and tells its people to reconnect for this long. */
  go(seconds: number): void;
}

/** `moved`: it goes on elsewhere. */
export type Departure = RoomEnd | 'moved';

/** A room as the process that hosts it sees it. */
export interface HostedRoom {
  readonly roomId: string;
  readonly listing: Listing;
  /** Whether closing now would cut a game short. A drain waits while this holds. */
  readonly isInPlay: boolean;
  /** Since a player last sat down, pressed something or asked for a game. */
  readonly idleSeconds: number;
  /** Resolves once the room has gone, however that came about. It never rejects. */
  readonly closed: Promise<Departure>;
  readonly attendees: Attendees;
  readonly moving: Moving<PackedRoom> & {
    /** It has come from another process, and none of its people has yet. */
    readonly isUnvisited: boolean;
    /** Runs `work` as soon as the room is not held. */
    run(work: () => void): void;
  };
  /** Only if the queue opened it. */
  readonly bookingState?: BookingState;
  reserve(request: SeatRequest): Reservation;
  /** Seats for all of them, or for none. */
  reserveAll(requests: SeatRequest[]): GroupReservation;
  /** The session that a reconnection token continues, if any. */
  sessionForToken(token: string): string | null;
  /** Takes no more players, and warns those who are here. */
  beginDrain(seconds: number): void;
  /** Ends every game in the room as if its player had left, then closes the sockets. */
  close(end: RoomEnd): Promise<Departure>;
}

/** A room with no game and no state: a party, or a ticket. */
export interface PlainRoom extends Pick<
  HostedRoom,
  'listing' | 'attendees' | 'reserve' | 'sessionForToken'
> {
  readonly moving: Moving<unknown>;
  mayConnect(sessionId: string, token: string): boolean;
  onConnect(peer: Peer): void;
  onAcknowledge(peer: Peer): void;
  onData(peer: Peer, type: string, bytes: Uint8Array): void;
  onOffence(peer: Peer, code: number, reason: string): void;
  onDisconnect(peer: Peer, hasLeft: boolean): void;
  close(code: number, reason: string): void;
}

/** A game's Colyseus room: what the server is handed for each game. */
export interface RoomClass {
  readonly game: Game;
  new (): HostedRoom;
}
