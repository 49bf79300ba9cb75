import { isDeepStrictEqual } from 'node:util';
import type { Logger } from 'pino';
import { ownProcessId } from '../../rooms/colyseus/server.ts';
import { RECONNECT_SECONDS } from '../../schema/messages.ts';
import { sleep } from '../deadline.ts';
import type { RoomHost } from '../room-host.ts';
import type { RedisDirectory } from './redis-directory.ts';
import type { RedisLink } from './redis-link.ts';
import type { Roster } from './roster.ts';

const BEAT_MS = 500;
const BEATS_PER_REPAIR = 10;
/** A process that is silent but still connected may be paused. By now its players have gone. */
const GIVEN_UP_MS = 30_000;

export interface FleetParts {
  link: RedisLink;
  directory: RedisDirectory;
  roster: Roster;
  host: RoomHost;
  log: Logger;
}

/** The heartbeat, which also mends whatever a crash or an outage has left wrong in Redis. */
export async function keepUp(parts: FleetParts, signal: AbortSignal): Promise<void> {
  const { link, roster } = parts;
  for (let beat = 0; !signal.aborted; beat++) {
    await link.check();
    if (await roster.sign()) {
      if (!link.isSettled || beat % BEATS_PER_REPAIR === 0) await repairListings(parts);
      if (link.isSettled) await sweepTheDead(parts);
    }
    await sleep(BEAT_MS);
  }
}

async function repairListings(parts: FleetParts): Promise<void> {
  await correctOwn(parts);
  await removeOwnerless(parts);
}

async function correctOwn({ directory, host }: FleetParts): Promise<void> {
  const found = await directory.findAll([...host.rooms.keys()]);
  const stored = new Map(found.map((room) => [room.roomId, room]));
  for (const { listing, moving } of host.rooms.values()) {
    // Its mover is finding out who owns it.
    if (moving.isFrozen) continue;
    const listed = stored.get(listing.roomId);
    const lag = (listed?.version ?? 0) - (listing.version ?? 0);
    if (lag > 0) moving.go(RECONNECT_SECONDS);
    else if (lag < 0 || !isDeepStrictEqual(listed?.metadata, listing.metadata)) {
      void directory.save(listing);
    }
  }
}

/** These are rare except after an outage, so at other times a few listings are looked at. */
async function removeOwnerless({ link, directory, roster, host }: FleetParts): Promise<void> {
  const stored = await (link.isSettled ? directory.nextFew() : directory.stored());
  // Signed after the listings were read, so the roster has every process that wrote one.
  const knowsEveryone = (await roster.sign()) && link.isSettled;
  for (const room of stored) {
    const isGone =
      room.processId === ownProcessId()
        ? !host.has(room.roomId)
        : knowsEveryone && !roster.peers.has(room.processId);
    if (isGone) void directory.remove(room);
  }
}

async function sweepTheDead({ directory, roster, log }: FleetParts): Promise<void> {
  for (const { processId, silentMs } of roster.silentPeers) {
    if (!(await roster.hasHungUp(processId)) && silentMs < GIVEN_UP_MS) continue;
    log.warn({ processId }, 'A process has gone without a word. Its rooms are unlisted.');
    const rooms = (await directory.stored()).filter((room) => room.processId === processId);
    await Promise.all(rooms.map((room) => directory.remove(room)));
    await roster.remove(processId);
  }
}
