import type { Server } from 'node:http';
import { WebSocketTransport } from '@colyseus/ws-transport';
import type { WebSocket } from 'ws';
import { flagsIn, type SocketFlags } from '../../schema/socket-flags.ts';
import { MAX_FRAME_BYTES } from '../limits.ts';

/** For a closed client to answer. One that is behind would lose its last messages if cut sooner. */
const CLOSE_TIMEOUT_MS = 5000;
const MAX_FRAGMENTS = 16;

const flagsBySocket = new WeakMap<WebSocket, SocketFlags>();

export const flagsOf = (socket: WebSocket): SocketFlags => flagsBySocket.get(socket) ?? {};

/** Says whether it has taken a new socket, which Colyseus then never sees. */
type TakeOver = (socket: WebSocket, url: string) => boolean;

class Transport extends WebSocketTransport {
  /** Colyseus does not show a room the address that a socket asked for, so it is read here first. */
  route(takeOver: TakeOver): this {
    this.wss.removeAllListeners('connection').on('connection', (socket, request) => {
      const { url = '' } = request;
      flagsBySocket.set(socket, flagsIn(url));
      if (!takeOver(socket, url)) void this.onConnection(socket as never, request);
    });
    return this;
  }
}

export function createTransport(server: Server, takeOver: TakeOver): WebSocketTransport {
  // Not inline, because the typings of `ws` lack `closeTimeout`.
  const options = {
    server,
    maxPayload: MAX_FRAME_BYTES,
    // Each room pings its own sockets, and keeps a silent one for as long as its seat.
    pingInterval: 0,
    maxFragments: MAX_FRAGMENTS,
    closeTimeout: CLOSE_TIMEOUT_MS,
  };
  return new Transport(options).route(takeOver);
}
