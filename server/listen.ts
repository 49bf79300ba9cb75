import type { Server as HttpServer } from 'node:http';
import { matchMaker, Server } from 'colyseus';
import type { Logger } from 'pino';
import type { ServeConfig } from './config.ts';
import type { RedisFleet } from './fleet/redis-fleet.ts';
import { createTransport } from './guards/transport.ts';

/** Connections that may wait to be accepted; past it a burst of joins stalls for a second. */
const LISTEN_BACKLOG = 4096;

class ArcadeServer extends Server {
  /** The stock routes take any URL that contains "/matchmake", with no limit on its body. */
  protected override attachMatchMakingRoutes(): void {}

  /** The stock one adds to a set in Redis that is for Colyseus's proxy, and is never swept. */
  override async registerProcessForDiscovery(): Promise<void> {}
}

/** Puts Colyseus on the HTTP server, and opens the port. */
export async function listen(
  http: HttpServer,
  { port, host, publicAddress, games }: ServeConfig,
  fleet: RedisFleet | undefined,
  log: Logger,
): Promise<void> {
  // Colyseus logs a stack trace for each bad socket, which would let anyone fill the log.
  const quiet = (...parts: unknown[]) => log.debug({ parts }, 'Colyseus');
  const colyseus = new ArcadeServer({
    transport: createTransport(http),
    presence: fleet?.presence,
    driver: fleet?.driver,
    publicAddress,
    gracefullyShutdown: false,
    greet: false,
    logger: { debug: quiet, info: quiet, warn: quiet, error: quiet, trace: quiet },
  });
  // They take a process that stalls for dead. The fleet has a heartbeat of its own.
  matchMaker.setHealthChecksEnabled(false);
  for (const room of games) colyseus.define(room.game.name, room as never);
  await colyseus.listen(port, host, LISTEN_BACKLOG).catch((error: Error) => {
    throw new Error(`Cannot listen on ${host} port ${port}: ${error.message}.`);
  });
}
