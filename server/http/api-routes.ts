import { Router } from 'express';
import { findTrack } from '../../games/car-race/tracks/index.ts';
import { GAMES } from '../../games/catalog.ts';
import { REPLAY_EXTENSION } from '../../games/replay/format.ts';
import { BOARD_NAMES, type Online, type RoomSummary } from '../../schema/api.ts';
import type { Fleet } from '../fleet/fleet.ts';
import type { Store } from '../storage/store.ts';
import { sendError } from './errors.ts';

export function apiRoutes(fleet: Fleet, store: Store): Router {
  return Router()
    .get('/rooms', async (_request, response) => {
      const rooms = (await fleet.list()).filter((room) => !room.private);
      response.json(
        rooms.map(({ roomId, name: game, metadata: { players, spectators } }): RoomSummary => {
          return { roomId, game, players, seats: GAMES[game].seats, spectators };
        }),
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
    })
    .get('/leaderboards/:board', async (request, response) => {
      const board = BOARD_NAMES.find((name) => name === request.params.board);
      if (!board) return sendError(response, 404, `The boards are ${BOARD_NAMES.join(' and ')}.`);
      response.json(await store.board(board));
    })
    .get('/replays/:id', async (request, response) => {
      const replay = await store.replay(request.params.id);
      if (!replay) return sendError(response, 404, 'No run on a board has a replay with that id.');
      response.attachment(request.params.id + REPLAY_EXTENSION).send(replay);
    });
}
