import type { SeatRequest } from '../../rooms/hosted-room.ts';
import { MAX_SPECTATORS } from '../../rooms/limits.ts';
import type { Listing } from '../../rooms/listing.ts';
import type { SeatReservation } from '../../schema/queue.ts';
import type { Denial, Fleet } from '../fleet/fleet.ts';
import type { AddressLimits } from '../guards/address-limits.ts';
import { outOfReach, overLimit, Refusal } from '../refusal.ts';

export interface Seat {
  room: Listing;
  sessionId: string;
}

export function reservationOf({ room, sessionId }: Seat): SeatReservation {
  const { name, roomId, processId, publicAddress, clients } = room;
  const maxClients = room.metadata.seats;
  return {
    room: { name, roomId, processId, ...(publicAddress && { publicAddress }), clients, maxClients },
    sessionId,
  };
}

/** Asks rooms for seats, and puts their answers into words. */
export class Seats {
  constructor(
    private readonly fleet: Fleet,
    private readonly limits: AddressLimits,
  ) {}

  /** A seat, or why this room has none. Rejects if no other room would have one either. */
  async ask(room: Listing, request: SeatRequest): Promise<Seat | Denial> {
    const reservation = await this.fleet.reserve(room, request);
    if ('sessionId' in reservation) return { room, sessionId: reservation.sessionId };
    if (reservation.refused === 'address') throw this.refusalFor('address', request);
    return reservation.refused;
  }

  refusalFor(denial: Denial, { spectate }: { spectate: boolean }): Refusal {
    const { seats, spectators } = this.limits;
    switch (denial) {
      case 'full': {
        if (!spectate) return new Refusal('room_full', 'Every seat in that room is taken.');
        const message = `That room takes no more spectators: the limit is ${MAX_SPECTATORS}.`;
        return new Refusal('spectators_full', message);
      }
      case 'address':
        return overLimit('address_limit', `${seats.limit} connections per address (--ip-limit)`);
      case 'spectator_share':
        return overLimit(
          'spectator_share',
          `${spectators} spectators per address in a public room`,
        );
      case 'draining':
        return new Refusal('draining', 'The server of that room is shutting down.');
      case 'overloaded':
        return new Refusal('overloaded', 'The server is too busy to take another player.');
      case 'closing':
        return new Refusal('unavailable', 'That room is closing. Try again.');
      case 'unavailable':
        return outOfReach();
    }
  }
}
