import { randomUUID } from 'node:crypto';
import type { Redis } from 'ioredis';
import { causeOf } from '../storage/failures.ts';
import {
  channelOf,
  COLYSEUS_CHANNEL_PREFIXES,
  indexKeyOf,
  LISTINGS_KEY,
  lockKeyOf,
  ROSTER_KEY,
} from './redis-names.ts';

const PROBE_KEY_MS = 1000;

/** In one step, so that no other process reads the field. */
const WRITE_AND_ERASE = `
redis.call('HSET', KEYS[1], ARGV[1], '')
redis.call('HDEL', KEYS[1], ARGV[1])`;

/** Does once each thing that a fleet does. Rejects with the first that Redis refuses. */
export async function tryEveryRight(commands: Redis, subscriber: Redis): Promise<void> {
  const probe = `probe-${randomUUID()}`;
  const lock = lockKeyOf(probe);
  const index = indexKeyOf({ of: 'lobby', game: probe });
  const check = (what: string, command: Promise<unknown>) =>
    command.catch((error: unknown) => {
      throw new Error(`it refuses ${what} (${causeOf(error)})`, { cause: error });
    });
  const channels = [channelOf(''), ...COLYSEUS_CHANNEL_PREFIXES];
  const hashes = [LISTINGS_KEY, ROSTER_KEY];

  await Promise.all([
    check('TIME', commands.time()),
    check(`SET on ${lockKeyOf('*')}`, commands.set(lock, '', 'PX', PROBE_KEY_MS)),
    check('GET', commands.get(lock)),
    check('DEL', commands.del(lock)),
    check(`HGETALL on ${ROSTER_KEY}`, commands.hgetall(ROSTER_KEY)),
    check(`HGET on ${LISTINGS_KEY}`, commands.hget(LISTINGS_KEY, probe)),
    check('HMGET', commands.hmget(LISTINGS_KEY, probe)),
    check('HVALS', commands.hvals(index)),
    check('HSCAN', commands.hscan(LISTINGS_KEY, 0, 'COUNT', 1)),
    check('ZADD', commands.zadd(index, 'XX', 0, probe)),
    check('ZREM', commands.zrem(index, probe)),
    check('ZREVRANGE', commands.zrevrange(index, 0, 0)),
    check('ZCARD', commands.zcard(index)),
    ...hashes.map((key) => check('HDEL', commands.hdel(key, probe))),
    ...channels.map((each) => check(`PUBLISH on ${each}*`, commands.publish(each + probe, '0'))),
    check('PUBSUB NUMSUB', commands.pubsub('NUMSUB', probe)),
  ]);
  // Only now is it certain that the field can be erased again.
  await Promise.all([
    ...hashes.map((key) => check('EVAL with HSET', commands.eval(WRITE_AND_ERASE, 1, key, probe))),
    check('SUBSCRIBE', subscriber.subscribe(channelOf(probe))),
    check('UNSUBSCRIBE', subscriber.unsubscribe(channelOf(probe))),
    check('PING', subscriber.ping()),
  ]);
}
