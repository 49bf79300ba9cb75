// Colyseus's server, and the `matchMaker` that it keeps as a global: there is one in a process.
import { matchMaker, Server, type Transport } from 'colyseus';
import type { Logger } from 'pino';
import type { HostedRoom, RoomClass, RoomSetup } from '../hosted-room.ts';
import { type Shared, SharedDriver, SharedPresence } from './shared.ts';

/** Connections that may wait to be accepted; past it a burst of joins stalls for a second. */
const LISTEN_BACKLOG = 4096;

interface ListenOptions {
  transport: Transport;
  port: number;
  host: string;
  publicAddress?: string;
  games: readonly RoomClass[];
  /** Absent unless the process is one of a fleet. */
  shared?: Shared;
  log: Logger;
}

class ArcadeServer extends Server {
  /** The stock routes take any URL that contains "/matchmake", with no limit on its body. */
  protected override attachMatchMakingRoutes(): void {}

  /** The stock one announces the process to Colyseus's proxy, on a channel that we do not need. */
  override async registerProcessForDiscovery(): Promise<void> {}
}

/** Puts Colyseus on the transport's HTTP server, and opens the port. */
export async function listen(options: ListenOptions): Promise<void> {
  const { transport, port, host, publicAddress, games, shared, log } = options;
  // Colyseus logs a stack trace for each bad socket, which would let anyone fill the log.
  const quiet = (...parts: unknown[]) => log.debug({ parts }, 'Colyseus');
  const colyseus = new ArcadeServer({
    transport,
    presence: shared && new SharedPresence(shared.channels),
    driver: shared && new SharedDriver(shared.directory),
    publicAddress,
    gracefullyShutdown: false,
    greet: false,
    logger: { debug: quiet, info: quiet, warn: quiet, error: quiet, trace: quiet },
  });
  // The fleet has a heartbeat of its own, and these would start a timer that never ends.
  matchMaker.setHealthChecksEnabled(false);
  for (const room of games) colyseus.define(room.game.name, room as never);
  await colyseus.listen(port, host, LISTEN_BACKLOG).catch((error: Error) => {
    throw new Error(`Cannot listen on ${host} port ${port}: ${error.message}.`);
  });
}

/** What Colyseus writes into this process's listings. It is chosen by `listen`. */
export const ownProcessId = (): string => matchMaker.processId;

/**
 * Makes a room here, and lists it. The public `createRoom` would choose the process itself, and
 * send the setup there as JSON. Rejects if the room throws or closes while it is being made.
 */
export async function createRoom(game: string, setup: RoomSetup): Promise<HostedRoom> {
  await matchMaker.handleCreateRoom(game, setup);
  const room = matchMaker.getLocalRoomById(setup.roomId) as unknown as HostedRoom | undefined;
  if (!room) throw new Error('The room closed while it was being made.');
  return room;
}
