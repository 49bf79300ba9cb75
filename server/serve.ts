import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { Ticker } from '../rooms/ticker.ts';
import type { ServeConfig } from './config.ts';
import type { Fleet } from './fleet/fleet.ts';
import { RedisFleet } from './fleet/redis-fleet.ts';
import { RedisLink } from './fleet/redis-link.ts';
import { singleProcessFleet } from './fleet/single-process.ts';
import { addressLimits } from './guards/address-limits.ts';
import { OverloadWatch } from './guards/overload.ts';
import { createHttpServer } from './guards/transport.ts';
import { createApp } from './http/app.ts';
import { listen } from './listen.ts';
import { Matchmaker } from './matchmaking/matchmaker.ts';
import { drainRooms } from './operations/drain.ts';
import type { Stop } from './operations/lifecycle.ts';
import { Metrics } from './operations/metrics.ts';
import { operatorRoutes } from './operations/routes.ts';
import { RoomHost } from './room-host.ts';
import { openStore } from './storage/store.ts';

/** After the games, for the database to take the last runs and the sockets to close. */
const CLOSING_MS = 5000;
const SOCKETS_CLOSING_MS = 1000;

export interface RunningServer {
  port: number;
  stop: Stop;
}

export async function serve(config: ServeConfig, log: Logger): Promise<RunningServer> {
  const redis = config.redis ? await RedisLink.open(config.redis, log) : undefined;
  const metrics = new Metrics();
  const store = await openStore({
    dataFolder: config.data,
    databaseUrl: config.database,
    games: config.games.map(({ game }) => game),
    log,
    onWrite: (outcome) => metrics.scoreWritten(outcome),
  });
  const limits = addressLimits(config.ipLimit);
  const overload = new OverloadWatch();

  const host = new RoomHost({
    games: config.games,
    maxRooms: config.maxRooms,
    privateRooms: limits.privateRooms,
    overload,
    services: {
      ticker: new Ticker((tick) => {
        overload.onTick(tick);
        metrics.ticked(tick);
      }),
      results: store,
      observer: metrics,
      claimForAddress: (address) => limits.seats.claim(address),
      spectatorsPerAddress: Infinity,
      publicRooms: async (game) => (await fleet.list(game)).filter((room) => !room.private),
      log,
    },
  });
  const redisFleet = redis && new RedisFleet(redis, host, log);
  const fleet: Fleet = redisFleet ?? singleProcessFleet(host);
  const isDraining = () => host.isDraining;
  const matchmaker = new Matchmaker({ fleet, limits, observer: metrics, isDraining });
  metrics.watch({
    listings: () => host.listings(),
    waitingScores: () => store.waiting,
    isDraining,
    fleet: redisFleet,
  });

  const app = createApp({
    matchmaker,
    fleet,
    store,
    operatorRoutes: operatorRoutes({
      adminPassword: config.adminPassword,
      registry: metrics.registry,
      fleet,
      isDraining,
      log,
    }),
    requests: limits.requests,
    trustProxy: config.trustProxy,
    isFleet: config.publicAddress !== undefined,
    log,
  });
  const http = createHttpServer(app, config.trustProxy ? undefined : limits.sockets);
  await listen(http, config, redisFleet, log);
  await redisFleet?.join();

  return {
    port: (http.address() as AddressInfo).port,
    async stop(seconds, hurry) {
      log.info({ rooms: host.roomCount, seconds }, 'Draining');
      host.isDraining = true;
      const { closed } = await drainRooms(host, seconds, hurry);
      const endsAtMs = performance.now() + CLOSING_MS;
      await Promise.race([closed, sleep(CLOSING_MS)]);
      await Promise.all([
        store.close(endsAtMs - performance.now()),
        redisFleet?.leave(),
        // Exiting at once could reset a socket before its client has read the last message.
        Promise.race([once(http.close(), 'close'), sleep(SOCKETS_CLOSING_MS)]),
      ]);
      log.info('Stopped');
    },
  };
}
