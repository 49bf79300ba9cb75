import { type ErrorRequestHandler, type Response, Router } from 'express';
import { z } from 'zod';
import {
  type ApiError,
  type Lobby,
  LOBBY_ROOMS,
  MAX_LOBBY_ROOMS,
  type Online,
} from '../../schema/api.ts';
import { RefusalCode } from '../../schema/messages.ts';
import type { Fleet } from '../fleet/fleet.ts';
import { addressKey } from '../guards/client-address.ts';
import type { Invitations } from '../matchmaking/invitations.ts';
import { lobbyRoomsOf } from '../matchmaking/lobby-rooms.ts';
import { gameSummaries, summaryOf } from '../matchmaking/summaries.ts';
import type { Rules } from '../moderation/rules.ts';
import { Refusal } from '../refusal.ts';
import { read } from './requests.ts';

/** A refusal as the API gives any error, with its reason. */
export function sendRefusal(response: Response, { code, message, reason, ban }: Refusal): void {
  const [status, error] = STATUSES[code] ?? [404, 'not_found'];
  response.status(status).json({ error, message, reason, ban } satisfies ApiError);
}

/** Colyseus's own codes are no statuses. They all say that something is not there. */
const STATUSES: Record<number, [number, string]> = {
  [RefusalCode.BAD_OPTIONS]: [400, 'bad_request'],
  [RefusalCode.NOT_SIGNED_IN]: [401, 'unauthorized'],
  [RefusalCode.BANNED]: [403, 'forbidden'],
  [RefusalCode.OVER_LIMIT]: [429, 'too_many_requests'],
  [RefusalCode.FULL]: [503, 'service_unavailable'],
};

export const refusals: ErrorRequestHandler = (error: unknown, _request, response, next) =>
  error instanceof Refusal ? sendRefusal(response, error) : next(error);

const lobbyQuery = z.object({
  games: z
    .string()
    .transform((text) => text.split(',').map((name) => name.trim().toLowerCase()))
    .optional(),
  limit: z.coerce.number().int().min(1).max(MAX_LOBBY_ROOMS).default(LOBBY_ROOMS),
});

/** Long enough for a proxy to answer a crowd, and too short to show a room that has gone. */
const LOBBY_CACHING = 'public, max-age=1';

/** What there is to play, and who is playing it. */
export function apiRoutes(fleet: Fleet, invitations: Invitations, rules: Rules): Router {
  const invitingRooms = lobbyRoomsOf(fleet);
  const online = async (): Promise<Online> => ({
    ...(await fleet.headcount()),
    announcement: rules.announcement,
  });
  return Router()
    .get('/games', (_request, response) => void response.json(gameSummaries(fleet.games())))
    .get('/rooms', async (_request, response) => {
      response.json((await fleet.list()).filter((room) => !room.private).map(summaryOf));
    })
    .get('/rooms/:code', async (request, response) => {
      response.json(await invitations.describe(request.params.code, addressKey(request.ip)));
    })
    .get('/online', async (_request, response) => void response.json(await online()))
    .get('/lobby', async (request, response) => {
      const { games, limit } = read(lobbyQuery, request.query);
      const lobby: Lobby = { ...(await online()), ...(await invitingRooms(games, limit)) };
      response.set('Cache-Control', LOBBY_CACHING).json(lobby);
    });
}
