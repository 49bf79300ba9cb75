import { ownProcessId } from '../../rooms/colyseus/server.ts';
import type { Directory } from '../../rooms/colyseus/shared.ts';
import type { Listing } from '../../rooms/listing.ts';
import type { FirstRelease, StoredListing } from './first-release.ts';
import { type Index, indexesOf, rankIn } from './indexes.ts';
import type { RedisLink } from './redis-link.ts';
import { indexKeyOf, LISTINGS_KEY } from './redis-names.ts';

const READ_OWNER = `
local json = redis.call('HGET', KEYS[1], ARGV[1])
local listed = json and cjson.decode(json) or {}
local isOwn = listed.processId == ARGV[2]
local lead = tonumber(ARGV[3]) - (listed.version or 0)`;

/**
 * A code belongs to the process that listed it first, until another lists a higher version. So of
 * two that open one kept code together, exactly one finds its own room listed; and a room's last
 * owner can neither change nor remove the listing of its next.
 */
const SAVE = `${READ_OWNER}
if json and (lead < 0 or lead == 0 and not isOwn) then return end
redis.call('HSET', KEYS[1], ARGV[1], ARGV[4])
for at = 2, #KEYS do
  local rank = ARGV[at + 3]
  if rank == '' then redis.call('ZREM', KEYS[at], ARGV[1])
  else redis.call('ZADD', KEYS[at], rank, ARGV[1]) end
end`;
const REMOVE = `${READ_OWNER}
if not isOwn or lead < 0 then return end
redis.call('HDEL', KEYS[1], ARGV[1])
for at = 2, #KEYS do redis.call('ZREM', KEYS[at], ARGV[1]) end`;

/** The first release removes a dead process's listings and not their places in the indexes. */
const READ_TOP = `
local listings = {}
for _, roomId in ipairs(redis.call('ZREVRANGE', KEYS[2], 0, ARGV[1] - 1)) do
  local json = redis.call('HGET', KEYS[1], roomId)
  if json then table.insert(listings, json) else redis.call('ZREM', KEYS[2], roomId) end
end
return { redis.call('ZCARD', KEYS[2]), listings }`;

const SCANNED_AT_ONCE = 100;
/** No fleet has more, and Redis needs a number. */
const MOST_ROOMS = 2 ** 31;

/** The listings in Redis, and their indexes. While it is away, reads find nothing and writes are lost. */
export class RedisDirectory implements Directory {
  private scanCursor = '0';

  constructor(
    private readonly link: RedisLink,
    private readonly firstRelease: FirstRelease,
    private readonly ownListings: () => Listing[],
  ) {}

  save(room: Listing): Promise<void> {
    const ranks = indexesOf(room).map((index) => rankIn(index, room) ?? '');
    return this.change(SAVE, room, JSON.stringify(this.firstRelease.toStored(room)), ...ranks);
  }

  remove(room: Listing): Promise<void> {
    return this.change(REMOVE, room);
  }

  async find(roomId: string): Promise<Listing | undefined> {
    const json = await this.link.attempt(this.link.commands.hget(LISTINGS_KEY, roomId));
    return json ? this.read(json) : undefined;
  }

  /** Those of these rooms that are listed. */
  async findAll(roomIds: string[]): Promise<Listing[]> {
    if (roomIds.length === 0) return [];
    const listings = await this.link.attempt(this.link.commands.hmget(LISTINGS_KEY, ...roomIds));
    return listings?.flatMap((json) => (json ? this.read(json) : [])) ?? [];
  }

  /** All that Redis holds. */
  async stored(): Promise<Listing[]> {
    const listings = (await this.link.attempt(this.link.commands.hvals(LISTINGS_KEY))) ?? [];
    return listings.map((json) => this.read(json));
  }

  /** Other ones at each call, until all have had their turn. */
  async nextFew(): Promise<Listing[]> {
    const { link } = this;
    const scan = link.commands.hscan(LISTINGS_KEY, this.scanCursor, 'COUNT', SCANNED_AT_ONCE);
    const [cursor = '0', idsAndListings = []] = (await link.attempt(scan)) ?? [];
    this.scanCursor = cursor;
    return idsAndListings.filter((_, at) => at % 2 === 1).map((json) => this.read(json));
  }

  async all(): Promise<Listing[]> {
    return this.withOwn(await this.stored());
  }

  /** In no order, and with all of this process's rooms. `total` is the size of the index. */
  async firstIn(index: Index, count: number): Promise<{ listings: Listing[]; total: number }> {
    const { link } = this;
    const keys = [LISTINGS_KEY, indexKeyOf(index)];
    const read = link.commands.eval(READ_TOP, keys.length, ...keys, Math.min(count, MOST_ROOMS));
    const [total = 0, listings = []] =
      (await link.attempt(read as Promise<[number, string[]]>)) ?? [];
    return { listings: this.withOwn(listings.map((json) => this.read(json))), total };
  }

  /** This process's rooms as they are now, in place of what Redis has of them. */
  private withOwn(stored: Listing[]): Listing[] {
    return [...this.ownListings(), ...stored.filter((room) => room.processId !== ownProcessId())];
  }

  private read(json: string): Listing {
    return this.firstRelease.fromStored(JSON.parse(json) as StoredListing);
  }

  private async change(script: string, room: Listing, ...rest: (string | number)[]) {
    const { link } = this;
    const keys = [LISTINGS_KEY, ...indexesOf(room).map(indexKeyOf)];
    const owner = [room.roomId, room.processId, room.version ?? 0];
    await link.attempt(link.commands.eval(script, keys.length, ...keys, ...owner, ...rest));
  }
}
