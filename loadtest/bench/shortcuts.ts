// The stock SDK spends more on a racer than the server does, so the generator would run out of CPU
// first. These spare it work. Not a byte that the server sends or receives changes.
import { Decoder, type Schema } from '@colyseus/schema';
import { SchemaSerializer } from 'colyseus.js';
import type { Player, Seat } from '../bots/seat.ts';

/** The SDK builds classes from each join's handshake, and discards them if it was given its own. */
export function skipHandshakes(): void {
  SchemaSerializer.prototype.handshake = function (this: SchemaSerializer<Schema>) {
    this.decoder = new Decoder(this.state);
  };
}

/**
 * Everyone in a room gets the same patches, so only its newest bot decodes them, and the others
 * act on that state. Bots must leave a room in the order in which they came.
 */
export function sharingPatches(player: Player): Player {
  const rooms = new Map<string, Set<Seat>>();
  return {
    ...player,
    play(seat) {
      const { room, state } = seat;
      const seats = rooms.get(room.roomId) ?? new Set();
      for (const earlier of seats) {
        earlier.skipsPatches = true;
        earlier.room.serializer.getState = () => state;
      }
      rooms.set(room.roomId, seats.add(seat));
      room.onLeave(() => seats.delete(seat));
      seat.onState(() => {
        if (seat.skipsPatches) return;
        for (const other of seats) if (other !== seat) other.room.onStateChange.invoke(state);
      });
      player.play(seat);
    },
  };
}
