import type { Router } from 'express';
import carRace from '../games/car-race/game.ts';
import { roomsWith } from '../rooms/index.ts';
import { BOARD_NAMES } from '../schema/api.ts';
import type { Lineup } from '../server/config.ts';
import { sendError } from '../server/http/errors.ts';
import { type Circuit, readTrackFolder } from './tracks/read.ts';
import { addTrackRoutes } from './tracks/routes.ts';

function addRaceBoardRoutes(router: Router): void {
  // Without a game, the address means the race on its first circuit.
  router.get('/api/leaderboards/:board', (request, response, next) => {
    const board = BOARD_NAMES.find((name) => name === request.params.board);
    if (!board) return sendError(response, 404, `The boards are ${BOARD_NAMES.join(' and ')}.`);
    request.url = `/api/leaderboards/${carRace.name}/${board}`;
    next();
  });
}

function lineupWith(circuits: readonly Circuit[]): Lineup {
  return {
    games: roomsWith(Object.fromEntries(circuits.map(({ data, shape }) => [data.id, shape]))),
    routes(router) {
      addTrackRoutes(router, circuits);
      addRaceBoardRoutes(router);
    },
    firstReleaseGames: ['car_race', 'spacewar', 'move_test', 'paddle_duel'],
  };
}

/** What the server is handed to run the built-in games. */
export const ARCADE = lineupWith([]);

/** The same, with the circuits in an operator's folder if there is one. */
export async function loadLineup(tracksFolder?: string): Promise<Lineup> {
  return tracksFolder === undefined ? ARCADE : lineupWith(await readTrackFolder(tracksFolder));
}
