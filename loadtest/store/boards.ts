// How long a board, a rank and a save take in a large store, through the thread that a server uses.
import { randomInt } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { pino } from 'pino';
import { wholeNumber } from '../../flags/values.ts';
import carRace from '../../games/car-race/game.ts';
import { BOARD_SIZE } from '../../schema/api.ts';
import { readPostgresUrl } from '../../server/storage/postgres-url.ts';
import { connectPostgres } from '../../server/storage/postgres.ts';
import { openDatabase } from '../../server/storage/database.ts';
import { openStore, type Store } from '../../server/storage/store.ts';
import { leaderboard } from '../../server/storage/version-1.ts';
import { percentile } from '../support/statistics.ts';
import { figure, hardware, table } from '../support/table.ts';
import { fillStore, playerIdOf } from './big-store.ts';
import { aRun } from './runs.ts';
import { startScratchPostgres } from './scratch-postgres.ts';

const TARGET_MS = 20;
const WARM_UPS = 50;
const SAMPLES = 300;
const FILLING_SILENCE_MS = 600_000;
const CLOSING_MS = 5000;

const { runs, players } = new Command('bench:boards')
  .option('--runs <count>', 'runs in the store', wholeNumber(1), 1_000_000)
  .option('--players <count>', 'players who have driven them', wholeNumber(1), 100_000)
  .parse()
  .opts<{ runs: number; players: number }>();

const anyPlayer = () => playerIdOf(randomInt(Math.min(players, runs)));

function tasksFor(store: Store): Record<string, () => Promise<unknown>> {
  const board = { ...leaderboard('lap'), limit: BOARD_SIZE };
  return {
    'A board': () => store.call('playerBoard', { ...board, period: 'all' }),
    'The week’s board': () => store.call('playerBoard', { ...board, period: 'week' }),
    'A rank, with 30 rows round it': () =>
      store.call('playerBoard', { ...board, period: 'all', around: anyPlayer() }),
    'A profile': () => store.call('profile', anyPlayer()),
    'A save': () => store.save(aRun(anyPlayer())).stored,
  };
}

async function time(task: () => Promise<unknown>): Promise<number[]> {
  const times = [];
  while (times.length < WARM_UPS + SAMPLES) {
    const startMs = performance.now();
    await task();
    times.push(performance.now() - startMs);
  }
  return times.slice(WARM_UPS);
}

async function measure(label: string, databaseUrl?: string) {
  const location = { dataFolder: mkdtempSync(join(tmpdir(), 'coinop-')), databaseUrl };
  try {
    console.error(`Filling ${label}…`);
    const opened = await openDatabase(location);
    const patient =
      databaseUrl && connectPostgres(readPostgresUrl(databaseUrl), FILLING_SILENCE_MS);
    await fillStore(patient || opened, runs, players);
    await Promise.all([opened.close(), patient && patient.close()]);

    const store = await openStore({ ...location, games: [carRace], log: pino() });
    const results = [];
    for (const [name, task] of Object.entries(tasksFor(store))) {
      const times = await time(task);
      results.push({
        label,
        name,
        medianMs: percentile(times, 50),
        slowMs: percentile(times, 95),
      });
    }
    await store.close(CLOSING_MS);
    return results;
  } finally {
    rmSync(location.dataFolder, { recursive: true, force: true });
  }
}

const results = await measure('SQLite');
const postgres = await startScratchPostgres();
try {
  results.push(...(await measure('PostgreSQL', await postgres.createDatabase())));
} finally {
  await postgres.stop();
}
const rows = results.map((each) => [
  each.label,
  each.name,
  figure(each.medianMs, 1),
  figure(each.slowMs, 1),
]);
console.log(`${figure(runs)} runs by ${figure(players)} players, on ${hardware()}.\n`);
console.log(table(['Database', 'Task', 'Median, ms', 'p95, ms'], rows));
const isMet = results.every(({ slowMs }) => slowMs < TARGET_MS);
console.log(`\nThe target of under ${TARGET_MS} ms at p95 is ${isMet ? 'met' : 'missed'}.`);
if (!isMet) process.exitCode = 1;
