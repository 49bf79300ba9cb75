import { once } from 'node:events';
import { Redis } from 'ioredis';
import type { Logger } from 'pino';
import { causeOf } from '../storage/failures.ts';
import { DeadlineError, withDeadline } from './deadline.ts';

const RETRY_MS = 250;
const CONNECT_MS = 5000;
/** After an outage, the time in which every process is back and has listed its rooms again. */
const SETTLING_MS = 2000;

/** Nothing is queued during an outage: it would pile up, and be stale when it was sent. */
const OPTIONS = {
  enableOfflineQueue: false,
  maxRetriesPerRequest: 0,
  autoResubscribe: false,
  connectTimeout: CONNECT_MS,
  keepAlive: CONNECT_MS,
  retryStrategy: () => RETRY_MS,
  // After a failover, the name may lead to the new master.
  reconnectOnError: (error: Error) => error.message.startsWith('READONLY'),
};

/** The two connections to Redis. No command on them waits for long, and none rejects. */
export class RedisLink {
  readonly commands: Redis;
  readonly subscriber: Redis;
  private settlesAtMs = 0;
  /** Why the last command or connection failed. */
  lastError: unknown;

  private constructor(url: string) {
    const connect = () => new Redis(url, OPTIONS).on('error', (error) => (this.lastError = error));
    this.commands = connect();
    this.subscriber = connect();
  }

  static async open(url: string, log: Logger): Promise<RedisLink> {
    const link = new RedisLink(url);
    const signal = AbortSignal.timeout(CONNECT_MS);
    try {
      await Promise.all(link.clients.map((client) => once(client, 'ready', { signal })));
    } catch (error) {
      const cause = signal.aborted ? `no answer in ${CONNECT_MS / 1000} s` : causeOf(error);
      // The host alone, because the URL may hold a password.
      throw new Error(`Cannot use Redis at ${new URL(url).host}: ${cause}`, { cause: error });
    }
    link.watch(log);
    return link;
  }

  get isUp(): boolean {
    return this.clients.every((client) => client.status === 'ready' && client.stream.writable);
  }

  /** Whether a room or a process that Redis does not know of really is gone. */
  get isSettled(): boolean {
    return this.isUp && performance.now() >= this.settlesAtMs;
  }

  /** The reply, or undefined if Redis gives none. */
  async attempt<T>(command: Promise<T>): Promise<T | undefined> {
    try {
      return await withDeadline(command);
    } catch (error) {
      this.lastError = error;
      // A hung connection is cut, so that what follows fails at once until a new one works.
      if (error instanceof DeadlineError && this.isUp) {
        for (const client of this.clients) client.stream.destroy();
      }
    }
  }

  private get clients(): Redis[] {
    return [this.commands, this.subscriber];
  }

  private watch(log: Logger): void {
    let wasUp = true;
    const check = () => {
      if (this.isUp === wasUp) return;
      wasUp = this.isUp;
      this.settlesAtMs = performance.now() + SETTLING_MS;
      const cause = causeOf(this.lastError ?? 'the connection closed');
      this.lastError = undefined;
      if (wasUp) log.info('Redis is back.');
      else log.warn({ cause }, 'Redis is away. Games go on, and this process seats players alone.');
    };
    for (const client of this.clients) client.on('ready', check).on('close', check);
  }
}
