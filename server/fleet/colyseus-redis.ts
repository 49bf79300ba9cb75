// Colyseus's Redis presence and driver, on our link. Colyseus awaits some of their commands while
// it opens a room and leaves others unhandled, so here none of them may hang or reject.
import { type IRoomCache, matchMaker, RedisDriver, RedisPresence } from 'colyseus';
import type { Listing } from '../../rooms/listing.ts';
import type { RedisLink } from './redis-link.ts';

/** The stock classes make connections of their own, which this keeps from ever opening. */
const UNUSED = { lazyConnect: true };
/** The stock driver's hash of listings. */
const LISTINGS_KEY = 'roomcaches';

type Listener = Parameters<RedisPresence['subscribe']>[1];

export class FleetPresence extends RedisPresence {
  constructor(private readonly link: RedisLink) {
    super(UNUSED);
    this.pub = link.commands;
    this.sub = link.subscriber;
    // ioredis would renew only what Redis had confirmed, and miss rooms opened during an outage.
    this.sub.on('ready', () => {
      void link.attempt(this.sub.subscribe(...this.subscriptions.eventNames().map(String)));
    });
  }

  override async subscribe(topic: string, listener: Listener): Promise<this> {
    await this.link.attempt(super.subscribe(topic, listener));
    return this;
  }

  override async unsubscribe(topic: string, listener?: Listener): Promise<this> {
    await this.link.attempt(super.unsubscribe(topic, listener));
    return this;
  }

  override publish(topic: string, data: unknown): Promise<void> {
    return this.link.attempt(super.publish(topic, data));
  }

  /** Only Colyseus's own count of rooms is written this way. The roster takes its place. */
  override hset(): Promise<boolean> {
    return Promise.resolve(false);
  }
}

export class FleetDriver extends RedisDriver {
  constructor(
    private readonly link: RedisLink,
    private readonly ownListings: () => Listing[],
  ) {
    super(UNUSED);
    const redis = link.commands;
    const _client = {
      hget: (key: string, id: string) => link.attempt(redis.hget(key, id)),
      hset: (key: string, id: string, value: string) => link.attempt(redis.hset(key, id, value)),
      hdel: (key: string, ...ids: string[]) => link.attempt(redis.hdel(key, ...ids)),
    };
    Object.assign(this, { _client });
  }

  /** What Redis holds, or nothing while it is away. `game` only spares some parsing. */
  async stored(game = ''): Promise<Listing[]> {
    const listings = (await this.link.attempt(this.link.commands.hvals(LISTINGS_KEY))) ?? [];
    return listings
      .filter((json) => json.includes(game))
      .map((json) => JSON.parse(json) as Listing);
  }

  /**
   * With this process's rooms as they are now. The stock query may share a read that began before
   * the caller took the lock, and once a read has failed it gives that failure for ever.
   */
  override async query(conditions: Partial<IRoomCache>): ReturnType<RedisDriver['query']> {
    const stored = await this.stored(conditions.name);
    const others = stored.filter((room) => room.processId !== matchMaker.processId);
    const wanted = Object.entries(conditions) as [keyof Listing, unknown][];
    return [...this.ownListings(), ...others].filter((room) =>
      wanted.every(([field, value]) => room[field] === value),
    ) as Awaited<ReturnType<RedisDriver['query']>>;
  }
}
