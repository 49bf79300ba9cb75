// A process of the first release may share the fleet. It tells nobody its games, knows no options,
// and gives one answer for every seat that it refuses. All that follows from that is here.
import type { SeatRequest } from '../../rooms/hosted-room.ts';
import { MAX_SPECTATORS } from '../../rooms/limits.ts';
import type { Listing } from '../../rooms/listing.ts';
import { defaultVariantOf, type GameOffer } from '../games.ts';
import type { Denial } from './fleet.ts';

/** A listing as it is in Redis. `public` overrules `private`, for all but the first release. */
export type StoredListing = Listing & { public?: true };

function withDefaultsOnly(game: GameOffer): GameOffer {
  const options = Object.entries(game.options).map(
    ([name, { values }]) => [name, { values: [values[0]] }] as const,
  );
  return { ...game, options: Object.fromEntries(options) };
}

export class FirstRelease {
  /** What such a process can host, as far as this one has those games too. */
  readonly games: readonly GameOffer[];

  constructor(ownGames: readonly GameOffer[], names: readonly string[] = []) {
    this.games = ownGames.filter((game) => names.includes(game.name)).map(withDefaultsOnly);
  }

  /**
   * Its lobby fails on a public room of a game that it lacks, and it would send players to any
   * variant. To it, such rooms are private.
   */
  toStored(room: Listing): StoredListing {
    const game = this.gameOf(room);
    const isKnown = game && room.metadata.variant === defaultVariantOf(game);
    return room.private || isKnown ? room : { ...room, private: true, public: true };
  }

  /** Undoes that, and fills in what its own listings leave out. */
  fromStored({ public: isPublic, ...room }: StoredListing): Listing {
    const game = room.metadata.variant === undefined && this.gameOf(room);
    const missing = game && { variant: defaultVariantOf(game), seats: game.seats.max };
    return {
      ...room,
      private: Boolean(room.private) && !isPublic,
      metadata: { ...room.metadata, ...missing },
    };
  }

  private gameOf(room: Listing): GameOffer | undefined {
    return this.games.find((game) => game.name === room.name);
  }
}

/** What it meant by `full`, which it also says of a room that has gone or is draining. */
export function meaningOfFull(room: Listing | undefined, { spectate }: SeatRequest): Denial {
  if (!room) return 'closing';
  const { open, players, spectators, seats = 0 } = room.metadata;
  const hasPlace =
    players + spectators < seats + MAX_SPECTATORS &&
    (spectate ? spectators < MAX_SPECTATORS : players < seats);
  // A listing that is still open was written before the last place was taken.
  return hasPlace && !open ? 'draining' : 'full';
}
