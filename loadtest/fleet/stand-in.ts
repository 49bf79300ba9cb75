// The rest of a large fleet, as Redis sees it: real listings of rooms that do not exist.
import { randomUUID } from 'node:crypto';
import { pino } from 'pino';
import { chooseOptions, variantOf } from '../../engine/options.ts';
import carRace from '../../games/car-race/game.ts';
import type { Listing } from '../../rooms/listing.ts';
import { FirstRelease } from '../../server/fleet/first-release.ts';
import { RedisChannels } from '../../server/fleet/redis-channels.ts';
import { RedisDirectory } from '../../server/fleet/redis-directory.ts';
import { RedisLink } from '../../server/fleet/redis-link.ts';
import { channelOf, ROSTER_KEY } from '../../server/fleet/redis-names.ts';

const PROCESS_ID = 'stand-in';
const SEATS = carRace.seats.max;
/** The others are full. */
const ONE_OPEN_IN = 10;
const SAVED_AT_ONCE = 500;
const SIGNED_AHEAD_MS = 3_600_000;

function listingOf(number: number): Listing {
  const players = number % ONE_OPEN_IN === 0 ? 1 + (number % (SEATS - 1)) : SEATS;
  const variant = variantOf(chooseOptions(carRace.options));
  const counts = { players, bots: SEATS - players, spectators: 0, seats: SEATS };
  return {
    roomId: String(number).padStart(8, 'R'),
    name: carRace.name,
    processId: PROCESS_ID,
    publicAddress: 'arcade.example/2',
    private: false,
    clients: players,
    metadata: { ...counts, phase: 'playing', open: players < SEATS, variant },
  };
}

/** It grants every seat that it is asked for, and lists that room again, as a real process would. */
export async function standIn(redisUrl: string, roomCount: number): Promise<RedisLink> {
  const link = await RedisLink.open(redisUrl, pino());
  const channels = new RedisChannels(link);
  const directory = new RedisDirectory(link, new FirstRelease([]), () => []);
  await channels.subscribe(channelOf(PROCESS_ID), (question) => {
    const { id, from, args } = question as { id: number; from: string; args: [Listing] };
    void channels.publish(channelOf(from), { id, value: { sessionId: randomUUID() } });
    void directory.save(args[0]);
  });
  const load = { rooms: roomCount, players: SEATS * roomCount, hasCapacity: false, games: [] };
  const entry = { ...load, signedAtMs: Date.now() + SIGNED_AHEAD_MS };
  await link.commands.hset(ROSTER_KEY, PROCESS_ID, JSON.stringify(entry));

  const rooms = Array.from({ length: roomCount }, (_, number) => listingOf(number));
  while (rooms.length > 0) {
    await Promise.all(rooms.splice(0, SAVED_AT_ONCE).map((room) => directory.save(room)));
  }
  return link;
}
