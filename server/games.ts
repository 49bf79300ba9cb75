// Which games a process offers, and which kind of room a request means.
import type { GameFacts } from '../engine/facts.ts';
import { chooseOptions, type Chosen, OptionError, variantOf } from '../engine/options.ts';
import type { Listing } from '../rooms/listing.ts';
import { Refusal } from './refusal.ts';

/** What a process tells the fleet of each of its games. */
export type GameOffer = Pick<GameFacts, 'name' | 'seats' | 'flow' | 'options' | 'rated'>;

/** A game with its options chosen. Public rooms of one kind are alike to a player. */
export interface RoomKind {
  game: GameOffer;
  options: Chosen;
  variant: string;
}

export function offerOf({ name, seats, flow, options, rated }: GameOffer): GameOffer {
  // Without their contents, which are large and which only a room needs.
  const bare = Object.entries(options).map(([key, { values }]) => [key, { values }] as const);
  return { name, seats, flow, options: Object.fromEntries(bare), rated };
}

export function defaultVariantOf(game: GameOffer): string {
  return variantOf(chooseOptions(game.options));
}

/** By the first of the offers that has this game with these options, if one has. */
export function findKind(
  offers: readonly GameOffer[],
  name: string,
  given: Record<string, unknown> = {},
): RoomKind | undefined {
  const kinds = offers.filter((game) => game.name === name).map((game) => tryKind(game, given));
  return kinds.find((kind): kind is RoomKind => !(kind instanceof Refusal));
}

/** The same, but it throws a `Refusal` that says what could be asked for instead. */
export function chooseKind(
  offers: readonly GameOffer[],
  name: string,
  given: Record<string, unknown> = {},
): RoomKind {
  const game = offers.find((offer) => offer.name === name);
  if (!game) {
    const names = [...new Set(offers.map((offer) => offer.name))].join(', ');
    throw new Refusal('unknown_game', `There is no such game. Try ${names}.`);
  }
  const kind = findKind(offers, name, given) ?? tryKind(game, given);
  if (kind instanceof Refusal) throw kind;
  return kind;
}

/** The kind of a listed room, read back from its variant. */
export function kindOf(offers: readonly GameOffer[], room: Listing): RoomKind | undefined {
  const { variant } = room.metadata;
  const values = variant?.split('/') ?? [];
  for (const game of offers) {
    const given = Object.keys(game.options).map((name, index) => [name, values[index]] as const);
    const kind = findKind([game], room.name, Object.fromEntries(given));
    if (kind && kind.variant === variant) return kind;
  }
}

function tryKind(game: GameOffer, given: Record<string, unknown>): RoomKind | Refusal {
  try {
    const options = chooseOptions(game.options, given);
    return { game, options, variant: variantOf(options) };
  } catch (error) {
    if (error instanceof OptionError) return new Refusal('bad_options', error.message);
    throw error;
  }
}
