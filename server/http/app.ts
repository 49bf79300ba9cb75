import cors from 'cors';
import express, { type Express, type RequestHandler, Router } from 'express';
import helmet from 'helmet';
import type { Logger } from 'pino';
import type { Fleet } from '../fleet/fleet.ts';
import type { AddressRate } from '../guards/address-rate.ts';
import { addressKey } from '../guards/client-address.ts';
import type { Invitations } from '../matchmaking/invitations.ts';
import type { Matchmaker } from '../matchmaking/matchmaker.ts';
import { overLimit } from '../refusal.ts';
import type { Store } from '../storage/store.ts';
import { apiRoutes, sendRefusal } from './api-routes.ts';
import { errorHandler, sendError } from './errors.ts';
import { matchmakeRoutes } from './matchmake-routes.ts';
import { pageRoutes } from './page-routes.ts';
import { resultRoutes } from './result-routes.ts';

interface AppParts {
  matchmaker: Matchmaker;
  fleet: Fleet;
  invitations: Invitations;
  store: Store;
  /** Those that came with the games. */
  gameRoutes?: RequestHandler;
  /** Health, metrics and the monitor. */
  operatorRoutes: RequestHandler;
  requests: AddressRate;
  trustProxy: boolean;
  /** A room may be on another process, with an address of its own. */
  isFleet: boolean;
  log: Logger;
}

function securityHeaders(isFleet: boolean): RequestHandler {
  const self = "'self'";
  return helmet({
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: [self],
        imgSrc: [self, 'data:', 'blob:'],
        connectSrc: isFleet ? [self, 'ws:', 'wss:'] : [self],
        objectSrc: ["'none'"],
        baseUri: ["'none'"],
        formAction: [self],
        frameAncestors: [self],
      },
    },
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

export function createApp(parts: AppParts): Express {
  return (
    express()
      // One hop: only the last forwarded address is the proxy's word, the rest are the client's.
      .set('trust proxy', parts.trustProxy ? 1 : false)
      .use(securityHeaders(parts.isFleet))
      .use('/matchmake', cors(), matchmakeRoutes(parts.matchmaker))
      .use(parts.operatorRoutes)
      .use(rateLimit(parts.requests))
      .use('/api', cors(), apiRoutes(parts.fleet, parts.invitations), resultRoutes(parts.store))
      .use('/api', parts.gameRoutes ?? Router())
      .use(pageRoutes())
      .use((_request, response) => sendError(response, 404, 'There is nothing at this address.'))
      .use(errorHandler(parts.log))
  );
}
