import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type Room, Server } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';

/** Colyseus as it comes, with one kind of room, on a free loopback port. */
export async function serveStock(name: string, room: new () => Room): Promise<void> {
  const http = createServer();
  const server = new Server({ transport: new WebSocketTransport({ server: http }), greet: false });
  server.define(name, room);
  await server.listen(0, '127.0.0.1');
  console.log(`Play at http://127.0.0.1:${(http.address() as AddressInfo).port}`);
}
