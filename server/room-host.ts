import { randomInt } from 'node:crypto';
import { matchMaker } from 'colyseus';
import type { GameName } from '../games/catalog.ts';
import { chooseOptions } from '../engine/options.ts';
import type { HostedRoom, RoomClass, RoomSetup } from '../rooms/hosted-room.ts';
import type { Listing } from '../rooms/listing.ts';
import type { RoomServices } from '../rooms/services.ts';
import { ROOM_CODE_ALPHABET, ROOM_CODE_LENGTH } from '../schema/room-code.ts';
import type { AddressQuota } from './guards/address-limits.ts';
import type { OverloadWatch } from './guards/overload.ts';
import { Refusal } from './refusal.ts';

export interface RoomRequest {
  game: GameName;
  /** The address that asked for a private room. Absent for a public one. */
  privateFor?: string;
}

interface HostOptions {
  games: readonly RoomClass[];
  maxRooms: number;
  privateRooms: AddressQuota;
  overload: OverloadWatch;
  services: RoomServices;
}

/** The rooms of this process, and whether it can take another. */
export class RoomHost {
  isDraining = false;
  readonly rooms = new Set<HostedRoom>();
  /** Rooms open or being opened. */
  roomCount = 0;
  onRoomCountChange = () => {};

  constructor(private readonly options: HostOptions) {}

  listings(): Listing[] {
    return Array.from(this.rooms, (room) => room.listing);
  }

  /** Why this process would not open a room now, if it would not. */
  refusal(): Refusal | undefined {
    if (this.isDraining) return new Refusal('draining', 'This server is shutting down.');
    if (this.roomCount >= this.options.maxRooms) {
      return new Refusal('server_full', 'The server is full: it cannot open another room.');
    }
    if (this.options.overload.isOverloaded) {
      return new Refusal('overloaded', 'The server is too busy to open another room.');
    }
  }

  async open({ game, privateFor }: RoomRequest): Promise<Listing> {
    const release = this.claimCapacity(privateFor);
    const setup: RoomSetup = {
      roomId: newRoomCode(),
      isPrivate: privateFor !== undefined,
      options: chooseOptions(
        this.options.games.find((each) => each.game.name === game)?.game.options ?? {},
      ),
      services: this.options.services,
    };
    try {
      return (await matchMaker.handleCreateRoom(game, setup)) as Listing;
    } finally {
      const room = matchMaker.getLocalRoomById(setup.roomId) as unknown as HostedRoom | undefined;
      if (room) this.track(room, release);
      else release();
    }
  }

  private claimCapacity(privateFor: string | undefined): () => void {
    const refusal = this.refusal();
    if (refusal) throw refusal;
    const { privateRooms } = this.options;
    const releaseAddress = privateFor === undefined ? () => {} : privateRooms.claim(privateFor);
    if (!releaseAddress) {
      const limit = `${privateRooms.limit} private rooms per address (half of --ip-limit)`;
      throw new Refusal('private_rooms', `Over the limit of ${limit}.`);
    }
    this.roomCount++;
    this.onRoomCountChange();
    return () => {
      this.roomCount--;
      this.onRoomCountChange();
      releaseAddress();
    };
  }

  private track(room: HostedRoom, release: () => void): void {
    this.rooms.add(room);
    void room.closed.then(() => {
      this.rooms.delete(room);
      release();
    });
  }
}

function newRoomCode(): string {
  const letter = () => ROOM_CODE_ALPHABET.charAt(randomInt(ROOM_CODE_ALPHABET.length));
  return Array.from({ length: ROOM_CODE_LENGTH }, letter).join('');
}
