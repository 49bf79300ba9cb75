import type { Socket } from 'node:net';
import type { Client } from '@colyseus/core';
import { WebSocket } from 'ws';
import { CloseCode } from '../../schema/messages.ts';
import { MAX_BACKLOG_BYTES, MESSAGE_BURST, MESSAGES_PER_SECOND } from '../limits.ts';
import { TokenBucket } from '../token-bucket.ts';

const FINAL_BINARY_FRAME = 0x82;
const SIXTEEN_BIT_LENGTH = 126;

/** A copy of `payload`, which is under 64 KiB, as a WebSocket frame that any socket can take. */
export function toWebSocketFrame(payload: Uint8Array): Buffer {
  const headerBytes = payload.length < SIXTEEN_BIT_LENGTH ? 2 : 4;
  const frame = Buffer.allocUnsafe(headerBytes + payload.length);
  frame[0] = FINAL_BINARY_FRAME;
  frame[1] = Math.min(payload.length, SIXTEEN_BIT_LENGTH);
  if (headerBytes === 4) frame.writeUInt16BE(payload.length, 2);
  frame.set(payload, headerBytes);
  return frame;
}

/** One client's socket, with the limits on what goes in and out of it. */
export class Connection {
  /** The client has acknowledged its join and been sent the whole state. */
  isJoined = false;
  private readonly webSocket: WebSocket & { _socket: Socket };
  private readonly allowance = new TokenBucket(MESSAGES_PER_SECOND, MESSAGE_BURST);

  constructor(
    readonly client: Client,
    private readonly onFlood: (code: number, reason: string) => void,
  ) {
    this.webSocket = client.ref as typeof this.webSocket;
    // `ws` answers pings by itself, so control frames cost CPU and backlog like any message.
    this.webSocket.on('ping', () => this.countMessage()).on('pong', () => this.countMessage());
  }

  /** False once the client is over its rate. */
  countMessage(): boolean {
    if (this.allowance.take()) return true;
    if (!this.webSocket.isPaused) {
      this.onFlood(CloseCode.TOO_MANY_MESSAGES, `Over ${MESSAGES_PER_SECOND} messages a second.`);
      this.webSocket.pause();
    }
    return false;
  }

  /** Straight to the socket: framing once per room, not once per client, saves much of the CPU. */
  write(frame: Buffer): void {
    if (this.webSocket.readyState !== WebSocket.OPEN) return;
    const socket = this.webSocket._socket;
    // Skipping a patch would corrupt the state, so a slow reader is dropped. It may reconnect.
    if (socket.writableLength > MAX_BACKLOG_BYTES) this.webSocket.terminate();
    else socket.write(frame);
  }

  close(code: number, reason: string): void {
    this.webSocket.close(code, reason);
  }
}
