import { DEADLINE_MS, sleep } from '../deadline.ts';
import type { RedisLink } from './redis-link.ts';
import { lockKeyOf } from './redis-names.ts';

/** A holder that dies or stalls keeps the others waiting no longer than this. */
const LEASE_MS = DEADLINE_MS;
const RENEW_MS = LEASE_MS / 5;
const RETRY_MS = 2;

/**
 * Takes or renews the lock, KEYS[1]. One who finds it taken writes itself into KEYS[2] and is
 * next, or a process with a steady flow of joins would never let go for long enough.
 */
const TAKE = `
local me, holder, heir = ARGV[1], redis.call('GET', KEYS[1]), redis.call('GET', KEYS[2])
if holder ~= me and heir and heir ~= me then return 0 end
if holder and holder ~= me then
  redis.call('SET', KEYS[2], me, 'PX', ${RENEW_MS})
  return 0
end
if heir == me then redis.call('DEL', KEYS[2]) end
redis.call('SET', KEYS[1], me, 'PX', ${LEASE_MS})
return 1`;

const RELEASE = `if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end`;

/**
 * Runs `work` in one process at a time. Without Redis it runs anyway: the lock only packs rooms
 * well, while each room counts its own seats.
 */
export async function withLock<T>(
  link: RedisLink,
  { name, holder }: { name: string; holder: string },
  work: () => Promise<T>,
) {
  const keys = [lockKeyOf(name), lockKeyOf(`${name}:next`)];
  const run = (script: string) =>
    link.attempt(link.commands.eval(script, keys.length, ...keys, holder));

  while ((await run(TAKE)) === 0) await sleep(RETRY_MS);
  const renewal = setInterval(() => void run(TAKE), RENEW_MS);
  try {
    return await work();
  } finally {
    clearInterval(renewal);
    void run(RELEASE);
  }
}

/** When a holder dies, another process has taken over this long after, and one beat more. */
const TERM_MS = 1200;

const TAKE_OFFICE = `
local holder = redis.call('GET', KEYS[1]) or ARGV[1]
if holder == ARGV[1] then redis.call('SET', KEYS[1], holder, 'PX', ${TERM_MS}) end
return holder`;

/** Who does a job that one process does for all. It keeps the job while it keeps asking. */
export async function holderOf(link: RedisLink, job: string, asker: string): Promise<string> {
  if (!link.isUp) return asker;
  const holder = await link.attempt(link.commands.eval(TAKE_OFFICE, 1, lockKeyOf(job), asker));
  return typeof holder === 'string' ? holder : asker;
}
