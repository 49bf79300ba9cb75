import type { Listing } from '../../rooms/listing.ts';
import type { RoomDetails } from '../../schema/api.ts';
import { cleanRoomCode, isRoomCode } from '../../schema/room-code.ts';
import type { Fleet } from '../fleet/fleet.ts';
import { chooseKind } from '../games.ts';
import type { Guesses } from '../guards/guesses.ts';
import { Refusal } from '../refusal.ts';
import type { KeptCode } from '../storage/codes.ts';
import type { KeptCodes } from './kept-codes.ts';
import { detailsOf } from './summaries.ts';

/** What a code leads to: a room that is open, or what is kept of one that has closed. */
type Found = { room: Listing } | { kept: KeptCode };

export const noSuchRoom = () =>
  new Refusal('unknown_room', 'No room has that code. It is mistyped, or the room closed.');

/** Finds rooms by their codes, as typed. Its calls reject with a `Refusal`. */
export class Invitations {
  constructor(
    private readonly fleet: Fleet,
    private readonly codes: KeptCodes,
    private readonly guesses: Guesses,
  ) {}

  /** Opens nothing. */
  async describe(typed: string, address: string): Promise<RoomDetails> {
    const found = await this.find(typed, address);
    if ('room' in found) return detailsOf(found.room);
    const { code: roomId, game, options } = found.kept;
    const kind = chooseKind(this.fleet.games(), game, options);
    const places = { players: 0, seats: kind.game.seats.max, spectators: 0 };
    return { roomId, game, variant: kind.variant, phase: 'empty', ...places, private: true };
  }

  /** The room with this code, opened again for this address if only the code was left. */
  async roomFor(typed: string, address: string): Promise<Listing> {
    const found = await this.find(typed, address);
    if ('room' in found) return found.room;
    const { code, game, options } = found.kept;
    try {
      return await this.fleet.open({ game, options, code, privateFor: address });
    } catch (error) {
      // Another guest may have opened it meanwhile, and taken the last free place for that.
      const room = await this.fleet.find(code);
      if (room) return room;
      throw error;
    }
  }

  private find(typed: string, address: string): Promise<Found> {
    const code = cleanRoomCode(typed);
    return this.guesses.tryCode(address, code, async () => {
      if (!isRoomCode(code)) throw noSuchRoom();
      const room = await this.fleet.find(code);
      if (room) return { room };
      const kept = await this.codes.find(code);
      if (kept) return { kept };
      throw noSuchRoom();
    });
  }
}
