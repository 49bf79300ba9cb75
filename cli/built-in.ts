import { fileURLToPath } from 'node:url';
import { arcadeOf } from '../server/arcade.ts';
import type { Catalog } from './catalog.ts';
import { GAMES } from './games.ts';

export const BUILT_IN: Catalog = {
  games: GAMES,
  arcadeFor: ({ tracks }) =>
    arcadeOf(GAMES, async () => (await import('./arcade.ts')).loadLineup(tracks)),
  boardsOn: async (server) => (await import('./tracks/boards.ts')).raceBoardsOn(server),
  loadPage: () => Promise.resolve(fileURLToPath(new URL('../../client', import.meta.url))),
  loadPlayers: async () => (await import('../loadtest/games/index.ts')).PLAYERS,
};
