import type { AddressInfo } from 'node:net';
import { matchMaker, Server } from 'colyseus';
import { Router } from 'express';
import type { Logger } from 'pino';
import { ROOMS } from '../rooms/index.ts';
import { Ticker } from '../rooms/ticker.ts';
import { CloseCode } from '../schema/messages.ts';
import type { ServeConfig } from './config.ts';
import type { Fleet } from './fleet/fleet.ts';
import { singleProcessFleet } from './fleet/single-process.ts';
import { addressLimits } from './guards/address-limits.ts';
import { OverloadWatch } from './guards/overload.ts';
import { createHttpServer, createTransport } from './guards/transport.ts';
import { createApp } from './http/app.ts';
import { Matchmaker } from './matchmaking/matchmaker.ts';
import { RoomHost } from './room-host.ts';
import { openStore } from './storage/store.ts';

const FLUSH_SCORES_MS = 5000;
/** Connections that may wait to be accepted; past it a burst of joins stalls for a second. */
const LISTEN_BACKLOG = 4096;

class ArcadeServer extends Server {
  /** The stock routes take any URL that contains "/matchmake", with no limit on its body. */
  protected override attachMatchMakingRoutes(): void {}
}

export interface RunningServer {
  port: number;
  /** Scores the live runs and closes the rooms. */
  stop(): Promise<void>;
}

export async function serve(config: ServeConfig, log: Logger): Promise<RunningServer> {
  const store = await openStore({ dataFolder: config.data, databaseUrl: config.database, log });
  const limits = addressLimits(config.ipLimit);
  const overload = new OverloadWatch();
  const observer = { bytesSent() {}, reconnected() {}, joined() {}, redirected() {}, refused() {} };

  const host = new RoomHost({
    maxRooms: config.maxRooms,
    privateRooms: limits.privateRooms,
    overload,
    services: {
      ticker: new Ticker(() => overload.onTick()),
      runs: store,
      observer,
      claimForAddress: (address) => limits.seats.claim(address),
      waitingRooms: async (game) =>
        (await fleet.list(game))
          .filter(({ private: isPrivate, metadata }) => {
            return (
              !isPrivate && metadata.open && metadata.phase === 'waiting' && metadata.players === 1
            );
          })
          .map((room) => room.roomId),
      log,
    },
  });
  const fleet: Fleet = singleProcessFleet(host);
  const matchmaker = new Matchmaker({ fleet, limits, observer, isDraining: () => host.isDraining });

  const app = createApp({
    matchmaker,
    fleet,
    store,
    operatorRoutes: Router(),
    requests: limits.requests,
    trustProxy: config.trustProxy,
    isFleet: false,
    log,
  });
  const http = createHttpServer(app, config.trustProxy ? undefined : limits.sockets);
  // Colyseus logs a stack trace for each bad socket, which would let anyone fill the log.
  const quiet = (...parts: unknown[]) => log.debug({ parts }, 'Colyseus');
  const colyseus = new ArcadeServer({
    transport: createTransport(http),
    gracefullyShutdown: false,
    greet: false,
    logger: { debug: quiet, info: quiet, warn: quiet, error: quiet, trace: quiet },
  });
  matchMaker.setHealthChecksEnabled(false);
  for (const [game, room] of Object.entries(ROOMS)) colyseus.define(game, room);
  await colyseus.listen(config.port, config.host, LISTEN_BACKLOG).catch((error: Error) => {
    throw new Error(`Cannot listen on ${config.host} port ${config.port}: ${error.message}.`);
  });

  return {
    port: (http.address() as AddressInfo).port,
    async stop() {
      host.isDraining = true;
      const reason = 'The server is shutting down.';
      await Promise.all(
        [...host.rooms].map((room) => room.close(CloseCode.SERVER_STOPPING, reason)),
      );
      await store.close(FLUSH_SCORES_MS);
    },
  };
}
