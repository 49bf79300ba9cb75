import type { Listing } from '../../rooms/listing.ts';
import type { GameSummary, RoomDetails, RoomSummary } from '../../schema/api.ts';
import type { GameOffer } from '../games.ts';

export function summaryOf({ roomId, name: game, metadata }: Listing): RoomSummary {
  const { variant = '', phase, players, seats = 0, spectators } = metadata;
  return { roomId, game, variant, phase, players, seats, spectators };
}

export const detailsOf = (room: Listing): RoomDetails => ({
  ...summaryOf(room),
  private: room.private,
});

/** Each game once, as the first process that offers it has it. */
export function gameSummaries(offers: readonly GameOffer[]): GameSummary[] {
  return offers
    .filter((game) => offers.find(({ name }) => name === game.name) === game)
    .map(({ name, seats, rated, options }) => {
      const values = Object.entries(options).map(([key, choice]) => [key, choice.values] as const);
      return { name, seats: seats.max, rated, options: Object.fromEntries(values) };
    });
}
