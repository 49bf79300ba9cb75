// A room with no state and no ticks, as any Colyseus SDK sees it. A stock room would cost each
// waiting player a listing and a channel in Redis.
import { randomBytes } from 'node:crypto';
import { getMessageBytes, Protocol } from '@colyseus/core';
import type { WebSocket } from 'ws';
import { CloseCode } from '../../schema/messages.ts';
import type { PlainRoom } from '../hosted-room.ts';
import { Connection } from './connection.ts';
import { splitFrame } from './frames.ts';
import { toWebSocketFrame } from './web-socket-frame.ts';

const TOKEN_BYTES = 12;
const PING_EVERY_MS = 3000;
/** Counted in pings, so that a stall of this process cuts nobody off. */
const UNANSWERED_PINGS = 4;

export type FindPlainRoom = (roomId: string) => PlainRoom | undefined;

/** Takes over a socket whose address names a place in such a room. False for any other. */
export function enterPlainRoom(socket: WebSocket, url: string, find: FindPlainRoom): boolean {
  const [path = '', search] = url.split('?');
  const room = find(path.slice(path.lastIndexOf('/') + 1));
  if (!room) return false;
  const query = new URLSearchParams(search);
  const sessionId = query.get('sessionId') ?? '';
  if (!room.mayConnect(sessionId, query.get('reconnectionToken') ?? '')) return false;
  serve(socket, sessionId, room);
  return true;
}

function serve(socket: WebSocket, sessionId: string, room: PlainRoom): void {
  const reconnectionToken = randomBytes(TOKEN_BYTES).toString('base64url');
  let unanswered = 0;
  const listener = { onPong: () => (unanswered = 0), onOffence: room.onOffence.bind(room) };
  const peer = new Connection({ sessionId, reconnectionToken, ref: socket }, listener, () => {});
  const pinger = setInterval(() => {
    if (unanswered++ < UNANSWERED_PINGS) peer.ping(false);
    else peer.cut();
  }, PING_EVERY_MS);

  function receive(data: Buffer): void {
    // In no dialect, so that `send` without content works as well as `sendBytes`.
    const frame = splitFrame(data);
    if (!frame) {
      room.onOffence(peer, CloseCode.BAD_FRAME, 'That is no message.');
    } else if ('bytes' in frame) {
      if (peer.isSynced) room.onData(peer, frame.type, frame.bytes);
      else peer.keepEarly(data);
    } else if (frame.type === 'leave') {
      room.onDisconnect(peer, true);
      peer.close(CloseCode.LEFT, '');
    } else if (!peer.isSynced) {
      peer.write(toWebSocketFrame(Uint8Array.of(Protocol.ROOM_STATE)));
      peer.isSynced = true;
      room.onAcknowledge(peer);
      for (const early of peer.takeEarly()) receive(early);
    }
  }

  socket
    .on('message', (data: Buffer) => peer.countMessage() && receive(data))
    // The socket closes after any error.
    .on('error', () => {})
    .on('close', () => {
      clearInterval(pinger);
      room.onDisconnect(peer, false);
    });
  room.onConnect(peer);
  peer.write(toWebSocketFrame(getMessageBytes[Protocol.JOIN_ROOM](reconnectionToken, 'none')));
}
