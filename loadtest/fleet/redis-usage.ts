import type { Redis } from 'ioredis';

/** Since Redis started. Bytes are in and out together. */
export async function redisUsage(redis: Redis) {
  const info = await redis.info();
  const sum = (names: RegExp) =>
    [...info.matchAll(names)].reduce((total, [, value]) => total + Number(value), 0);
  return {
    bytes: sum(/^total_net_(?:in|out)put_bytes:(\d+)/gm),
    cpuSeconds: sum(/^used_cpu_(?:sys|user):([\d.]+)/gm),
    memoryBytes: sum(/^used_memory:(\d+)/gm),
  };
}

/** What `work` gave, and what Redis spent meanwhile. */
export async function withRedisUsage<Value>(redis: Redis, work: () => Promise<Value>) {
  const before = await redisUsage(redis);
  const value = await work();
  const after = await redisUsage(redis);
  return {
    value,
    cpuSeconds: after.cpuSeconds - before.cpuSeconds,
    bytes: after.bytes - before.bytes,
  };
}
