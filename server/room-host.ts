import type { Chosen } from '../engine/options.ts';
import type { PackedRoom } from '../rooms/core/packing.ts';
import type {
  BookingState,
  BookingTerms,
  Departure,
  HostedRoom,
  PlainRoom,
  RoomSetup,
} from '../rooms/hosted-room.ts';
import type { Listing } from '../rooms/listing.ts';
import type { RoomServices } from '../rooms/services.ts';
import { chooseKind, type GameOffer, type RoomKind } from './games.ts';
import type { AddressQuota } from './guards/address-limits.ts';
import type { Overload } from './guards/overload.ts';
import type { KeptCodes } from './matchmaking/kept-codes.ts';
import type { MoverCalls } from './moving/calls.ts';
import { newCode } from './new-code.ts';
import type { QueueCalls } from './queue/calls.ts';
import { draining, overLimit, Refusal } from './refusal.ts';

/** Longer than any lull in a game, and than a dropped player's seat is kept. */
export const RECLAIM_AFTER_IDLE_SECONDS = 60;

/** For this long after a room has gone, others may ask what became of it. */
const REMEMBERED_MS = 30_000;

/** It travels between processes, and those of the first release know `game` and `privateFor`. */
export interface RoomRequest {
  game: string;
  options?: Chosen;
  /** The address that asked for a private room. Absent for a public one. */
  privateFor?: string;
  /** A kept code, to open its room again. If that is open already, it is the answer. */
  code?: string;
  /** Whether a full process may close an idle room to open this one. */
  mayReclaim?: boolean;
  /** For one match of the queue. Such a room is private, but its code is not kept. */
  booking?: BookingTerms;
  /** Its process must know `reserveAll`, which one of the first release does not. */
  isForGroup?: boolean;
  /** With `code`, these two open a room that has come from another process. */
  packed?: PackedRoom;
  version?: number;
}

/** What the host reports, for the operator's metrics. */
export interface HostObserver {
  reopened(game: string): void;
  roomClosed(cause: Departure): void;
}

interface HostParts {
  games: readonly GameOffer[];
  /** Of the rooms and parties that this process can unpack. */
  labels: readonly string[];
  maxRooms: number;
  privateRooms: AddressQuota;
  overload: Overload;
  codes: KeptCodes;
  observer: HostObserver;
  services: RoomServices;
  createRoom(game: string, setup: RoomSetup): Promise<HostedRoom>;
}

/** The rooms of this process, and whether it can take another. */
export class RoomHost {
  isDraining = false;
  /** An operator has sent its rooms away, and it opens no others. */
  isEmptied = false;
  readonly rooms = new Map<string, HostedRoom>();
  /** By code, tickets too. They do not count as rooms. */
  readonly parties = new Map<string, PlainRoom>();
  /** What answers those calls to this process. The queue and the mover set them. */
  queue: QueueCalls | undefined;
  mover: MoverCalls | undefined;
  /** A fleet sets these two. */
  onRoomCountChange = () => {};
  /** The room of another process that took this code first, if one did. */
  findRival: (code: string) => Promise<Listing | undefined> = () => Promise.resolve(undefined);

  private readonly opening = new Map<string, Promise<Listing>>();
  /** Closing, and their places are taken by others already. */
  private readonly reclaimed = new Set<HostedRoom>();
  /** By code: those that have lately moved away, and the queue's that have closed. */
  private readonly gone = new Map<string, BookingState | 'moved'>();

  constructor(private readonly parts: HostParts) {}

  get games(): readonly GameOffer[] {
    return this.parts.games;
  }

  get labels(): readonly string[] {
    return this.parts.labels;
  }

  /** Rooms open or being opened. */
  get roomCount(): number {
    return this.rooms.size + this.opening.size - this.reclaimed.size;
  }

  get takesPlayers(): boolean {
    return this.parts.overload.takesPlayers;
  }

  /** Whether that room is open here, or being opened. */
  has(roomId: string): boolean {
    return this.rooms.has(roomId) || this.opening.has(roomId);
  }

  /** A room, or a party. */
  find(code: string): HostedRoom | PlainRoom | undefined {
    return this.rooms.get(code) ?? this.parties.get(code);
  }

  /** A room is listed before it is open, so someone may ask for it in between. */
  async whileOpening(code: string): Promise<void> {
    await this.opening.get(code)?.catch(() => {});
  }

  /** It was here a moment ago, and goes on elsewhere. */
  hasLeft(code: string): boolean {
    return this.gone.get(code) === 'moved' && !this.find(code);
  }

  bookingOf(roomId: string): BookingState | undefined {
    const state = this.rooms.get(roomId)?.bookingState ?? this.gone.get(roomId);
    return state === 'moved' ? undefined : state;
  }

  noteGone(code: string, fate: BookingState | 'moved' | undefined): void {
    if (!fate) return void this.gone.delete(code);
    this.gone.set(code, fate);
    setTimeout(() => this.gone.get(code) === fate && this.gone.delete(code), REMEMBERED_MS).unref();
  }

  listings(): Listing[] {
    return Array.from(this.rooms.values(), (room) => room.listing);
  }

  /** Why this process would not open a room now without closing another, if it would not. */
  refusal(): Refusal | undefined {
    if (this.isDraining) return draining();
    if (this.isEmptied) return new Refusal('draining', 'An operator has emptied this server.');
    if (!this.parts.overload.takesRooms) {
      return new Refusal('overloaded', 'The server is too busy to open another room.');
    }
    if (this.roomCount >= this.parts.maxRooms) {
      const limit = `all ${this.parts.maxRooms} of its rooms are in use (--max-rooms)`;
      return new Refusal('server_full', `The server is full: ${limit}.`);
    }
  }

  /** The room that would be closed to open another, if only the limit on rooms is in the way. */
  reclaimable(): HostedRoom | undefined {
    if (this.refusal()?.reason !== 'server_full') return;
    return [...this.rooms.values()]
      .filter((room) => room.idleSeconds >= RECLAIM_AFTER_IDLE_SECONDS)
      .filter((room) => !this.reclaimed.has(room) && !room.moving.isFrozen)
      .sort((a, b) => b.idleSeconds - a.idleSeconds)[0];
  }

  /** Rejects with a `Refusal`. */
  async open(request: RoomRequest): Promise<Listing> {
    const roomId = request.code ?? newCode();
    const known = this.rooms.get(roomId)?.listing ?? this.opening.get(roomId);
    if (known) return known;

    const kind = chooseKind(this.games, request.game, request.options);
    const releaseAddress = this.makeSpace(request);
    const opened = this.create(roomId, kind, request, releaseAddress);
    this.opening.set(roomId, opened);
    this.onRoomCountChange();
    return opened;
  }

  /** Returns how to give the room back to the address that asked for it. */
  private makeSpace({ privateFor, mayReclaim, packed }: RoomRequest): () => void {
    const idle = mayReclaim ? this.reclaimable() : undefined;
    const refusal = this.refusal();
    if (refusal && !idle) throw refusal;

    const { privateRooms } = this.parts;
    const releaseAddress = privateFor === undefined ? () => {} : privateRooms.claim(privateFor);
    if (!releaseAddress && !packed) {
      const limit = `${privateRooms.limit} private rooms per address (half of --ip-limit)`;
      throw overLimit('private_rooms', limit);
    }
    if (idle) {
      this.reclaimed.add(idle);
      void idle.close('reclaimed');
    }
    return releaseAddress ?? (() => {});
  }

  private async create(
    roomId: string,
    kind: RoomKind,
    { privateFor, code, booking, packed, version }: RoomRequest,
    releaseAddress: () => void,
  ): Promise<Listing> {
    const { services, codes, observer } = this.parts;
    const isPrivate = privateFor !== undefined || booking !== undefined;
    let room: HostedRoom | undefined;
    try {
      const setup = { roomId, isPrivate, privateFor, booking, packed, version, services };
      room = await this.make(kind, { ...setup, options: kind.options });
      const rival = code === undefined ? undefined : await this.findRival(code);
      if (rival) return rival;

      if (privateFor !== undefined) codes.keep(room, kind);
      if (code !== undefined && !packed) observer.reopened(kind.game.name);
      this.track(room, releaseAddress);
      return room.listing;
    } finally {
      if (!this.rooms.has(roomId)) {
        // A copy that is not wanted must not store its games' results.
        if (packed) room?.moving.go(0);
        await room?.close('empty');
        releaseAddress();
        this.opening.delete(roomId);
        this.onRoomCountChange();
      }
    }
  }

  private async make({ game }: RoomKind, setup: RoomSetup): Promise<HostedRoom> {
    try {
      return await this.parts.createRoom(game.name, setup);
    } catch (error) {
      setup.services.log.error({ err: error, game: game.name }, 'A room could not be made');
      throw new Refusal('room_failed', 'The game hit an error while its room was being made.');
    }
  }

  private track(room: HostedRoom, releaseAddress: () => void): void {
    this.opening.delete(room.roomId);
    this.rooms.set(room.roomId, room);
    void room.closed.then((cause) => {
      this.rooms.delete(room.roomId);
      this.reclaimed.delete(room);
      this.noteGone(room.roomId, cause === 'moved' ? cause : room.bookingState);
      releaseAddress();
      this.parts.observer.roomClosed(cause);
      this.onRoomCountChange();
    });
  }
}
