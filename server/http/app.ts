import express, { type Express, type RequestHandler, Router } from 'express';
import helmet from 'helmet';
import type { Logger } from 'pino';
import type { Game } from '../../engine/game.ts';
import type { Settings } from '../config.ts';
import type { Fleet } from '../fleet/fleet.ts';
import type { AddressLimits } from '../guards/address-limits.ts';
import type { AddressRate } from '../guards/address-rate.ts';
import { addressKey } from '../guards/client-address.ts';
import type { Invitations } from '../matchmaking/invitations.ts';
import type { Matchmaker } from '../matchmaking/matchmaker.ts';
import type { People } from '../players/people.ts';
import { overLimit } from '../refusal.ts';
import type { Store } from '../storage/store.ts';
import { apiRoutes, refusals, sendRefusal } from './api-routes.ts';
import { openToAnySite } from './cross-origin.ts';
import { deviceCookieRoutes } from './device-cookie.ts';
import { errorHandler, sendError } from './errors.ts';
import { matchmakeRoutes } from './matchmake-routes.ts';
import { meRoutes } from './me-routes.ts';
import { pageRoutes } from './page-routes.ts';
import { resultRoutes } from './result-routes.ts';
import { signInRoutes } from './sign-in-routes.ts';

interface AppParts {
  matchmaker: Matchmaker;
  fleet: Fleet;
  invitations: Invitations;
  store: Store;
  people: People;
  games: readonly Game[];
  /** The host's own. */
  hostRoutes: Router;
  /** Health, metrics, the monitor and the admin's page. */
  operatorRoutes: RequestHandler;
  limits: AddressLimits;
  settings: Settings;
  log: Logger;
}

function securityHeaders({ publicAddress, frameAncestors }: Settings): RequestHandler {
  const self = "'self'";
  return helmet({
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: [self],
        imgSrc: [self, 'data:', 'blob:'],
        // In a fleet, a room may be on another process, with an address of its own.
        connectSrc: publicAddress ? [self, 'ws:', 'wss:'] : [self],
        objectSrc: ["'none'"],
        baseUri: [self],
        formAction: [self],
        frameAncestors: [self, ...frameAncestors],
      },
    },
    // It cannot name a site.
    xFrameOptions: frameAncestors.length === 0,
    // Browsers log an error for these two on plain HTTP, which is how a LAN party runs.
    crossOriginOpenerPolicy: false,
    originAgentCluster: false,
    strictTransportSecurity: { includeSubDomains: false },
  });
}

function rateLimit(requests: AddressRate): RequestHandler {
  const limit = `${requests.perSecond} requests a second per address (4 × --ip-limit)`;
  const refusal = overLimit('request_rate', limit);
  return (request, response, next) =>
    requests.take(addressKey(request.ip)) ? next() : sendRefusal(response, refusal);
}

const neverCached: RequestHandler = (_request, response, next) => {
  response.set('Cache-Control', 'no-store');
  next();
};

export function createApp(parts: AppParts): Express {
  const { basePath, page, trustProxy } = parts.settings;
  const { people, limits } = parts;
  const routes = Router()
    .use(['/matchmake', '/api'], openToAnySite)
    .use('/matchmake', matchmakeRoutes(parts.matchmaker))
    .use(parts.operatorRoutes)
    .use(rateLimit(limits.requests))
    .use(parts.hostRoutes)
    .use('/api', apiRoutes(parts.fleet, parts.invitations, people.rules))
    .use('/api', resultRoutes(parts.store, parts.games, people))
    .use(['/api/me', '/device'], neverCached)
    .use('/api', signInRoutes(people, limits), meRoutes(people, limits.changes))
    .use('/device', deviceCookieRoutes())
    .use(refusals);
  if (page) routes.use(pageRoutes(page, basePath));
  const nothing = `There is nothing at this address.${basePath && ` The arcade is under ${basePath}/.`}`;

  return (
    express()
      // One hop: only the last forwarded address is the proxy's word, the rest are the client's.
      .set('trust proxy', trustProxy ? 1 : false)
      .use(securityHeaders(parts.settings))
      .use(basePath || '/', routes)
      .use((_request, response) => sendError(response, 404, nothing))
      .use(errorHandler(parts.log))
  );
}
