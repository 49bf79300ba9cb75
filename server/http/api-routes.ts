import { Router } from 'express';
import { findTrack } from '../../games/car-race/tracks/index.ts';
import { type Online, type RoomSummary } from '../../schema/api.ts';
import type { Fleet } from '../fleet/fleet.ts';
import { sendError } from './errors.ts';

export function apiRoutes(fleet: Fleet): Router {
  return Router()
    .get('/rooms', async (_request, response) => {
      const rooms = (await fleet.list()).filter((room) => !room.private);
      response.json(
        rooms.map(
          ({ roomId, name: game, metadata: { players, spectators, seats = 0 } }): RoomSummary => {
            return { roomId, game: game as RoomSummary['game'], players, seats, spectators };
          },
        ),
      );
    })
    .get('/online', async (_request, response) => {
      const online: Online = { players: 0, spectators: 0 };
      for (const { metadata } of await fleet.list()) {
        online.players += metadata.players;
        online.spectators += metadata.spectators;
      }
      response.json(online);
    })
    .get('/tracks/:id', (request, response) => {
      const track = findTrack(request.params.id);
      if (!track) return sendError(response, 404, 'There is no circuit with that id.');
      const { id, name, width, centre } = track;
      response.json({ id, name, width, centre });
    });
}
