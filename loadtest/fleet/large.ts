// What 100,000 players ask of the parts that a fleet shares. Each is tried alone, at that rate.
import { randomInt, randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { pino } from 'pino';
import carRace from '../../games/car-race/game.ts';
import spacewar from '../../games/spacewar/game.ts';
import { channelOf, ROSTER_KEY } from '../../server/fleet/redis-names.ts';
import type { Report } from '../../server/queue/calls.ts';
import { PASS_EVERY_MS } from '../../server/queue/grouping.ts';
import { openStore } from '../../server/storage/store.ts';
import { RUN_SECONDS } from '../bench/workload.ts';
import { atMost, type Findings } from '../soak/checks.ts';
import { aRun, newPlayers } from '../store/runs.ts';
import { startScratchPostgres } from '../store/scratch-postgres.ts';
import { scratchFolder } from '../support/server-process.ts';
import { percentile } from '../support/statistics.ts';
import { figure, table } from '../support/table.ts';
import { redisUsage, withRedisUsage } from './redis-usage.ts';
import { type BesideStandIn, listingOf, STAND_IN, startBesideStandIn } from './stand-in.ts';

const PLAYERS = 100_000;
const PROCESSES = 50;
const ROOMS = Math.round(PLAYERS / carRace.seats.max);
const RUNS_PER_SECOND = PLAYERS / RUN_SECONDS;
const SECONDS = 15;
const WARM_UP_SECONDS = 3;
const STEP_MS = 10;
const SIGNINGS_PER_SECOND = 2;
const REPAIR_SECONDS = 5;
const RATINGS = [900, 2100] as const;
const CLOSING_MS = 5000;
/** Longer than this, a part has not kept up. */
const LONGEST_P95_SECONDS = 5;

/** Begins `task` that often, however slow it is. Resolves with the milliseconds that each took. */
async function atRate(perSecond: number, task: () => Promise<unknown>, seconds = SECONDS) {
  const startMs = performance.now();
  const times: Promise<number>[] = [];
  while (times.length < perSecond * seconds) {
    const dueMs = startMs + (1000 * times.length) / perSecond;
    if (dueMs > performance.now()) await sleep(STEP_MS);
    else times.push(task().then(() => performance.now() - dueMs));
  }
  return Promise.all(times);
}

/** Every process signs the roster and repairs its listings, and a room's changes when a racer leaves. */
async function upkeep({ link: { commands }, directory }: BesideStandIn): Promise<number[]> {
  // A roster of its own, or the real process would take these for neighbours.
  const roster = `${ROSTER_KEY}:simulated`;
  const [entry = ''] = (await commands.hvals(ROSTER_KEY)).sort((a, b) => b.length - a.length);
  const sign = () =>
    Promise.all([
      commands.time(),
      commands.hset(roster, randomInt(PROCESSES), entry),
      commands.hgetall(roster),
    ]);
  const own = Array.from({ length: ROOMS / PROCESSES }, (_, number) => listingOf(number).roomId);
  const repair = () => Promise.all([directory.findAll(own), directory.nextFew()]);
  const times = await Promise.all([
    atRate(PROCESSES * SIGNINGS_PER_SECOND, sign),
    atRate(PROCESSES / REPAIR_SECONDS, repair),
    atRate(RUNS_PER_SECOND, () => directory.save(listingOf(randomInt(ROOMS)))),
  ]);
  return times.flat();
}

const joins = (fleet: BesideStandIn) => atRate(RUNS_PER_SECOND, () => fleet.join());

/** As if everyone played rated duels. The real process pairs, and the stand-in has the tickets. */
async function tickets({ link, channels, answers }: BesideStandIn): Promise<number[]> {
  const pairerId = (await link.commands.hkeys(ROSTER_KEY)).find((id) => id !== STAND_IN) ?? '';
  const seated = new Map<string, (value: null) => void>();
  answers.askQueue = (_processId: string, name: string, { ticketId }: { ticketId: string }) => {
    if (name === 'seat') seated.get(ticketId)?.(null);
    return name === 'hold' ? [{ name: 'Pilot', spectate: false, ranked: true, address: '' }] : null;
  };
  let report: Report = { from: STAND_IN, serial: 0, added: [], removed: [] };
  const reporting = setInterval(() => {
    const args = [pairerId, 'report', report];
    void channels.publish(channelOf(pairerId), { id: 0, from: STAND_IN, call: 'askQueue', args });
    report = { ...report, serial: report.serial + 1, added: [] };
  }, PASS_EVERY_MS);
  const terms = { game: spacewar.name, rated: true, seats: spacewar.seats, size: 1, waitedMs: 0 };
  const search = () => {
    const id = randomUUID();
    report.added.push({
      ...terms,
      id,
      rating: randomInt(...RATINGS),
      playerIds: [id],
      lastOpponents: [],
    });
    // The last few have nobody near them once the arrivals stop.
    const givingUp = sleep(2 * LONGEST_P95_SECONDS * 1000, null, { ref: false });
    return Promise.race([new Promise((resolve) => seated.set(id, resolve)), givingUp]);
  };
  return atRate(RUNS_PER_SECOND, search).finally(() => clearInterval(reporting));
}

async function results(): Promise<number[]> {
  const postgres = await startScratchPostgres();
  const place = { dataFolder: scratchFolder(), databaseUrl: await postgres.createDatabase() };
  const store = await openStore({ ...place, games: [carRace], log: pino() });
  try {
    const players = await newPlayers(store, PLAYERS);
    return await atRate(
      RUNS_PER_SECOND,
      () => store.save(aRun(players[randomInt(PLAYERS)])).stored,
    );
  } finally {
    await store.close(CLOSING_MS);
    await postgres.stop();
  }
}

export async function largeFleet(): Promise<Findings> {
  const fleet = await startBesideStandIn(ROOMS);
  await atRate(RUNS_PER_SECOND / 4, () => fleet.join(), WARM_UP_SECONDS);
  const { memoryBytes } = await redisUsage(fleet.link.commands);
  const parts = [];
  for (const [name, work] of Object.entries({ upkeep, joins, tickets, results })) {
    const before = await fleet.server.ask('usage');
    const used = await withRedisUsage(fleet.link.commands, () => work(fleet));
    const cpuSeconds = ((await fleet.server.ask('usage')).cpuMicros - before.cpuMicros) / 1e6;
    const [p50Ms, p95Ms] = [percentile(used.value, 50), percentile(used.value, 95)];
    const spent = [used.cpuSeconds, used.bytes / 1e6, cpuSeconds].map((each) =>
      figure(each / SECONDS, 2),
    );
    parts.push({ name, p95Ms, row: [name, figure(p50Ms), figure(p95Ms), ...spent] });
  }
  await fleet.stop();
  const head = [
    'part',
    'p50, ms',
    'p95, ms',
    'Redis’s cores',
    'Redis’s MB/s',
    'the process’s cores',
  ];
  const scale = `${figure(PLAYERS)} players: ${figure(ROOMS)} rooms in ${figure(memoryBytes / 1e6)} MB, and ${figure(RUNS_PER_SECOND)} of each a second.`;
  return {
    summary: `${scale}\n\n${table(
      head,
      parts.map(({ row }) => row),
    )}`,
    checks: parts.map(({ name, p95Ms }) =>
      atMost(`${name}: p95, s`, p95Ms / 1000, LONGEST_P95_SECONDS),
    ),
    details: [],
  };
}
