// How fast the store takes finished runs, through the queue and the thread that a server uses.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { pino } from 'pino';
import carRace from '../../games/car-race/game.ts';
import { openStore, type Store } from '../../server/storage/store.ts';
import { DelayProxy } from '../delay-proxy.ts';
import { median } from '../support/statistics.ts';
import { figure, hardware, table } from '../support/table.ts';
import { aRun, newPlayers } from './runs.ts';
import { startScratchPostgres } from './scratch-postgres.ts';

/** As when a full process stops. */
const BURST_RUNS = 2000;
const LONE_RUNS = 25;
const ROUND_TRIP_MS = 2;
const TARGET_RUNS_PER_SECOND = 2000;
const CLOSING_MS = 5000;

const { bursts, anonymous } = new Command('bench:store')
  .option('--bursts <count>', `bursts of ${BURST_RUNS} runs for each database`, Number, 10)
  .option('--anonymous', 'runs without players, which go on no player’s board')
  .parse()
  .opts<{ bursts: number; anonymous?: true }>();
if (!Number.isInteger(bursts) || bursts < 1) throw new Error('--bursts takes a number from 1.');

/** For each of `rounds`: the milliseconds until a run by each of these players is stored. */
async function timeSaves(
  store: Store,
  rounds: number,
  players: (string | undefined)[],
): Promise<number[]> {
  const times = [];
  while (times.length < rounds) {
    const runs = players.map(aRun);
    const startMs = performance.now();
    await Promise.all(runs.map((run) => store.save(run).stored));
    times.push(performance.now() - startMs);
  }
  return times;
}

async function measure(label: string, databaseUrl?: string) {
  const dataFolder = mkdtempSync(join(tmpdir(), 'coinop-'));
  const store = await openStore({ dataFolder, databaseUrl, games: [carRace], log: pino() });
  try {
    const players = anonymous
      ? new Array<undefined>(BURST_RUNS).fill(undefined)
      : await newPlayers(store, BURST_RUNS);
    const burstsMs = await timeSaves(store, bursts, players);
    const loneMs = median(await timeSaves(store, LONE_RUNS, players.slice(0, 1)));
    const perSecond = (1000 * bursts * BURST_RUNS) / burstsMs.reduce((sum, ms) => sum + ms);
    const row = [label, figure(perSecond), figure(Math.max(...burstsMs)), figure(loneMs, 1)];
    return { perSecond, row };
  } finally {
    await store.close(CLOSING_MS);
    rmSync(dataFolder, { recursive: true, force: true });
  }
}

const postgres = await startScratchPostgres();
const proxy = await DelayProxy.start(postgres.port, { roundTripMs: ROUND_TRIP_MS });
try {
  const farUrl = new URL(await postgres.createDatabase());
  farUrl.port = new URL(proxy.url).port;
  const sqlite = await measure('SQLite');
  const near = await measure('PostgreSQL, loopback', await postgres.createDatabase());
  const far = await measure(`PostgreSQL, ${ROUND_TRIP_MS} ms away`, farUrl.href);

  const head = ['Database', 'Runs a second', 'Slowest burst, ms', 'One run alone, ms'];
  console.log(`${bursts} bursts of ${figure(BURST_RUNS)} runs, on ${hardware()}.\n`);
  console.log(table(head, [sqlite.row, near.row, far.row]));
  const isMet = far.perSecond >= TARGET_RUNS_PER_SECOND;
  const target = `${figure(TARGET_RUNS_PER_SECOND)} runs a second at ${ROUND_TRIP_MS} ms`;
  console.log(`\nThe target of ${target} is ${isMet ? 'met' : 'missed'}.`);
  if (!isMet) process.exitCode = 1;
} finally {
  await proxy.close();
  await postgres.stop();
}
