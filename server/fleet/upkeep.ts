import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { matchMaker } from 'colyseus';
import type { Logger } from 'pino';
import type { RoomHost } from '../room-host.ts';
import { channelOf } from './calls.ts';
import type { FleetDriver } from './colyseus-redis.ts';
import type { RedisLink } from './redis-link.ts';
import type { Roster } from './roster.ts';

const BEAT_MS = 500;
const BEATS_PER_REPAIR = 10;
/** A process that is silent but still connected may be paused. By now its players have gone. */
const GIVEN_UP_MS = 30_000;

export interface FleetParts {
  link: RedisLink;
  driver: FleetDriver;
  roster: Roster;
  host: RoomHost;
  log: Logger;
}

/** The heartbeat, which also mends whatever a crash or an outage has left wrong in Redis. */
export async function keepUp(parts: FleetParts, signal: AbortSignal): Promise<void> {
  const { link, roster } = parts;
  for (let beat = 0; !signal.aborted; beat++) {
    // The subscriber sends nothing by itself, so it would never notice that it was cut off.
    const [isSigned] = await Promise.all([roster.sign(), link.attempt(link.subscriber.ping())]);
    if (isSigned) {
      const isRepairDue = roster.wasForgotten || !link.isSettled || beat % BEATS_PER_REPAIR === 0;
      roster.wasForgotten = false;
      if (isRepairDue) await repairListings(parts);
      if (link.isSettled) await sweepTheDead(parts);
    }
    await sleep(BEAT_MS);
  }
}

async function repairListings({ link, driver, roster, host }: FleetParts): Promise<void> {
  const stored = new Map((await driver.stored()).map((room) => [room.roomId, room]));
  for (const { roomId, listing } of host.rooms) {
    if (!isDeepStrictEqual(stored.get(roomId)?.metadata, listing.metadata))
      matchMaker.getLocalRoomById(roomId)?.listing.save();
  }

  // Signed after the listings were read, so the roster has every process that wrote one.
  const knowsEveryone = (await roster.sign()) && link.isSettled && !roster.wasForgotten;
  for (const room of stored.values()) {
    const isGone =
      room.processId === matchMaker.processId
        ? !matchMaker.getLocalRoomById(room.roomId)
        : knowsEveryone && !roster.peers.has(room.processId);
    if (isGone) void driver.createInstance(room).remove();
  }
}

async function sweepTheDead({ link, driver, roster, log }: FleetParts): Promise<void> {
  for (const { processId, silentMs } of roster.silentPeers) {
    const listeners = await link.attempt(link.commands.pubsub('NUMSUB', channelOf(processId)));
    if (listeners?.[1] !== 0 && silentMs < GIVEN_UP_MS) continue;
    log.warn({ processId }, 'A process has gone without a word. Its rooms are unlisted.');
    await driver.cleanup(processId);
    await roster.strike(processId);
  }
}
