import type { Router } from 'express';
import carRace from '../games/car-race/game.ts';
import { findTrack } from '../games/car-race/tracks/index.ts';
import { ROOMS } from '../rooms/index.ts';
import { BOARD_NAMES } from '../schema/api.ts';
import type { Lineup } from '../server/config.ts';
import { sendError } from '../server/http/errors.ts';

function addRaceRoutes(router: Router): void {
  router.get('/api/tracks/:id', (request, response) => {
    const track = findTrack(request.params.id);
    if (!track) return sendError(response, 404, 'There is no circuit with that id.');
    const { id, name, width, centre } = track;
    response.json({ id, name, width, centre });
  });
  // Without a game, the address means the race on its first circuit.
  router.get('/api/leaderboards/:board', (request, response, next) => {
    const board = BOARD_NAMES.find((name) => name === request.params.board);
    if (!board) return sendError(response, 404, `The boards are ${BOARD_NAMES.join(' and ')}.`);
    request.url = `/api/leaderboards/${carRace.name}/${board}`;
    next();
  });
}

/** What the server is handed to run the built-in games. */
export const ARCADE: Lineup = {
  games: ROOMS,
  routes: addRaceRoutes,
  firstReleaseGames: ['car_race', 'spacewar', 'move_test', 'paddle_duel'],
};
