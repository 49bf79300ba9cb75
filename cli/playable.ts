import type { Playable } from '../loadtest/flags.ts';
import { GAMES } from './games.ts';

/** What the load tests are handed to play the built-in games. */
export const PLAYABLE: Playable = {
  games: GAMES,
  loadPlayers: async () => (await import('../loadtest/games/index.ts')).PLAYERS,
};
