import { EventEmitter, once } from 'node:events';
import { isIP } from 'node:net';
import { Redis, type RedisOptions } from 'ioredis';
import type { Logger } from 'pino';
import { DeadlineError, withDeadline } from '../deadline.ts';
import { causeOf } from '../storage/failures.ts';
import { tryEveryRight } from './redis-rights.ts';

const RETRY_MS = 250;
const CONNECT_MS = 5000;
/** After an outage, the time in which every process is back and has listed its rooms again. */
const SETTLING_MS = 2000;

/** Nothing is queued during an outage: it would pile up, and be stale when it was sent. */
const OPTIONS = {
  enableOfflineQueue: false,
  maxRetriesPerRequest: 0,
  autoResubscribe: false,
  disableClientInfo: true,
  connectTimeout: CONNECT_MS,
  keepAlive: CONNECT_MS,
  retryStrategy: () => RETRY_MS,
  // After a failover, the name may lead to the new master.
  reconnectOnError: (error: Error) => error.message.startsWith('READONLY'),
};

/** ioredis does not name the host to a TLS server, and one that serves many must be told. */
function tlsOptions({ protocol, hostname }: URL): RedisOptions {
  const isName = !isIP(hostname.replace(/^\[|]$/g, ''));
  return protocol === 'rediss:' && isName ? { tls: { servername: hostname } } : {};
}

/**
 * The two connections to Redis. No command on them waits for long, and none rejects. A Redis that
 * refuses a command, as when it is out of memory, is as good as away. Emits `back` after an outage.
 */
export class RedisLink extends EventEmitter<{ back: [] }> {
  readonly commands: Redis;
  readonly subscriber: Redis;
  private settlesAtMs = 0;
  private isRefused = false;
  private wasUp = true;
  /** Why the last command or connection failed. */
  lastError: unknown;

  private constructor(
    url: string,
    private readonly log: Logger,
  ) {
    super();
    const options = { ...OPTIONS, ...tlsOptions(new URL(url)) };
    const connect = () => new Redis(url, options).on('error', (error) => (this.lastError = error));
    this.commands = connect();
    this.subscriber = connect();
  }

  /** Rejects unless Redis answers, and allows all that a fleet does. */
  static async open(url: string, log: Logger): Promise<RedisLink> {
    const link = new RedisLink(url, log);
    try {
      const connected = Promise.all(link.clients.map((client) => once(client, 'ready')));
      await withDeadline(connected, CONNECT_MS);
      await withDeadline(tryEveryRight(link.commands, link.subscriber), CONNECT_MS);
    } catch (error) {
      link.close();
      // The host alone, because the URL may hold a password.
      const message = `Cannot use Redis at ${new URL(url).host}: ${causeOf(error)}`;
      throw new Error(message, { cause: error });
    }
    const check = () => link.noteChange();
    for (const client of link.clients) client.on('ready', check).on('close', check);
    return link;
  }

  /** Or its sockets would keep a host's process alive. */
  close(): void {
    for (const client of this.clients) client.removeAllListeners('close').disconnect();
  }

  get isUp(): boolean {
    return this.isConnected && !this.isRefused;
  }

  /** Whether a room or a process that Redis does not know of really is gone. */
  get isSettled(): boolean {
    return this.isUp && performance.now() >= this.settlesAtMs;
  }

  /** Redis may have lost what it was told, so it is not believed until all have told it again. */
  unsettle(): void {
    this.settlesAtMs = performance.now() + SETTLING_MS;
  }

  /** The reply, or undefined if Redis gives none. */
  async attempt<T>(command: Promise<T>): Promise<T | undefined> {
    try {
      return await withDeadline(command);
    } catch (error) {
      this.lastError = error;
      if (error instanceof Error && error.name === 'ReplyError' && !this.isRefused) {
        this.isRefused = true;
        this.log.warn({ cause: error.message }, 'Redis refuses a command.');
      }
      // A hung connection is cut, so that what follows fails at once until a new one works.
      if (error instanceof DeadlineError && this.isConnected) {
        for (const client of this.clients) client.stream.destroy();
      }
      this.noteChange();
    }
  }

  /** Call it often. It notices a connection that hangs, and a Redis that has stopped refusing. */
  async check(): Promise<void> {
    // The subscriber sends nothing by itself, so it would never notice that it was cut off.
    await this.attempt(this.subscriber.ping());
    if (!this.isRefused) return;
    const rights = tryEveryRight(this.commands, this.subscriber).then(() => true);
    this.isRefused = !(await this.attempt(rights));
    this.noteChange();
  }

  private get clients(): Redis[] {
    return [this.commands, this.subscriber];
  }

  private get isConnected(): boolean {
    return this.clients.every((client) => client.status === 'ready' && client.stream.writable);
  }

  private noteChange(): void {
    if (this.isUp === this.wasUp) return;
    this.wasUp = this.isUp;
    this.unsettle();
    const cause = causeOf(this.lastError ?? 'the connection closed');
    this.lastError = undefined;
    if (this.wasUp) {
      this.log.info('Redis is back.');
      this.emit('back');
    } else {
      this.log.warn({ cause }, 'Redis is away. Games go on, and this process seats players alone.');
    }
  }
}
