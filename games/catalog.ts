/** What the shared room base, matchmaker and netcode need to know about a game. */
export interface GameSpec {
  readonly tickMs: number;
  readonly seats: number;
  /** Clients step the game forward themselves, so they do not need a patch for every tick. */
  readonly ticksPerPatch: number;
}

/** Every game, by room name. */
export const GAMES = {
  car_race: { tickMs: 1000 / 24, seats: 7, ticksPerPatch: 3 },
  spacewar: { tickMs: 1000 / 60, seats: 2, ticksPerPatch: 5 },
  move_test: { tickMs: 60, seats: 16, ticksPerPatch: 1 },
  paddle_duel: { tickMs: 1000 / 60, seats: 2, ticksPerPatch: 60 },
} as const satisfies Record<string, GameSpec>;

export type GameName = keyof typeof GAMES;

export const GAME_NAMES = Object.keys(GAMES) as GameName[];

export function isGameName(name: string): name is GameName {
  return Object.hasOwn(GAMES, name);
}
