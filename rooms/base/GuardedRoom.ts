import {
  type AuthContext,
  type Client,
  type ClientPrivate,
  getMessageBytes,
  Protocol,
  Room,
} from '@colyseus/core';
import type { Schema } from '@colyseus/schema';
import { type ClientMessage, CloseCode } from '../../schema/messages.ts';
import type { RoomServices } from '../services.ts';
import { Connection, toWebSocketFrame } from './connection.ts';
import { ACCEPTED_FRAMES, parseFrame } from './frames.ts';
import type { RoomMetadata } from '../listing.ts';
import { PatchSerializer } from './patch-serializer.ts';

/**
 * The bottom of every room, and the only class that reaches into Colyseus's `Room`. It turns
 * sockets and frames into the few calls below, none of which can throw into the framework.
 */
export abstract class GuardedRoom<State extends Schema> extends Room<State, RoomMetadata> {
  protected services!: RoomServices;
  private readonly connections = new Map<Client, Connection>();

  protected abstract onConnect(connection: Connection): void;
  /** The client is about to be sent the whole state. */
  protected abstract onAcknowledge(connection: Connection): void;
  protected abstract onData(connection: Connection, type: ClientMessage, bytes: Buffer): void;
  /** The client broke a rule, and must not come back. */
  protected abstract onOffence(connection: Connection, code: number, reason: string): void;
  protected abstract onDisconnect(connection: Connection, consented: boolean): void;
  protected abstract onFailure(error: unknown): void;
  /** Brings `state` up to date. */
  protected abstract writeState(): void;

  /** Runs `work`, so that whatever it throws ends this room alone. */
  protected guard(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.onFailure(error);
    }
  }

  protected sendPatch(): void {
    this.writeState();
    this.broadcastPatch();
  }

  /** Sends a message to these connections, or to all. A `Uint8Array` goes as it is. */
  protected post(type: string, message?: unknown, to?: Iterable<Connection>): void {
    const bytes =
      message instanceof Uint8Array
        ? getMessageBytes.raw(Protocol.ROOM_DATA_BYTES, type, undefined, message)
        : getMessageBytes.raw(Protocol.ROOM_DATA, type, message);
    this.deliver(bytes, to);
  }

  private deliver(bytes: Uint8Array, to: Iterable<Connection> = this.connections.values()): void {
    const frame = toWebSocketFrame(bytes);
    let count = 0;
    for (const connection of to) {
      if (!connection.isJoined) continue;
      connection.write(frame);
      count++;
    }
    this.services.observer.bytesSent(count * frame.length);
  }

  /**
   * The stock one starts timers for patches and disposal, which are ours to time, and adds
   * accessors that make V8 look up every field of the room in a dictionary.
   */
  protected override __init(): void {
    const serializer = new PatchSerializer((patch) => this.deliver(patch));
    serializer.reset(this.state);
    this.setSerializer(serializer);
    this.clock.start();
  }

  /** Colyseus cannot tell seats from spectators, so `hasReservedSeat` decides and this follows. */
  override _onJoin(client: Client & ClientPrivate, context: AuthContext): Promise<void> {
    this.reservedSeats[client.sessionId] = [{}, undefined];
    return super._onJoin(client, context);
  }

  /** Without the stock write to the listing, which would make a leave wait for Redis. */
  protected override _decrementClientCount(): Promise<boolean> {
    return Promise.resolve(this._disposeIfEmpty());
  }

  override onJoin(client: Client): void {
    const connection: Connection = new Connection(client, (code, reason) =>
      this.guard(() => this.onOffence(connection, code, reason)),
    );
    this.connections.set(client, connection);
    this.guard(() => this.onConnect(connection));
  }

  override onLeave(client: Client, consented = false): void {
    const connection = this.connections.get(client);
    this.connections.delete(client);
    if (connection) this.guard(() => this.onDisconnect(connection, consented));
  }

  protected override _onMessage(client: Client & ClientPrivate, data: Buffer): void {
    const connection = this.connections.get(client);
    if (!connection?.countMessage()) return;
    this.guard(() => {
      const frame = parseFrame(data);
      if (!frame || (frame.type === 'acknowledge' && connection.isJoined)) {
        this.onOffence(connection, CloseCode.BAD_FRAME, ACCEPTED_FRAMES);
      } else if ('bytes' in frame) {
        this.onData(connection, frame.type, frame.bytes);
      } else if (frame.type === 'leave') {
        super._onMessage(client, data);
      } else {
        this.onAcknowledge(connection);
        // Flushed first, so that the newcomer's whole state is current and no patch repeats it.
        this.sendPatch();
        super._onMessage(client, data);
        connection.isJoined = true;
        this.onSynced(connection);
      }
    });
  }

  /** The client has the whole state, and messages now reach it. */
  protected abstract onSynced(connection: Connection): void;
}
