// Real rooms with made-up sockets, on Jest's fake timers. Call `useVirtualRooms()` once in a file.
import { chooseOptions } from '../../engine/options.ts';
import { random } from '../../engine/random.ts';
import { Room } from '../../rooms/core/room.ts';
import { Ticker } from '../../rooms/ticker.ts';
import { declaredWire } from '../../schema/declared.ts';
import { encodeInput } from '../../schema/input.ts';
import { cleanName } from '../../schema/names.ts';
import { setField } from '../../schema/wire.ts';

const SLICE_MS = 50;
let arcade: VirtualArcade;

export function useVirtualRooms() {
  beforeEach(() => {
    jest.useFakeTimers();
    arcade = new VirtualArcade();
  });
  afterEach(() => {
    jest.useRealTimers();
    expect(arcade.errors).toEqual([]);
  });
  return () => arcade;
}

/** Lets this much time pass, and promises settle on the way. */
export async function pass(ms) {
  for (let left = ms; left > 0; left -= SLICE_MS) {
    jest.advanceTimersByTime(Math.min(left, SLICE_MS));
    for (let turn = 0; turn < 12; turn++) await Promise.resolve();
  }
}

/** Returns the time that it took. */
export async function passUntil(check, limitMs = 200_000) {
  const startMs = performance.now();
  while (!check()) {
    if (performance.now() - startMs > limitMs) throw new Error(`Still false: ${check}`);
    await pass(10);
  }
  return performance.now() - startMs;
}

class VirtualArcade {
  readonly rooms: VirtualRoom[] = [];
  readonly stored = [];
  readonly keys = [];
  /** What rooms have logged as errors. A test that expects some takes them out. */
  readonly errors = [];
  /** Replace it to make the database slow or broken. */
  store = () => Promise.resolve({ replayId: 'replay', ranks: [{ distance: 1 }] });
  readonly services = {
    ticker: new Ticker(),
    results: {
      save: (result, key) => {
        this.keys.push(key);
        return { matchId: `match${this.stored.push(result)}`, stored: this.store() };
      },
    },
    observer: { bytesSent() {}, inputReceived() {}, reconnected() {} },
    claimForAddress: () => () => {},
    spectatorsPerAddress: 8,
    allowName: cleanName,
    seekingRooms: async (_game, variant) =>
      this.rooms.filter((room) => !room.isDisposed && room.metadata.variant === variant),
    log: { debug() {}, error: ({ err }) => this.errors.push(err) },
  };

  open(game, wire = declaredWire(game), { isPrivate = true, options = {}, booking } = {}) {
    const setup = {
      roomId: `ROOM${this.rooms.length}`,
      isPrivate,
      booking,
      options: chooseOptions(game.options, options),
    };
    const room = new VirtualRoom(game, wire, { ...setup, services: this.services });
    this.rooms.push(room);
    return room;
  }

  /** The same room as another process would have it, which its people have yet to follow. */
  async move(room: VirtualRoom) {
    const { game, wire, roomId, isPrivate } = room.core['parts'];
    const packed = JSON.parse(JSON.stringify(await room.core.moving.pack()));
    const setup = { ...packed.setup, roomId, isPrivate, packed, services: this.services };
    const moved = new VirtualRoom(game, wire, setup);
    room.core.moving.go(20);
    return moved;
  }
}

class VirtualRoom {
  readonly roomId: string;
  readonly isPrivate: boolean;
  readonly core: Room;
  readonly sockets = new Set<VirtualSocket>();
  /** As of the last patch. */
  readonly state;
  readonly patchTicks = [];
  metadata;
  version;
  isDisposed = false;

  constructor(game, wire, setup) {
    const writer = wire.createWriter();
    Object.assign(this, { roomId: setup.roomId, isPrivate: setup.isPrivate, state: writer.state });
    const outlet = {
      sendPatch: (write) => {
        write(setField);
        this.patchTicks.push(writer.state.tick);
      },
      broadcast: (message) => this.sockets.forEach((socket) => socket.send(message)),
      list: (metadata) => (this.metadata = metadata),
      sendBatches() {},
      saveListing() {},
      relist: (version) => (this.version = version),
      dispose: async () => (this.isDisposed = true),
    };
    this.core = new Room({ ...setup, game, wire, writer, outlet });
  }

  reserve(request = {}) {
    return this.core.reserve({
      name: 'Player',
      spectate: false,
      ranked: true,
      address: 'home',
      isInvited: true,
      ...request,
    });
  }

  connect(sessionId, link = {}) {
    return new VirtualSocket(this, sessionId, link);
  }

  /** Reserves, connects and acknowledges. */
  join(name, request = {}, link = {}) {
    const reservation = this.reserve({ name, ...request });
    if (!('sessionId' in reservation)) throw new Error(`Refused: ${reservation.refused}`);
    return this.connect(reservation.sessionId, link).acknowledge();
  }
}

/** Both ends of a socket: the room's `Peer`, and a client that answers pings. */
class VirtualSocket {
  readonly token = `token${Math.random()}`;
  readonly messages = [];
  isLoading = false;
  isSparse = false;
  isBatched = false;
  isSynced = false;
  closed: { code: number; reason?: string } | undefined;
  pings = 0;
  roundTripMs = 0;
  jitterMs = 0;
  seed = 1;
  /** While packets are held: what is to happen when they flow again. */
  private held: (() => void)[] | undefined;

  constructor(
    readonly room: VirtualRoom,
    readonly sessionId: string,
    link = {},
  ) {
    Object.assign(this, link);
    room.sockets.add(this);
    room.core.onConnect(this);
  }

  send(message) {
    if (this.isSynced) this.carry(() => this.messages.push(structuredClone(message)));
  }

  ping() {
    this.pings++;
    const delayMs = this.roundTripMs + this.jitterMs * (2 * random(this) - 1);
    setTimeout(() => this.carry(() => this.room.core.onPong(this)), delayMs);
  }

  close(code, reason?) {
    this.closed ??= { code, reason };
    this.room.sockets.delete(this);
  }

  cut() {
    this.close(1006);
  }

  acknowledge() {
    this.room.core.onAcknowledge(this, () => (this.isSynced = true));
    return this;
  }

  received(type) {
    return this.messages.filter(([each]) => each === type).map(([, content]) => content);
  }

  say(type, bytes: string | Uint8Array = '') {
    this.carry(() => this.room.core.onData(this, type, Buffer.from(bytes)));
  }

  press(buttons, tick?) {
    this.say('input', encodeInput({ input: buttons, tick }, this.room.core.match.game.input.bytes));
  }

  /** Holds every packet both ways, with the socket open, as Wi-Fi does. */
  hold() {
    this.held ??= [];
  }

  release() {
    const { held = [] } = this;
    this.held = undefined;
    for (const packet of held) this.carry(packet);
  }

  drop() {
    this.cut();
    this.room.core.onDisconnect(this, false);
  }

  leave() {
    this.close(4000);
    this.room.core.onDisconnect(this, true);
  }

  /** The same seat on a new socket. */
  reconnect(link = {}, room = this.room) {
    if (room.core.sessionForToken(this.token) !== this.sessionId) throw new Error('Expired');
    return room.connect(this.sessionId, link).acknowledge();
  }

  follow(room: VirtualRoom) {
    return this.reconnect({}, room);
  }

  private carry(packet) {
    if (this.held) this.held.push(packet);
    else if (!this.closed) packet();
  }
}
