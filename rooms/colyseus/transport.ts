import type { Server } from 'node:http';
import { WebSocketTransport } from '@colyseus/ws-transport';
import type { WebSocket } from 'ws';
import { MAX_FRAME_BYTES } from '../limits.ts';

/** For a closed client to answer. One that is behind would lose its last messages if cut sooner. */
const CLOSE_TIMEOUT_MS = 5000;
const MAX_FRAGMENTS = 16;

const loadingSockets = new WeakSet<WebSocket>();

/** Whether the socket's address had `loading=1`. */
export const isLoading = (socket: WebSocket): boolean => loadingSockets.has(socket);

class Transport extends WebSocketTransport {
  /** Colyseus does not show a room the address that a socket asked for, so it is read here. */
  noteLoading(): this {
    this.wss.prependListener('connection', (socket: WebSocket, { url = '' }: { url?: string }) => {
      if (/[?&]loading=1(&|$)/.test(url)) loadingSockets.add(socket);
    });
    return this;
  }
}

export function createTransport(server: Server): WebSocketTransport {
  // Not inline, because the typings of `ws` lack `closeTimeout`.
  const options = {
    server,
    maxPayload: MAX_FRAME_BYTES,
    // Each room pings its own sockets, and keeps a silent one for as long as its seat.
    pingInterval: 0,
    maxFragments: MAX_FRAGMENTS,
    closeTimeout: CLOSE_TIMEOUT_MS,
  };
  return new Transport(options).noteLoading();
}
