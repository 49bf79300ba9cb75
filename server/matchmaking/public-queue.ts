import type { GameName } from '../../games/catalog.ts';
import type { Listing } from '../../rooms/base/listing.ts';
import type { SeatRequest } from '../../rooms/base/member.ts';
import type { Fleet } from '../fleet/fleet.ts';
import { Refusal } from '../refusal.ts';

export interface Seat {
  room: Listing;
  sessionId: string;
}

/** A seat in that room, or nothing if it is full. */
export type TrySeat = (room: Listing, request: SeatRequest) => Promise<Seat | undefined>;

interface Waiter {
  request: SeatRequest;
  resolve(seat: Seat): void;
  reject(error: unknown): void;
}

/** Those that may have a place for this request, the fullest first. */
export function publicRoomsFor(rooms: Listing[], { spectate }: { spectate: boolean }): Listing[] {
  return rooms
    .filter((room) => !room.private && (spectate || room.metadata.open))
    .sort((a, b) => b.metadata.players - a.metadata.players);
}

/**
 * Seats the players of one game in public rooms. They go in batches under the fleet's lock, and a
 * room opens only when every other has said no, so simultaneous joins fill rooms exactly.
 */
export class PublicQueue {
  private waiting: Waiter[] = [];
  private isRunning = false;

  constructor(
    private readonly game: GameName,
    private readonly fleet: Fleet,
    private readonly trySeat: TrySeat,
  ) {}

  seat(request: SeatRequest): Promise<Seat> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ request, resolve, reject });
      if (!this.isRunning) void this.run();
    });
  }

  private async run(): Promise<void> {
    this.isRunning = true;
    while (this.waiting.length > 0) {
      const batch = this.waiting.splice(0);
      try {
        await this.fleet.exclusively(this.game, () => this.place(batch));
      } catch (error) {
        for (const waiter of batch) waiter.reject(error);
      }
    }
    this.isRunning = false;
  }

  private async place(batch: Waiter[]): Promise<void> {
    const rooms = publicRoomsFor(await this.fleet.list(this.game), { spectate: false });
    for (const waiter of batch) {
      try {
        waiter.resolve(await this.placeOne(rooms, waiter.request));
      } catch (error) {
        waiter.reject(error);
      }
    }
  }

  /** `rooms` carries over to the next in the batch: full ones leave it and new ones join it. */
  private async placeOne(rooms: Listing[], request: SeatRequest): Promise<Seat> {
    for (let room = rooms[0]; room; room = rooms[0]) {
      const seat = await this.trySeat(room, request);
      if (seat) return seat;
      rooms.shift();
    }
    const room = await this.fleet.open({ game: this.game });
    rooms.push(room);
    return seatInNewRoom(this.trySeat, room, request);
  }
}

export async function seatInNewRoom(trySeat: TrySeat, room: Listing, request: SeatRequest) {
  const seat = await trySeat(room, request);
  if (!seat) throw new Refusal('unavailable', 'The new room closed at once. Try again.');
  return seat;
}
