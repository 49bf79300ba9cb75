import { fileURLToPath } from 'node:url';
import carRace from '../games/car-race/game.ts';
import { DEFAULT_TRACK } from '../games/car-race/tracks/index.ts';
import { BOARD_NAMES, type BoardName } from '../schema/api.ts';
import { arcadeOf } from '../server/arcade.ts';
import type { Catalog } from './catalog.ts';
import { GAMES } from './games.ts';

const FORMATS: Record<BoardName, (score: number) => string> = {
  distance: (metres) => `${metres} m`,
  lap: (ms) => `${(ms / 1000).toFixed(3)} s`,
};

const loadPlayers = async () => (await import('../loadtest/games/index.ts')).PLAYERS;

export const BUILT_IN: Catalog = {
  games: GAMES,
  arcade: arcadeOf(GAMES, async () => (await import('./arcade.ts')).ARCADE),
  boards: BOARD_NAMES.map((name) => {
    // The address that a server of any version has.
    const path = `api/leaderboards/${name}`;
    return { game: carRace, name, variant: DEFAULT_TRACK.id, path, format: FORMATS[name] };
  }),
  loadPage: () => Promise.resolve(fileURLToPath(new URL('../../client', import.meta.url))),
  loadPlayers,
};
