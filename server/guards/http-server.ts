import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressQuota } from './address-limits.ts';
import { addressKey } from './client-address.ts';

/** To send a whole request, headers and body. */
const REQUEST_TIMEOUT_MS = 5000;
const TIMEOUT_CHECK_MS = 1000;
/** For a response that the client has stopped reading. */
const STALLED_SOCKET_MS = 30_000;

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
