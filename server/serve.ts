import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { Router } from 'express';
import type { Logger } from 'pino';
import { enterPlainRoom } from '../rooms/colyseus/plain-room.ts';
import { createRoom, listen, ownProcessId } from '../rooms/colyseus/server.ts';
import { createTransport } from '../rooms/colyseus/transport.ts';
import { packLabelOf } from '../rooms/core/packing.ts';
import { Ticker } from '../rooms/ticker.ts';
import type { Lineup, Settings } from './config.ts';
import { waitAtMost } from './deadline.ts';
import { FirstRelease } from './fleet/first-release.ts';
import type { Fleet } from './fleet/fleet.ts';
import { RedisFleet } from './fleet/redis-fleet.ts';
import { RedisLink } from './fleet/redis-link.ts';
import { singleProcessFleet } from './fleet/single-process.ts';
import { offerOf } from './games.ts';
import { addressLimits } from './guards/address-limits.ts';
import { createHttpServer } from './guards/http-server.ts';
import { JoinPacer } from './guards/join-pacer.ts';
import { OverloadWatch } from './guards/overload.ts';
import { createApp } from './http/app.ts';
import { Invitations } from './matchmaking/invitations.ts';
import { KeptCodes } from './matchmaking/kept-codes.ts';
import { Matchmaker } from './matchmaking/matchmaker.ts';
import { seekingRoomsOf } from './matchmaking/seekers.ts';
import { Mover } from './moving/mover.ts';
import { Parking } from './moving/parking.ts';
import { Taker } from './moving/taker.ts';
import { closeRooms, drain } from './operations/drain.ts';
import { Metrics } from './operations/metrics.ts';
import { operatorRoutes } from './operations/routes.ts';
import { readWordList } from './players/name-filter.ts';
import { peopleOf } from './players/people.ts';
import { PARTY_LABEL } from './queue/packed-party.ts';
import { Queue } from './queue/queue.ts';
import { ResultHook } from './result-hook.ts';
import { RoomHost } from './room-host.ts';
import { openStore } from './storage/store.ts';
import { busyWriteRate } from './storage/write-queue.ts';

/** The most that each step of a stop may take, once the games have had their time. */
const ROOMS_CLOSING_MS = 5000;
const CODES_CLOSING_MS = 1000;
const STORE_CLOSING_MS = 10_000;
const SOCKETS_CLOSING_MS = 5000;
/** The next start is waiting, and a client that misses its goodbye reconnects all the same. */
const PARKED_SOCKETS_CLOSING_MS = 200;
const HOOKS_CLOSING_MS = 2000;

export interface RunningServer {
  port: number;
  /**
   * Lets games go on for at most `seconds`, or until `hurry`, then stores their results and closes.
   * Resolves to the number of results that are lost.
   */
  stop: (seconds: number, hurry: AbortSignal) => Promise<number>;
}

export async function serve(
  lineup: Lineup,
  settings: Settings,
  log: Logger,
): Promise<RunningServer> {
  const words = readWordList(settings.blockedWords);
  const hostRoutes = Router();
  await lineup.routes?.(hostRoutes);
  const redis = settings.redis ? await RedisLink.open(settings.redis, log) : undefined;
  const games = lineup.games.map(({ game }) => game);
  const metrics = new Metrics(games);
  const resultHook = new ResultHook(lineup.onResult, log);
  const store = await openStore({
    dataFolder: settings.data,
    databaseUrl: settings.database,
    games,
    log,
    writeRate: busyWriteRate(),
    onWrite: (outcome) => metrics.scoreWritten(outcome),
    onStored: (match, replayId) => resultHook.tell(match, replayId),
  }).catch((error: unknown) => {
    redis?.close();
    throw error;
  });
  const { authenticate } = lineup;
  const rooms = () => [...host.rooms.values(), ...host.parties.values()];
  const people = await peopleOf({ store, settings, words, authenticate, rooms, log });
  const limits = addressLimits(settings.ipLimit);
  const overload = new OverloadWatch();
  const codes = new KeptCodes(store.codes, log);

  const host: RoomHost = new RoomHost({
    games: games.map(offerOf),
    labels: [...games.map(packLabelOf), PARTY_LABEL],
    maxRooms: settings.maxRooms,
    privateRooms: limits.privateRooms,
    overload,
    codes,
    observer: metrics,
    createRoom,
    services: {
      ticker: new Ticker((tick) => {
        overload.onTick(tick);
        metrics.ticked(tick);
      }),
      results: store,
      observer: metrics,
      claimForAddress: (address) => limits.seats.claim(address),
      spectatorsPerAddress: limits.spectators,
      seekingRooms: seekingRoomsOf(() => fleet),
      allowName: people.allowName,
      log,
    },
  });
  const firstRelease = new FirstRelease(host.games, lineup.firstReleaseGames);
  const redisFleet = redis && new RedisFleet(redis, host, firstRelease, log);
  const fleet: Fleet = redisFleet ?? singleProcessFleet(host);
  const isDraining = () => host.isDraining;
  const invitations = new Invitations(fleet, codes, limits.guesses);
  const queue = new Queue({
    fleet,
    host,
    people,
    limits,
    observer: metrics,
    address: () => ({ processId: ownProcessId(), publicAddress: settings.publicAddress }),
    onError: (error) => log.error({ err: error }, 'The queue failed'),
  });
  const { neighbours } = fleet;
  const taker = new Taker(host, queue, neighbours);
  const mover = new Mover(host, fleet, log);
  const parking = new Parking({ settings, games, host, taker, neighbours, store, log });
  const [{ mayTake, take, followed }, { moveRoom, setEmptied }] = [taker, mover];
  host.mover = { mayTake, take, followed, moveRoom, setEmptied };
  let markResumed = () => {};
  const matchmaker = new Matchmaker({
    fleet,
    invitations,
    limits,
    pacer: new JoinPacer(),
    identities: people.identities,
    queue,
    observer: metrics,
    isDraining,
    resumed: new Promise((resolve) => (markResumed = resolve)),
  });
  metrics.watch({
    listings: () => host.listings(),
    waitingScores: () => store.waiting,
    isDraining,
    overload,
    queue,
    fleet: redisFleet,
  });

  const appParts = {
    matchmaker,
    fleet,
    invitations,
    store,
    people,
    games,
    hostRoutes,
    operatorRoutes: operatorRoutes({
      adminPassword: settings.adminPassword || randomUUID(),
      basePath: settings.basePath,
      people,
      registry: metrics.registry,
      fleet,
      codes,
      isDraining,
      log,
    }),
    limits,
    settings,
    log,
  };
  async function openPort() {
    await people.orders.start();
    const sockets = settings.trustProxy ? undefined : limits.sockets;
    const http = createHttpServer(createApp(appParts), sockets);
    const transport = createTransport(http, (socket, url) =>
      enterPlainRoom(socket, url, (code) => host.parties.get(code)),
    );
    await listen({ ...settings, games: lineup.games, transport, shared: redisFleet, log });
    await redisFleet?.join();
    await parking.resume();
    markResumed();
    void queue.run();
    return http;
  }
  const http = await openPort().catch(async (error: unknown) => {
    people.orders.stop();
    // Or they would keep the host's process alive.
    await Promise.allSettled([store.close(0), redisFleet?.leave()]);
    redis?.close();
    throw error;
  });

  return {
    port: (http.address() as AddressInfo).port,
    async stop(seconds, hurry) {
      log.info({ rooms: host.roomCount, seconds }, 'Draining');
      const socketsClosed = once(http, 'close');
      const closePort = () => void http.close();
      const parts = { host, neighbours, mover, parking, queue, closePort };
      // Whatever a room does here, the results of the others must still be stored.
      const hasParked = await drain(parts, seconds, hurry).catch((error: unknown) => {
        log.error({ err: error }, 'The drain failed');
      });
      await waitAtMost(ROOMS_CLOSING_MS, closeRooms(parts));
      people.orders.stop();
      await codes.flush(CODES_CLOSING_MS);
      if (http.listening) closePort();
      const [lost] = await Promise.all([
        store.close(STORE_CLOSING_MS),
        redisFleet?.leave(),
        // Exiting at once could reset a socket before its client has read the last message.
        waitAtMost(hasParked ? PARKED_SOCKETS_CLOSING_MS : SOCKETS_CLOSING_MS, socketsClosed),
      ]);
      await waitAtMost(HOOKS_CLOSING_MS, resultHook.finished());
      redis?.close();
      log.info('Stopped');
      return lost;
    },
  };
}
