import { createServer, type RequestListener, type Server } from 'node:http';
import type { Socket } from 'node:net';
import { WebSocketTransport } from '@colyseus/ws-transport';
import type { WebSocket } from 'ws';
import { MAX_FRAME_BYTES } from '../../rooms/limits.ts';
import type { AddressQuota } from './address-limits.ts';
import { addressKey } from './client-address.ts';

/** To send a whole request, headers and body. */
const REQUEST_TIMEOUT_MS = 5000;
const TIMEOUT_CHECK_MS = 1000;
/** For a response that the client has stopped reading. */
const STALLED_SOCKET_MS = 30_000;
/** For a closed client to answer, before its socket is cut. */
const CLOSE_TIMEOUT_MS = 1000;
const MAX_FRAGMENTS = 16;
const PING_INTERVAL_MS = 2000;
const UNANSWERED_PINGS = 2;

/** `sockets` is absent behind a proxy, where every socket comes from the proxy's address. */
export function createHttpServer(app: RequestListener, sockets?: AddressQuota): Server {
  const server = createServer(
    {
      requestTimeout: REQUEST_TIMEOUT_MS,
      headersTimeout: REQUEST_TIMEOUT_MS,
      connectionsCheckingInterval: TIMEOUT_CHECK_MS,
    },
    app,
  ).setTimeout(STALLED_SOCKET_MS);
  if (!sockets) return server;

  const message = `Over the limit of ${sockets.limit} sockets per address (8 × --ip-limit).`;
  const refusal = `HTTP/1.1 429 Too Many Requests\r\nConnection: close\r\n\r\n${message}`;
  return server.on('connection', (socket) => {
    const release = sockets.claim(addressKey(socket.remoteAddress));
    if (release) socket.once('close', release);
    else socket.end(refusal, () => socket.destroy());
  });
}

type WatchedSocket = WebSocket & { _socket: Socket; pingCount: number; bytesHeard?: number };

class Transport extends WebSocketTransport {
  /** Pings only the quiet: each ping costs two packets, and players send input all the time. */
  protected override autoTerminateUnresponsiveClients(intervalMs: number, maxPings: number): void {
    this.pingInterval = setInterval(() => {
      for (const client of this.wss.clients as Set<WatchedSocket>) {
        const { bytesRead } = client._socket;
        if (bytesRead !== client.bytesHeard) client.pingCount = 0;
        else if (client.pingCount++ < maxPings) client.ping();
        else client.terminate();
        client.bytesHeard = bytesRead;
      }
    }, intervalMs);
  }
}

export function createTransport(server: Server): WebSocketTransport {
  // Not inline, because the typings of `ws` lack `closeTimeout`.
  const options = {
    server,
    maxPayload: MAX_FRAME_BYTES,
    pingInterval: PING_INTERVAL_MS,
    pingMaxRetries: UNANSWERED_PINGS,
    maxFragments: MAX_FRAGMENTS,
    closeTimeout: CLOSE_TIMEOUT_MS,
  };
  return new Transport(options);
}
