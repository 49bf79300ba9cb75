// The rest of a large fleet, as Redis sees it: real listings of rooms that do not exist.
import { randomUUID } from 'node:crypto';
import { post } from '@colyseus/httpie';
import { pino } from 'pino';
import { chooseOptions, variantOf } from '../../engine/options.ts';
import carRace from '../../games/car-race/game.ts';
import spacewar from '../../games/spacewar/game.ts';
import type { Listing } from '../../rooms/listing.ts';
import { FirstRelease } from '../../server/fleet/first-release.ts';
import { RedisChannels } from '../../server/fleet/redis-channels.ts';
import { RedisDirectory } from '../../server/fleet/redis-directory.ts';
import { RedisLink } from '../../server/fleet/redis-link.ts';
import { channelOf, ROSTER_KEY } from '../../server/fleet/redis-names.ts';
import { offerOf } from '../../server/games.ts';
import { startRedis } from '../soak/restart/local-fleet.ts';
import { freePort } from '../support/free-port.ts';
import { startServer } from '../support/server-process.ts';

export const STAND_IN = 'stand-in';
const SEATS = carRace.seats.max;
/** The others are full. */
const ONE_OPEN_IN = 10;
const SAVED_AT_ONCE = 500;
const SIGNED_AHEAD_MS = 3_600_000;

interface Question {
  id: number;
  from: string;
  call: string;
  args: never[];
}

export function listingOf(number: number): Listing {
  const players = number % ONE_OPEN_IN === 0 ? 1 + (number % (SEATS - 1)) : SEATS;
  const variant = variantOf(chooseOptions(carRace.options));
  const counts = { players, bots: SEATS - players, spectators: 0, seats: SEATS };
  return {
    roomId: String(number).padStart(8, 'R'),
    name: carRace.name,
    processId: STAND_IN,
    publicAddress: 'arcade.example/2',
    private: false,
    clients: players,
    metadata: { ...counts, phase: 'playing', open: players < SEATS, variant },
  };
}

/** One real process and its Redis, beside a stand-in that has these rooms and grants every seat. */
export async function startBesideStandIn(roomCount: number) {
  const [redis, port] = [await startRedis(), await freePort()];
  const link = await RedisLink.open(redis.url, pino());
  const channels = new RedisChannels(link);
  const directory = new RedisDirectory(link, new FirstRelease([]), () => []);

  /** By call. A seat is followed by a new listing, as in a real process. */
  const answers: Record<string, (...args: never[]) => unknown> = {
    reserve(room: Listing) {
      void directory.save(room);
      return { sessionId: randomUUID() };
    },
    reserveAll: (_room: Listing, requests: unknown[]) => ({
      sessionIds: requests.map(() => randomUUID()),
    }),
    open: () => listingOf(0),
  };
  await channels.subscribe(channelOf(STAND_IN), (message) => {
    const { id, from, call, args } = message as Question;
    const answer = answers[call];
    if (answer) void channels.publish(channelOf(from), { id, value: answer(...args) });
  });
  // With fewer rooms than any real process, it is given every new duel.
  const load = { rooms: -roomCount, players: SEATS * roomCount, hasCapacity: true };
  const entry = { ...load, games: [offerOf(spacewar)], signedAtMs: Date.now() + SIGNED_AHEAD_MS };
  await link.commands.hset(ROSTER_KEY, STAND_IN, JSON.stringify(entry));
  const rooms = Array.from({ length: roomCount }, (_, number) => listingOf(number));
  while (rooms.length > 0) {
    await Promise.all(rooms.splice(0, SAVED_AT_ONCE).map((room) => directory.save(room)));
  }

  const flags = ['--redis', redis.url, '--public-address', `127.0.0.1:${port}`];
  const server = await startServer({ port, flags });
  return {
    server,
    link,
    channels,
    directory,
    answers,
    /** Resolves with the milliseconds that a public join took to get its seat. */
    async join(): Promise<number> {
      const startMs = performance.now();
      const url = new URL('/matchmake/joinOrCreate/car_race', server.url);
      const { data } = await post<{ room?: Listing }>(url.href, { body: {} });
      if (data.room?.processId !== STAND_IN) throw new Error(`No seat: ${JSON.stringify(data)}`);
      return performance.now() - startMs;
    },
    async stop() {
      await server.stop('SIGKILL');
      link.close();
      redis.stop();
    },
  };
}

export type BesideStandIn = Awaited<ReturnType<typeof startBesideStandIn>>;
