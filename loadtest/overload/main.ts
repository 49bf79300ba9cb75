// `npm run bench:overload`: more joins than one process can hold. docs/limits.md has the figures.
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { Command, InvalidArgumentError } from 'commander';
import { growth, raceLatenessP99Ms, readMetrics, sumOf } from '../support/metrics.ts';
import { type ServerProcess, withServer } from '../support/server-process.ts';
import { figure, hardware, table } from '../support/table.ts';
import { Flood } from './flood.ts';

const MAX_RACERS = 8000;
const ROW_SECONDS = 2;
const MAX_SECONDS = 120;
/** Of the race's 24. */
const LEAST_TICKS_PER_SECOND = 23;

function duration(typed: string): number {
  if (Number(typed) >= ROW_SECONDS && Number(typed) <= MAX_SECONDS) return Number(typed);
  throw new InvalidArgumentError(`It must be from ${ROW_SECONDS} to ${MAX_SECONDS}.`);
}

const { seconds, cli } = new Command('npm run bench:overload --')
  .description('Floods a server of its own with racers, and shows how those who got in fare.')
  .option('--seconds <n>', 'how long the flood lasts', duration, 30)
  .option('--cli <file>', 'the server/cli.js of another build, to compare')
  .parse()
  .opts<{ seconds: number; cli?: string }>();

async function measure(server: ServerProcess): Promise<boolean> {
  const end = AbortSignal.timeout(seconds * 1000);
  const flood = new Flood(server.url, MAX_RACERS, end);
  const flooding = flood.run();
  const rows: string[][] = [];
  const rates: number[] = [];
  const startMs = performance.now();
  const read = async () => ({ metrics: await readMetrics(server), atMs: performance.now() });

  await sleep(ROW_SECONDS * 1000);
  for (let before = await read(); !end.aborted;) {
    await sleep(ROW_SECONDS * 1000);
    const after = await read();
    const rise = growth(before.metrics, after.metrics);
    const elapsed = (after.atMs - before.atMs) / 1000;
    const rate = sumOf(rise, 'coinop_tick_duration_seconds_count') / elapsed;
    rates.push(rate);
    const counts = [flood.codes.length, flood.racers, flood.refusedRooms, flood.refusedPlayers];
    rows.push([
      ...[(after.atMs - startMs) / 1000, ...counts, flood.cutOff].map((count) => figure(count)),
      figure(rate, 1),
      figure(raceLatenessP99Ms(rise)),
      figure(sumOf(rise, 'coinop_tick_duration_seconds_sum') / elapsed, 2),
      figure(sumOf(rise, 'process_cpu_seconds_total') / elapsed, 2),
    ]);
    before = after;
  }
  await flooding;
  const counted = ['s', 'rooms', 'racers', 'rooms refused', 'players refused', 'cut off'];
  console.log(table([...counted, 'ticks/s', 'late ms', 'tick share', 'cores'], rows));
  console.log(`\nOn ${hardware()}.`);
  return flood.cutOff === 0 && Math.min(...rates) >= LEAST_TICKS_PER_SECOND;
}

const flags = ['--max-rooms', String(MAX_RACERS)];
const isUnharmed = await withServer(
  { flags, script: cli ? pathToFileURL(cli) : undefined },
  measure,
);
console.log(isUnharmed ? 'Nobody was cut off or slowed.' : 'Players were cut off or slowed.');
process.exit(isUnharmed ? 0 : 1);
