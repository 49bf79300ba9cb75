import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { random } from '../engine/random.ts';

const LOOPBACK = '127.0.0.1';

export interface LinkConditions {
  /** Half of it is added in each direction. */
  roundTripMs?: number;
  /** The round trip varies by up to this much either way. Bytes stay in order. */
  jitterMs?: number;
  seed?: number;
}

/** One direction of one connection. A null chunk is the end of the stream. */
class Lane {
  private readonly queue: { dueMs: number; chunk: Buffer | null }[] = [];
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly to: Socket,
    private readonly isHeld: () => boolean,
  ) {}

  add(chunk: Buffer | null, delayMs: number): void {
    this.queue.push({ dueMs: performance.now() + delayMs, chunk });
    this.flush();
  }

  flush(): void {
    clearTimeout(this.timer);
    for (let next = this.queue[0]; next && !this.isHeld(); next = this.queue[0]) {
      const waitMs = next.dueMs - performance.now();
      if (waitMs > 0) {
        this.timer = setTimeout(() => this.flush(), waitMs);
        return;
      }
      this.queue.shift();
      if (next.chunk) this.to.write(next.chunk);
      else this.to.end();
    }
  }
}

interface Connection {
  client: Socket;
  server: Socket;
  lanes: Lane[];
  /** Nothing passes any more, not even the news that one side has closed. */
  isLost: boolean;
}

/** A bad network between a client and a server, both on this machine. */
export class DelayProxy {
  private readonly listener = createServer({ noDelay: true }, (client) => this.accept(client));
  private readonly connections = new Set<Connection>();
  private readonly conditions: Required<LinkConditions>;
  private outage: 'cut' | 'silence' | 'hold' | undefined;

  private constructor(
    private readonly serverPort: number,
    { roundTripMs = 0, jitterMs = 0, seed = 1 }: LinkConditions,
  ) {
    this.conditions = { roundTripMs, jitterMs, seed };
  }

  static async start(serverPort: number, conditions: LinkConditions = {}): Promise<DelayProxy> {
    const proxy = new DelayProxy(serverPort, conditions);
    await once(proxy.listener.listen(0, LOOPBACK), 'listening');
    return proxy;
  }

  /** Give this to the client in place of the server's address. */
  get url(): string {
    return `http://${LOOPBACK}:${(this.listener.address() as AddressInfo).port}`;
  }

  /** Breaks every connection, which both ends notice, and refuses new ones. */
  cut(): void {
    this.outage = 'cut';
    for (const { client, server } of this.connections) {
      client.destroy();
      server.destroy();
    }
    this.connections.clear();
  }

  /** Loses every connection for good, and new ones too, without either end being told. */
  silence(): void {
    this.outage = 'silence';
    for (const connection of this.connections) connection.isLost = true;
  }

  /** Keeps all bytes back, to be delivered by `restore`. */
  hold(): void {
    this.outage = 'hold';
  }

  /** Ends the outage. */
  restore(): void {
    this.outage = undefined;
    for (const { lanes } of this.connections) for (const lane of lanes) lane.flush();
  }

  async close(): Promise<void> {
    this.cut();
    await once(this.listener.close(), 'close');
  }

  private accept(client: Socket): void {
    if (this.outage === 'cut') return void client.destroy();
    const server = connect({ port: this.serverPort, host: LOOPBACK, noDelay: true });
    const connection: Connection = { client, server, lanes: [], isLost: this.outage === 'silence' };
    this.connections.add(connection);
    const forward = (from: Socket, to: Socket) => {
      const lane = new Lane(to, () => connection.isLost || this.outage === 'hold');
      from.on('data', (chunk: Buffer) => lane.add(chunk, this.oneWayMs()));
      // An error is followed by `close`.
      from.on('error', () => {});
      from.on('close', () => {
        lane.add(null, this.oneWayMs());
        if (to.destroyed) this.connections.delete(connection);
      });
      return lane;
    };
    connection.lanes = [forward(client, server), forward(server, client)];
  }

  private oneWayMs(): number {
    const { roundTripMs, jitterMs } = this.conditions;
    return (roundTripMs + jitterMs * (2 * random(this.conditions) - 1)) / 2;
  }
}
