import type { Socket } from 'node:net';
import { type Client, getMessageBytes, Protocol } from '@colyseus/core';
import { WebSocket } from 'ws';
import { CloseCode } from '../../schema/messages.ts';
import type { Message } from '../../schema/wire.ts';
import type { Peer } from '../core/peer.ts';
import { MAX_BACKLOG_BYTES, MESSAGE_BURST, MESSAGES_PER_SECOND } from '../limits.ts';
import { TokenBucket } from '../token-bucket.ts';
import type { Dialect } from './frames.ts';
import { flagsOf } from './transport.ts';
import { PING_FRAME, toWebSocketFrame } from './web-socket-frame.ts';

const MAX_EARLY_FRAMES = 16;
const NO_BYTES = Buffer.alloc(0);

export function frameOfMessage([type, content]: Message): Buffer {
  return toWebSocketFrame(
    content instanceof Uint8Array
      ? getMessageBytes.raw(Protocol.ROOM_DATA_BYTES, type, undefined, content)
      : getMessageBytes.raw(Protocol.ROOM_DATA, type, content),
  );
}

export interface ConnectionListener {
  onPong(peer: Peer): void;
  onOffence(peer: Peer, code: number, reason: string): void;
}

/** One client's socket, with the limits on what goes in and out of it. */
export class Connection implements Peer {
  readonly sessionId: string;
  readonly token: string;
  readonly isLoading: boolean;
  readonly isSparse: boolean;
  isBatched = false;
  isSynced = false;
  member: Peer['member'];
  /** Known once the client has acknowledged its join. */
  dialect?: Dialect;
  /** The next patch is to be followed by a ping, in the same packet. */
  private owesPing = false;
  private readonly webSocket: WebSocket & { _socket: Socket };
  private readonly allowance = new TokenBucket(MESSAGES_PER_SECOND, MESSAGE_BURST);
  private readonly earlyFrames: Buffer[] = [];
  /** Patches that go out with whatever is written next. */
  private batch: Buffer[] | undefined;

  constructor(
    client: Pick<Client, 'sessionId' | 'reconnectionToken' | 'ref'>,
    private readonly listener: ConnectionListener,
    private readonly countBytes: (count: number) => void,
  ) {
    this.sessionId = client.sessionId;
    this.token = client.reconnectionToken;
    this.webSocket = client.ref as typeof this.webSocket;
    const { loading = false, sparse = false } = flagsOf(this.webSocket);
    this.isLoading = loading;
    this.isSparse = sparse;
    // `ws` answers pings by itself, so control frames cost CPU and backlog like any message.
    this.webSocket
      .on('ping', () => this.countMessage())
      .on('pong', () => this.countMessage() && listener.onPong(this));
  }

  /** False once the client is over its rate. */
  countMessage(): boolean {
    if (this.allowance.take()) return true;
    if (!this.webSocket.isPaused) {
      const reason = `Over ${MESSAGES_PER_SECOND} messages a second.`;
      this.listener.onOffence(this, CloseCode.TOO_MANY_MESSAGES, reason);
      this.webSocket.pause();
    }
    return false;
  }

  /** Some SDKs run the game's join callback, and so send its messages, before they acknowledge. */
  keepEarly(frame: Buffer): void {
    // A copy, or the frame would keep alive the whole chunk that it came in.
    if (this.earlyFrames.length < MAX_EARLY_FRAMES) this.earlyFrames.push(Buffer.from(frame));
  }

  takeEarly(): Buffer[] {
    return this.earlyFrames.splice(0);
  }

  send(message: Message): void {
    if (this.isSynced) this.write(frameOfMessage(message));
  }

  ping(withPatch: boolean): void {
    if (withPatch) this.owesPing = true;
    else this.write(PING_FRAME);
  }

  /** With the ping that is owed, if any. */
  writePatch(frame: Buffer, mayWait: boolean): void {
    if (mayWait || this.isBatched || this.owesPing) (this.batch ??= []).push(frame);
    else this.write(frame);
    if (this.owesPing) this.write(PING_FRAME);
    this.owesPing = false;
  }

  sendBatch(): void {
    if (this.batch) this.write(NO_BYTES);
  }

  /** Straight to the socket: framing once per room, not once per client, saves much of the CPU. */
  write(frame: Buffer): void {
    const packet = this.batch ? Buffer.concat([...this.batch, frame]) : frame;
    this.batch = undefined;
    if (this.webSocket.readyState !== WebSocket.OPEN) return;
    const socket = this.webSocket._socket;
    // Skipping a patch would corrupt the state, so a slow reader is dropped. It may reconnect.
    if (socket.writableLength > MAX_BACKLOG_BYTES) return this.cut();
    socket.write(packet);
    this.countBytes(packet.length);
  }

  close(code: number, reason: string): void {
    this.sendBatch();
    this.webSocket.close(code, reason);
  }

  cut(): void {
    this.webSocket.terminate();
  }
}
