import { Router } from 'express';
import { findTrack } from '../games/car-race/tracks/index.ts';
import { ROOMS } from '../rooms/index.ts';
import type { Arcade } from '../server/config.ts';
import { sendError } from '../server/http/errors.ts';

const trackRoutes = Router().get('/tracks/:id', (request, response) => {
  const track = findTrack(request.params.id);
  if (!track) return sendError(response, 404, 'There is no circuit with that id.');
  const { id, name, width, centre } = track;
  response.json({ id, name, width, centre });
});

/** What the server is handed to run the built-in games. */
export const ARCADE: Arcade = {
  games: ROOMS,
  apiRoutes: trackRoutes,
  firstReleaseGames: ['car_race', 'spacewar', 'move_test', 'paddle_duel'],
};
