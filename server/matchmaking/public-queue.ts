import { type GameName, GAMES } from '../../games/catalog.ts';
import type { Listing } from '../../rooms/listing.ts';
import type { SeatRequest } from '../../rooms/hosted-room.ts';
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
    for (const room of rooms) await this.fill(room, batch);
    while (batch.length > 0) {
      const room = await this.fleet.open({ game: this.game });
      const before = batch.length;
      await this.fill(room, batch);
      if (batch.length === before) throw closedAtOnce();
    }
  }

  /** Takes waiters off the batch until the room is full. They ask together: it may be far away. */
  private async fill(room: Listing, batch: Waiter[]): Promise<void> {
    for (let isFull = false; !isFull && batch.length > 0;) {
      const group = batch.splice(0, GAMES[this.game].seats + 1);
      const isAnswered = await Promise.all(group.map((waiter) => this.offer(room, waiter)));
      batch.unshift(...group.filter((_, index) => !isAnswered[index]));
      isFull = isAnswered.includes(false);
    }
  }

  /** False if the room is full, and the waiter still waits. */
  private async offer(room: Listing, waiter: Waiter): Promise<boolean> {
    try {
      const seat = await this.trySeat(room, waiter.request);
      if (!seat) return false;
      waiter.resolve(seat);
    } catch (error) {
      waiter.reject(error);
    }
    return true;
  }
}

const closedAtOnce = () => new Refusal('unavailable', 'The new room closed at once. Try again.');

export async function seatInNewRoom(trySeat: TrySeat, room: Listing, request: SeatRequest) {
  const seat = await trySeat(room, request);
  if (!seat) throw closedAtOnce();
  return seat;
}
