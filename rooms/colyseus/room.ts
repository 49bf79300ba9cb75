// Puts one of our rooms behind Colyseus's `Room`. Each override says what the stock one does wrong,
// and __tests__/rooms/colyseus/ has a test that fails without it.
import {
  type AuthContext,
  type Client,
  type ClientPrivate,
  Room as StockRoom,
} from '@colyseus/core';
import type { Game } from '../../engine/game.ts';
import { declaredWire } from '../../schema/declared.ts';
import { CloseCode, type RoomEnd } from '../../schema/messages.ts';
import type { SetField, StateWriter, TickedState, Wire } from '../../schema/wire.ts';
import type { Outlet } from '../core/peer.ts';
import { Room } from '../core/room.ts';
import type {
  Attendees,
  BookingState,
  Departure,
  GroupReservation,
  HostedRoom,
  Reservation,
  RoomSetup,
  SeatRequest,
} from '../hosted-room.ts';
import type { Listing, RoomMetadata } from '../listing.ts';
import type { RoomServices } from '../services.ts';
import { Connection, frameOfMessage } from './connection.ts';
import { acceptedFrames, parseFrame } from './frames.ts';
import { PatchSerializer } from './patch-serializer.ts';
import { toWebSocketFrame } from './web-socket-frame.ts';

/** The Colyseus room of a game. One that declares its state needs no `wire`. */
export function roomFor<World>(
  game: Game<World>,
  wire: Wire<World> = declaredWire(game),
): { readonly game: Game<World>; new (): ColyseusRoom } {
  return class extends ColyseusRoom {
    static readonly game = game;

    constructor() {
      // A subclass may have the same game with more options.
      super(new.target.game, wire);
    }
  };
}

export class ColyseusRoom extends StockRoom<TickedState, RoomMetadata> implements HostedRoom {
  declare listing: StockRoom['listing'] & Listing;
  /** Made by `onCreate`, before anything else can reach the room. */
  core!: Room;
  private services!: RoomServices;
  private readonly writer: StateWriter<unknown>;
  private readonly patches = new PatchSerializer();
  private readonly connections = new Set<Connection>();

  constructor(
    private readonly game: Game,
    private readonly wire: Wire,
  ) {
    super();
    this.writer = wire.createWriter();
    this.state = this.writer.state;
  }

  get isInPlay(): boolean {
    return this.core.isInPlay;
  }

  get idleSeconds(): number {
    return this.core.idleSeconds;
  }

  get attendees(): Attendees {
    return this.core.attendees;
  }

  get bookingState(): BookingState | undefined {
    return this.core.bookingState;
  }

  get moving(): HostedRoom['moving'] {
    return this.core.moving;
  }

  get closed(): Promise<Departure> {
    return this.core.closed;
  }

  reserve(request: SeatRequest): Reservation {
    return this.core.reserve(request);
  }

  reserveAll(requests: SeatRequest[]): GroupReservation {
    return this.core.reserveAll(requests);
  }

  sessionForToken(token: string): string | null {
    return this.core.sessionForToken(token);
  }

  beginDrain(seconds: number): void {
    this.core.beginDrain(seconds);
  }

  close(end: RoomEnd): Promise<Departure> {
    return this.core.close(end);
  }

  override onCreate(setup: RoomSetup): void {
    const { game, wire, writer } = this;
    this.roomId = setup.roomId;
    this.services = setup.services;
    this.listing.private = setup.isPrivate;
    if (setup.version) this.listing.version = setup.version;
    this.core = new Room({ ...setup, game, wire, writer, outlet: this.outlet() });
  }

  override onJoin(client: Client<Connection>): void {
    const { observer } = this.services;
    const connection = new Connection(client, this.core, (count) => observer.bytesSent(count));
    client.userData = connection;
    this.connections.add(connection);
    this.core.onConnect(connection);
  }

  override onLeave(client: Client<Connection>, consented = false): void {
    const connection = client.userData;
    if (connection && this.connections.delete(connection))
      this.core.onDisconnect(connection, consented);
  }

  /** The monitor's "dispose". The stock one closes the sockets before any result is sent. */
  override async disconnect(): Promise<void> {
    await this.close('operator');
  }

  /** The monitor's "disconnect". The stock one looks like a drop, so the client would return. */
  _forceClientDisconnect(sessionId: string): void {
    this.attendees.remove(sessionId);
  }

  /** The stock one cannot tell seats from spectators, nor take over from a half-open socket. */
  override hasReservedSeat(sessionId: string, token = ''): boolean {
    const isJoining = Object.hasOwn(this.reservedSeats, sessionId);
    return !isJoining && this.core.mayConnect(sessionId, token);
  }

  /** The stock one insists on a reservation of its own, so it is given one. */
  override _onJoin(client: Client & ClientPrivate, context: AuthContext): Promise<void> {
    this.reservedSeats[client.sessionId] = [{}, undefined];
    return super._onJoin(client, context);
  }

  /**
   * The stock one starts timers for patches and disposal, which are ours to time, and adds
   * accessors that make V8 look up every field of the room in a dictionary.
   */
  protected override __init(): void {
    this.patches.reset(this.state);
    this.setSerializer(this.patches);
    this.clock.start();
  }

  /** Without the stock write to the listing, which would make a leave wait for Redis. */
  protected override _decrementClientCount(): Promise<boolean> {
    return Promise.resolve(this._disposeIfEmpty());
  }

  /** The stock one sees only an acknowledgement or a leave: see frames.ts. */
  protected override _onMessage(client: Client<Connection> & ClientPrivate, data: Buffer): void {
    const connection = client.userData;
    if (connection?.countMessage()) this.receive(client, connection, data);
  }

  private receive(client: Client & ClientPrivate, connection: Connection, data: Buffer): void {
    const frame = parseFrame(data, this.game, connection.dialect);
    if (!frame) {
      this.core.onOffence(connection, CloseCode.BAD_FRAME, acceptedFrames(this.game));
    } else if ('bytes' in frame) {
      if (connection.isSynced) this.core.onData(connection, frame.type, frame.bytes);
      else connection.keepEarly(data);
    } else if (frame.type === 'leave') {
      super._onMessage(client, data);
    } else {
      connection.dialect = frame.dialect;
      const sendState = () => {
        super._onMessage(client, data);
        connection.isSynced = true;
      };
      this.core.onAcknowledge(connection, sendState, () => {
        for (const early of connection.takeEarly()) this.receive(client, connection, early);
      });
    }
  }

  private sendPatch(write: (set: SetField) => void, mayWait: boolean): void {
    // The monitor shows this clock.
    this.clock.tick();
    const patch = this.patches.patchOf(write);
    if (!patch) return;
    const frame = toWebSocketFrame(patch);
    for (const each of this.connections) if (each.isSynced) each.writePatch(frame, mayWait);
  }

  private outlet(): Outlet {
    const saveListing = () => {
      Promise.resolve(this.listing.save()).catch((error: unknown) => {
        this.services.log.debug({ err: error, roomId: this.roomId }, 'Listing not saved');
      });
    };
    return {
      sendPatch: (write, mayWait) => this.sendPatch(write, mayWait),
      sendBatches: () => this.connections.forEach((each) => each.sendBatch()),
      broadcast: (message) => {
        const frame = frameOfMessage(message);
        for (const each of this.connections) if (each.isSynced) each.write(frame);
      },
      list: (metadata, clients) => void Object.assign(this.listing, { metadata, clients }),
      saveListing,
      relist: (version) => {
        this.listing.version = version;
        saveListing();
      },
      dispose: async () => void (await super.disconnect()),
    };
  }
}
