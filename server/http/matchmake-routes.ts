import { type ErrorRequestHandler, Router } from 'express';
import { addressKey } from '../guards/client-address.ts';
import type { Matchmaker } from '../matchmaking/matchmaker.ts';
import { reservationOf } from '../matchmaking/seats.ts';
import { Refusal } from '../refusal.ts';
import { isClientError, sendError } from './errors.ts';
import { jsonBody, MAX_BODY_BYTES, tokenOf } from './requests.ts';

const FIRST_COLYSEUS_CODE = 4000;

/** In the shape that every Colyseus SDK reads: `error` is the sentence. */
const sendToSdk: ErrorRequestHandler = (thrown: unknown, _request, response, next) => {
  const error = isClientError(thrown) ? unreadable(thrown) : thrown;
  if (!(error instanceof Refusal)) return next(error);
  const { code, message, reason, ban } = error;
  // An SDK reports a failing status as the code, so codes that are no status travel in a 200.
  const status = code < FIRST_COLYSEUS_CODE ? code : 200;
  response.status(status).json({ code, error: message, message, reason, ban });
};

function unreadable({ status }: { status: number }): Refusal {
  const problem = status === 413 ? `is over ${MAX_BODY_BYTES} bytes` : 'is not valid JSON';
  return new Refusal('bad_options', `The request ${problem}, or its address is malformed.`);
}

export function matchmakeRoutes(matchmaker: Matchmaker): Router {
  return Router()
    .post('/:method{/:target}', jsonBody, async (request, response) => {
      const { method, target = '' } = request.params;
      const address = addressKey(request.ip);
      const seat = await matchmaker.handle({
        method,
        target,
        body: request.body,
        address,
        token: tokenOf(request),
      });
      // `json` would also hash it for an ETag, which no POST has a use for.
      response.setHeader('Content-Type', 'application/json; charset=utf-8');
      response.end(JSON.stringify(reservationOf(seat)));
    })
    .use((_request, response) => sendError(response, 405, 'Use POST /matchmake/METHOD/NAME.'))
    .use(sendToSdk);
}
