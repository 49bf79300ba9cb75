import type { SeatRequest } from '../../rooms/hosted-room.ts';
import type { Listing } from '../../rooms/listing.ts';
import type { Denial, Fleet } from '../fleet/fleet.ts';
import { inOrder } from '../fleet/indexes.ts';
import { defaultVariantOf, type RoomKind } from '../games.ts';
import type { Seat, Seats } from './seats.ts';

interface Waiter {
  request: SeatRequest;
  resolve(seat: Seat): void;
  reject(error: unknown): void;
}

/** Those that may have a place, the best first. */
export function publicRoomsOf(
  fleet: Fleet,
  { game, variant }: RoomKind,
  { spectate }: { spectate: boolean },
): AsyncIterable<Listing> {
  return inOrder(fleet, { of: spectate ? 'watchable' : 'open', game: game.name, variant });
}

/** Also the name of its lock, which for the default options is the one the first release takes. */
export function queueNameOf({ game, variant }: RoomKind): string {
  return variant === defaultVariantOf(game) ? game.name : `${game.name}/${variant}`;
}

/** Seats a party in the fullest public room that takes it whole. Rejects with a `Refusal`. */
export function seatTogether(fleet: Fleet, seats: Seats, kind: RoomKind, requests: SeatRequest[]) {
  async function ask(room: Listing): Promise<Seat[] | Denial> {
    const answer = await fleet.reserveAll(room, requests);
    if ('sessionIds' in answer) return answer.sessionIds.map((sessionId) => ({ room, sessionId }));
    if (answer.refused === 'address') throw seats.refusalFor('address', { spectate: false });
    return answer.refused;
  }

  return fleet.exclusively(queueNameOf(kind), async (): Promise<Seat[]> => {
    const { game, options } = kind;
    for await (const room of publicRoomsOf(fleet, kind, { spectate: false })) {
      const answer = room.metadata.players + requests.length <= game.seats.max && (await ask(room));
      if (Array.isArray(answer)) return answer;
    }
    const answer = await ask(await fleet.open({ game: game.name, options, isForGroup: true }));
    if (typeof answer === 'string') throw seats.refusalFor(answer, { spectate: false });
    return answer;
  });
}

/**
 * Seats players in public rooms of one kind. They go in batches under the fleet's lock, and a
 * room opens only when every other has said no, so simultaneous joins fill rooms exactly.
 */
export class PublicQueue {
  private waiting: Waiter[] = [];
  private isRunning = false;

  constructor(
    private readonly kind: RoomKind,
    private readonly fleet: Fleet,
    private readonly seats: Seats,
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
        await this.fleet.exclusively(queueNameOf(this.kind), () => this.place(batch));
      } catch (error) {
        for (const waiter of batch) waiter.reject(error);
      }
    }
    this.isRunning = false;
  }

  private async place(batch: Waiter[]): Promise<void> {
    const { fleet, kind } = this;
    for await (const room of publicRoomsOf(fleet, kind, { spectate: false })) {
      await this.fill(room, batch);
      if (batch.length === 0) return;
    }
    while (batch.length > 0) {
      const room = await fleet.open({ game: kind.game.name, options: kind.options });
      const before = batch.length;
      const denial = await this.fill(room, batch);
      if (denial && batch.length === before) {
        throw this.seats.refusalFor(denial, { spectate: false });
      }
    }
  }

  /** Takes waiters off the batch until the room says no. They ask together: it may be far away. */
  private async fill(room: Listing, batch: Waiter[]): Promise<Denial | undefined> {
    while (batch.length > 0) {
      const group = batch.splice(0, this.kind.game.seats.max + 1);
      const denials = await Promise.all(group.map((waiter) => this.offer(room, waiter)));
      batch.unshift(...group.filter((_, index) => denials[index]));
      const denial = denials.find(Boolean);
      if (denial) return denial;
    }
  }

  /** Answers the waiter, unless another room might still take them. */
  private async offer(room: Listing, waiter: Waiter): Promise<Denial | undefined> {
    try {
      const answer = await this.seats.ask(room, waiter.request);
      if (typeof answer === 'string') return answer;
      waiter.resolve(answer);
    } catch (error) {
      waiter.reject(error);
    }
  }
}
