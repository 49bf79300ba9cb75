import { type ErrorRequestHandler, type Response, Router } from 'express';
import type { ApiError, Online } from '../../schema/api.ts';
import { RefusalCode } from '../../schema/messages.ts';
import type { Fleet } from '../fleet/fleet.ts';
import { addressKey } from '../guards/client-address.ts';
import type { Invitations } from '../matchmaking/invitations.ts';
import { gameSummaries, summaryOf } from '../matchmaking/summaries.ts';
import type { Rules } from '../moderation/rules.ts';
import { Refusal } from '../refusal.ts';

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

/** What there is to play, and who is playing it. */
export function apiRoutes(fleet: Fleet, invitations: Invitations, rules: Rules): Router {
  return Router()
    .get('/games', (_request, response) => void response.json(gameSummaries(fleet.games())))
    .get('/rooms', async (_request, response) => {
      response.json((await fleet.list()).filter((room) => !room.private).map(summaryOf));
    })
    .get('/rooms/:code', async (request, response) => {
      response.json(await invitations.describe(request.params.code, addressKey(request.ip)));
    })
    .get('/online', async (_request, response) => {
      const online: Online = { players: 0, spectators: 0, announcement: rules.announcement };
      for (const { metadata } of await fleet.list()) {
        online.players += metadata.players;
        online.spectators += metadata.spectators;
      }
      response.json(online);
    });
}
