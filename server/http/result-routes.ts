import { type Request, Router } from 'express';
import { z } from 'zod';
import { RATING_BOARD } from '../../engine/facts.ts';
import type { Game } from '../../engine/game.ts';
import { boardVariantOf } from '../../engine/options.ts';
import { REPLAY_EXTENSION } from '../../engine/replay/format.ts';
import { BOARD_SIZE } from '../../schema/api.ts';
import { MAX_BOARD_ROWS, PERIODS } from '../../schema/players.ts';
import { chooseKind } from '../games.ts';
import type { People } from '../players/people.ts';
import type { Store } from '../storage/store.ts';
import type { BoardKey } from '../storage/tables.ts';
import { RequestError, sendError } from './errors.ts';
import { found, id, idOf, read } from './requests.ts';
import { servedReplay } from './served-replay.ts';

const boardQuery = z.object({
  period: z.string().trim().toLowerCase().pipe(z.enum(PERIODS)).default('all'),
  around: id.optional(),
  limit: z.coerce.number().int().min(1).max(MAX_BOARD_ROWS).default(BOARD_SIZE),
});

/** The game's options are in the query. */
function boardOf(
  { params: { game, board }, query }: Request<Omit<BoardKey, 'variant'>>,
  games: readonly Game[],
): BoardKey {
  const kind = chooseKind(games, game, query);
  const variant = boardVariantOf(kind.game.options, kind.options);
  const boards = Object.keys(games.find(({ name }) => name === game)?.boards ?? {});
  if (boards.includes(board)) return { game, board, variant };
  throw new RequestError(404, `The boards of ${game} are: ${boards.join(', ') || 'none'}.`);
}

/** What the store holds: boards, profiles, results and replays. */
export function resultRoutes(store: Store, games: readonly Game[], { ask, rules }: People): Router {
  return Router()
    .get('/leaderboards/:game/:board', async (request, response) => {
      response.json(await store.board(boardOf(request, games)));
    })
    .get('/boards/:game/:board', async (request, response) => {
      const { period, around, limit } = read(boardQuery, request.query);
      const { game, board } = request.params;
      if (board === RATING_BOARD && games.some(({ name, rated }) => name === game && rated)) {
        if (around) return void response.json(await ask('ratingBoard', { game, around, limit }));
        return void response.json((await store.ratingBoard(game)).slice(0, limit));
      }
      const key = { ...boardOf(request, games), period };
      if (around) response.json(await ask('playerBoard', { ...key, around, limit }));
      else response.json((await store.playerBoard(key)).slice(0, limit));
    })
    .get('/players/:id', async (request, response) => {
      response.json(found(await ask('profile', idOf(request.params.id, 'player')), 'player'));
    })
    .get('/replays/:id', async (request, response) => {
      const stored = await store.replay(request.params.id);
      const replay = stored && servedReplay(stored, games, rules.hiddenNames);
      if (!replay) return sendError(response, 404, 'No replay with that id is kept.');
      response.attachment(request.params.id + REPLAY_EXTENSION).send(replay);
    })
    .get('/sessions/:sessionId/result', async (request, response) => {
      const result = await store.latestResult(request.params.sessionId);
      if (!result) return sendError(response, 404, 'No result of that session is stored.');
      response.json(result);
    });
}
