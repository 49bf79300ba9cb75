// What a join and an idle lobby cost beside few rooms, and beside many.
import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { itemAt } from '../../engine/item-at.ts';
import { type Lobby, LOBBY_REFRESH_MS, LOBBY_ROOMS, lobbyPath } from '../../schema/api.ts';
import { atMost, type Findings } from '../soak/checks.ts';
import { median } from '../support/statistics.ts';
import { figure, table } from '../support/table.ts';
import { redisUsage } from './redis-usage.ts';
import { startBesideStandIn } from './stand-in.ts';

const ROOM_COUNTS = [150, 1000, 15_000];
const TARGETS = { growth: 1.5, lobbyBytesPerSecond: 500 };
const WARM_UP_JOINS = 300;
const JOINS_PER_TURN = 50;
/** Enough to take in a repair of the listings, which comes every 5 s. */
const TURNS = 30;
const SETTLING_MS = 2500;

/** With its headers. */
async function lobbyBytes(url: URL, roomCount: number): Promise<number> {
  const asked = get(new URL(lobbyPath(['car_race'], LOBBY_ROOMS), url), { agent: false });
  const [reply] = (await once(asked, 'response')) as [IncomingMessage];
  const { socket } = reply;
  const lobby = JSON.parse(await text(reply)) as Lobby;
  if (lobby.roomCount !== roomCount) throw new Error(`The lobby has ${lobby.roomCount} rooms.`);
  return socket.bytesRead;
}

export async function growth(): Promise<Findings> {
  const trials = [];
  for (const roomCount of ROOM_COUNTS) {
    trials.push({
      roomCount,
      fleet: await startBesideStandIn(roomCount),
      timesMs: [] as number[],
      bytesBefore: 0,
    });
  }
  await sleep(SETTLING_MS);
  for (const { fleet } of trials) {
    for (let joins = 0; joins < WARM_UP_JOINS; joins++) await fleet.join();
  }
  for (const trial of trials)
    trial.bytesBefore = (await redisUsage(trial.fleet.link.commands)).bytes;
  // In turns, so that a change in the machine's speed meets every size alike.
  for (let turn = 0; turn < TURNS; turn++) {
    for (const { fleet, timesMs } of trials) {
      for (let joins = 0; joins < JOINS_PER_TURN; joins++) timesMs.push(await fleet.join());
    }
  }
  const results = await Promise.all(
    trials.map(async ({ roomCount, fleet, timesMs, bytesBefore }) => ({
      roomCount,
      joinBytes: ((await redisUsage(fleet.link.commands)).bytes - bytesBefore) / timesMs.length,
      joinMs: median(timesMs),
      lobbyRate: ((await lobbyBytes(fleet.server.url, roomCount)) * 1000) / LOBBY_REFRESH_MS,
    })),
  );
  for (const { fleet } of trials) await fleet.stop();

  const rows = results.map(({ roomCount, joinBytes, joinMs, lobbyRate }) => [
    figure(roomCount),
    figure(joinBytes),
    figure(joinMs, 2),
    figure(lobbyRate),
  ]);
  const [few, some, many] = [itemAt(results, 0), itemAt(results, 1), itemAt(results, 2)];
  const sizes = `at ${figure(many.roomCount)} rooms ÷ at ${few.roomCount}`;
  const visitor = `bytes a second to an idle visitor, at ${figure(some.roomCount)} rooms`;
  return {
    summary: table(
      ['rooms', 'Redis bytes a join', 'ms a join', 'bytes/s to an idle visitor'],
      rows,
    ),
    checks: [
      atMost(`Redis bytes for a join ${sizes}`, many.joinBytes / few.joinBytes, TARGETS.growth),
      atMost(`time for a join ${sizes}`, many.joinMs / few.joinMs, TARGETS.growth),
      atMost(visitor, some.lobbyRate, TARGETS.lobbyBytesPerSecond, 0),
    ],
    details: [],
  };
}
