import { Router } from 'express';
import type { GameFacts } from '../../engine/facts.ts';
import { REPLAY_EXTENSION } from '../../engine/replay/format.ts';
import { chooseKind } from '../games.ts';
import type { Store } from '../storage/store.ts';
import { sendError } from './errors.ts';

/** What the store holds: boards, results and replays. */
export function resultRoutes(store: Store, games: readonly GameFacts[]): Router {
  return Router()
    .get('/leaderboards/:game/:board', async ({ params: { game, board }, query }, response) => {
      const { variant } = chooseKind(games, game, query);
      const boards = Object.keys(games.find(({ name }) => name === game)?.boards ?? {});
      if (boards.includes(board)) response.json(await store.board({ game, board, variant }));
      else sendError(response, 404, `The boards of ${game} are: ${boards.join(', ') || 'none'}.`);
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
