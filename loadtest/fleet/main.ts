// `npm run bench:fleet`. docs/performance.md explains each figure.
import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { Command } from 'commander';
import { itemAt } from '../../engine/item-at.ts';
import { type Lobby, LOBBY_REFRESH_MS, LOBBY_ROOMS, lobbyPath } from '../../schema/api.ts';
import { atMost, formatFindings } from '../soak/checks.ts';
import { startRedis } from '../soak/restart/local-fleet.ts';
import { freePort } from '../support/free-port.ts';
import { startServer } from '../support/server-process.ts';
import { median } from '../support/statistics.ts';
import { figure, hardware, table } from '../support/table.ts';
import { standIn } from './stand-in.ts';

const ROOM_COUNTS = [150, 1000, 15_000];
const TARGETS = { growth: 1.5, lobbyBytesPerSecond: 500 };
const WARM_UP_JOINS = 300;
const JOINS_PER_TURN = 50;
/** Enough to take in a repair of the listings, which comes every 5 s. */
const TURNS = 30;
const SETTLING_MS = 2500;

new Command('npm run bench:fleet --')
  .description('Measures a join and an idle lobby beside few rooms and beside many.')
  .parse();

async function startFleet(roomCount: number) {
  const [redis, port] = [await startRedis(), await freePort()];
  const link = await standIn(redis.url, roomCount);
  const flags = ['--redis', redis.url, '--public-address', `127.0.0.1:${port}`];
  const { url } = await startServer({ port, flags });

  async function redisBytes(): Promise<number> {
    const counts = (await link.commands.info('stats')).matchAll(
      /^total_net_(?:in|out)put_bytes:(\d+)/gm,
    );
    return [...counts].reduce((sum, [, bytes]) => sum + Number(bytes), 0);
  }

  async function join(): Promise<number> {
    const startMs = performance.now();
    const request = { method: 'POST', body: '{}', headers: { 'content-type': 'application/json' } };
    const reply = await fetch(new URL('/matchmake/joinOrCreate/car_race', url), request);
    const seat = (await reply.json()) as { room?: { processId: string } };
    if (seat.room?.processId !== 'stand-in') throw new Error(`No seat: ${JSON.stringify(seat)}`);
    return performance.now() - startMs;
  }

  /** With its headers. */
  async function lobbyBytes(): Promise<number> {
    const asked = get(new URL(lobbyPath(['car_race'], LOBBY_ROOMS), url), { agent: false });
    const [reply] = (await once(asked, 'response')) as [IncomingMessage];
    const { socket } = reply;
    const lobby = JSON.parse(await text(reply)) as Lobby;
    if (lobby.roomCount !== roomCount) throw new Error(`The lobby has ${lobby.roomCount} rooms.`);
    return socket.bytesRead;
  }

  return { roomCount, redisBytes, join, lobbyBytes, timesMs: [] as number[], bytes: 0 };
}

const fleets = [];
for (const roomCount of ROOM_COUNTS) fleets.push(await startFleet(roomCount));
await sleep(SETTLING_MS);
for (const fleet of fleets) {
  for (let joins = 0; joins < WARM_UP_JOINS; joins++) await fleet.join();
}
for (const fleet of fleets) fleet.bytes -= await fleet.redisBytes();
// In turns, so that a change in the machine's speed meets every size alike.
for (let turn = 0; turn < TURNS; turn++) {
  for (const fleet of fleets) {
    for (let joins = 0; joins < JOINS_PER_TURN; joins++) fleet.timesMs.push(await fleet.join());
  }
}
for (const fleet of fleets) fleet.bytes += await fleet.redisBytes();

const results = await Promise.all(
  fleets.map(async ({ roomCount, bytes, timesMs, lobbyBytes }) => ({
    roomCount,
    joinBytes: bytes / timesMs.length,
    joinMs: median(timesMs),
    lobbyRate: ((await lobbyBytes()) * 1000) / LOBBY_REFRESH_MS,
  })),
);
const rows = results.map(({ roomCount, joinBytes, joinMs, lobbyRate }) => [
  figure(roomCount),
  figure(joinBytes),
  figure(joinMs, 2),
  figure(lobbyRate),
]);
const [few, some, many] = [itemAt(results, 0), itemAt(results, 1), itemAt(results, 2)];
const sizes = `at ${figure(many.roomCount)} rooms ÷ at ${few.roomCount}`;
const checks = [
  atMost(`Redis bytes for a join ${sizes}`, many.joinBytes / few.joinBytes, TARGETS.growth),
  atMost(`time for a join ${sizes}`, many.joinMs / few.joinMs, TARGETS.growth),
  atMost(
    `bytes a second to an idle visitor, at ${figure(some.roomCount)} rooms`,
    some.lobbyRate,
    TARGETS.lobbyBytesPerSecond,
    0,
  ),
];
const head = ['rooms', 'Redis bytes a join', 'ms a join', 'bytes/s to an idle visitor'];
const summary = `${hardware()}.\n\n${table(head, rows)}`;
console.log(formatFindings({ summary, checks, details: [] }));
process.exit(checks.every(([, , isMet]) => isMet) ? 0 : 1);
