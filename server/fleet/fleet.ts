import type { BookingState, Reservation, SeatRequest } from '../../rooms/hosted-room.ts';
import type { Listing } from '../../rooms/listing.ts';
import type { ProcessView } from '../../schema/admin.ts';
import type { GameOffer } from '../games.ts';
import type { MoverCalls } from '../moving/calls.ts';
import type { QueueCalls } from '../queue/calls.ts';
import type { RoomRequest } from '../room-host.ts';
import type { Headcount } from './headcount.ts';
import type { Index, TopRooms } from './indexes.ts';
import type { Neighbours } from './neighbours.ts';

/** Why a room gave no seat: its own answer, or its process's. A room that has gone is `closing`. */
export type Denial =
  Extract<Reservation, { refused: string }>['refused'] | 'draining' | 'overloaded' | 'unavailable';

export type SeatAnswer = { sessionId: string } | { refused: Denial };

/** In the order asked. `index` says whose request was refused. */
export type GroupAnswer = { sessionIds: string[] } | { refused: Denial; index?: number };

/** Makes one of these calls on any process. Its argument and its answer travel as JSON. */
export type Ask<Calls extends Record<keyof Calls, (argument: never) => unknown>> = <
  Name extends keyof Calls,
>(
  processId: string,
  name: Name,
  argument: Parameters<Calls[Name]>[0],
) => Promise<Awaited<ReturnType<Calls[Name]>>>;

/** The rooms of every process, as the matchmaker needs them. Calls reject with a `Refusal`. */
export interface Fleet {
  /** What each process offers, this one's first. A game is here once for each that has it. */
  games(): readonly GameOffer[];
  /** Every room. It grows with the fleet, so nothing that is asked often may use it. */
  list(): Promise<Listing[]>;
  /** At most the first `count` rooms of an index: fewer, if some are out of reach. */
  top(index: Index, count: number): Promise<TopRooms>;
  /** In all rooms, private ones too. */
  headcount(): Promise<Headcount>;
  /** A room, or a party. */
  find(roomId: string): Promise<Listing | undefined>;
  reserve(room: Listing, request: SeatRequest): Promise<SeatAnswer>;
  /** Seats for all of them, or for none. */
  reserveAll(room: Listing, requests: SeatRequest[]): Promise<GroupAnswer>;
  /** Of a room that the queue opened, until a while after it has closed. */
  bookingOf(room: Listing): Promise<BookingState | null>;
  sessionForToken(room: Listing, token: string): Promise<string | null>;
  /**
   * On the least loaded process that has the game and capacity, or else in place of the room that
   * has been idle longest. It is listed by the time this resolves.
   */
  open(request: RoomRequest): Promise<Listing>;
  /** Every process, with its rooms and who is in them. */
  describe(): Promise<ProcessView[]>;
  /** The process that pairs. It is this one if no other has asked lately, so ask often. */
  choosePairer(): Promise<string>;
  askQueue: Ask<QueueCalls>;
  askMover: Ask<MoverCalls>;
  readonly neighbours: Neighbours;
  /** Runs `work` while no other process holds the lock of that name. */
  exclusively<T>(lock: string, work: () => Promise<T>): Promise<T>;
}
