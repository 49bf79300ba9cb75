import type { Listing } from '../../rooms/listing.ts';
import type { Reservation, SeatRequest } from '../../rooms/hosted-room.ts';
import type { RoomRequest } from '../room-host.ts';

/** The rooms of every process, as the matchmaker needs them. Calls reject with a `Refusal`. */
export interface Fleet {
  list(game?: string): Promise<Listing[]>;
  find(roomId: string): Promise<Listing | undefined>;
  /** A room that has gone, or does not answer, is `full`. */
  reserve(room: Listing, request: SeatRequest): Promise<Reservation>;
  sessionForToken(room: Listing, token: string): Promise<string | null>;
  /** On the least loaded process that has capacity. It is listed by the time this resolves. */
  open(request: RoomRequest): Promise<Listing>;
  /** Runs `work` while no other process opens a public room of this game. */
  exclusively<T>(game: string, work: () => Promise<T>): Promise<T>;
}
