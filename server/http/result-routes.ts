import { Router } from 'express';
import { REPLAY_EXTENSION } from '../../engine/replay/format.ts';
import { BOARD_NAMES } from '../../schema/api.ts';
import type { Store } from '../storage/store.ts';
import { sendError } from './errors.ts';

/** What the store holds: boards, results and replays. */
export function resultRoutes(store: Store): Router {
  return Router()
    .get('/leaderboards/:board', async (request, response) => {
      const board = BOARD_NAMES.find((name) => name === request.params.board);
      if (!board) return sendError(response, 404, `The boards are ${BOARD_NAMES.join(' and ')}.`);
      response.json(await store.board(board));
    })
    .get('/replays/:id', async (request, response) => {
      const replay = await store.replay(request.params.id);
      if (!replay) return sendError(response, 404, 'No replay with that id is kept.');
      response.attachment(request.params.id + REPLAY_EXTENSION).send(replay);
    })
    .get('/sessions/:sessionId/result', async (request, response) => {
      const result = await store.latestResult(request.params.sessionId);
      if (!result) return sendError(response, 404, 'No result of that session is stored.');
      response.json(result);
    });
}
