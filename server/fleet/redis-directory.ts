import { ownProcessId } from '../../rooms/colyseus/server.ts';
import type { Directory } from '../../rooms/colyseus/shared.ts';
import type { Listing } from '../../rooms/listing.ts';
import type { FirstRelease, StoredListing } from './first-release.ts';
import type { RedisLink } from './redis-link.ts';
import { LISTINGS_KEY } from './redis-names.ts';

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
if not json or lead > 0 or isOwn and lead == 0 then redis.call('HSET', KEYS[1], ARGV[1], ARGV[4]) end`;
const REMOVE = `${READ_OWNER}
if isOwn and lead >= 0 then redis.call('HDEL', KEYS[1], ARGV[1]) end`;

/** The listings in Redis. While it is away, reads find nothing and writes are lost. */
export class RedisDirectory implements Directory {
  constructor(
    private readonly link: RedisLink,
    private readonly firstRelease: FirstRelease,
    private readonly ownListings: () => Listing[],
  ) {}

  save(room: Listing): Promise<void> {
    return this.change(SAVE, room, JSON.stringify(this.firstRelease.toStored(room)));
  }

  remove(room: Listing): Promise<void> {
    return this.change(REMOVE, room);
  }

  async find(roomId: string): Promise<Listing | undefined> {
    const json = await this.link.attempt(this.link.commands.hget(LISTINGS_KEY, roomId));
    return json ? this.read(json) : undefined;
  }

  /** What Redis holds. `game` only spares some parsing. */
  async stored(game = ''): Promise<Listing[]> {
    const listings = (await this.link.attempt(this.link.commands.hvals(LISTINGS_KEY))) ?? [];
    return listings.filter((json) => json.includes(game)).map((json) => this.read(json));
  }

  /** With this process's rooms as they are now. */
  async all(game?: string): Promise<Listing[]> {
    const others = (await this.stored(game)).filter((room) => room.processId !== ownProcessId());
    return [...this.ownListings(), ...others].filter((room) => !game || room.name === game);
  }

  private read(json: string): Listing {
    return this.firstRelease.fromStored(JSON.parse(json) as StoredListing);
  }

  private async change(script: string, room: Listing, ...rest: string[]) {
    const { link } = this;
    const owner = [room.roomId, room.processId, room.version ?? 0];
    await link.attempt(link.commands.eval(script, 1, LISTINGS_KEY, ...owner, ...rest));
  }
}
