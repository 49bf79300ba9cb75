// `npm run bench:netcode`. docs/netcode.md explains each figure.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { fileURLToPath } from 'node:url';
import { Command, InvalidArgumentError } from 'commander';
import { runHeat } from './heat.ts';
import { report, type Result, TARGET_ROUND_TRIP_MS } from './report.ts';
import { Tally } from './tally.ts';

const CLI = fileURLToPath(new URL('../../server/cli.js', import.meta.url));
const ROUND_TRIPS_MS = [0, 80, TARGET_ROUND_TRIP_MS, 300];
const JITTER_MS = 20;
/** The share of contacts needs hundreds of them, so most rooms go where the targets are. */
const TARGET_ROOMS = 8;
const MAX_SECONDS = 3600;

function parseSeconds(text: string): number {
  const seconds = Number(text);
  if (seconds >= 1 && seconds <= MAX_SECONDS) return seconds;
  throw new InvalidArgumentError(`Give a number from 1 to ${MAX_SECONDS}.`);
}

async function withServer<Value>(work: (url: URL) => Promise<Value>): Promise<Value> {
  const data = mkdtempSync(join(tmpdir(), 'coinop-'));
  const flags = ['--port', '0', '--data', data, '--ip-limit', '0'];
  // With no environment, so that no setting points it at a real database or fleet.
  const server = spawn(process.execPath, [CLI, 'serve', ...flags], {
    env: {},
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const closed = once(server, 'close');
  process.once('exit', () => server.kill('SIGKILL'));
  try {
    const url = await new Promise<URL>((resolve, reject) => {
      server.stdout.on('data', (chunk: Buffer) => {
        const address = /Play at (http:[/\d.]+:\d+)/.exec(chunk.toString())?.[1];
        if (address) resolve(new URL(address));
      });
      void closed.then(() => reject(new Error('The server did not start.')));
    });
    return await work(url);
  } finally {
    server.kill('SIGKILL');
    await closed;
    rmSync(data, { recursive: true });
  }
}

async function measure(server: URL, seconds: number): Promise<Result[]> {
  const dice = { seed: 1 };
  const results = ROUND_TRIPS_MS.flatMap((roundTripMs) =>
    [true, false].map((predict) => ({
      conditions: { roundTripMs, jitterMs: Math.min(JITTER_MS, roundTripMs), predict },
      tally: new Tally(),
    })),
  );
  const heats = results.flatMap(({ conditions, tally }) => {
    const isJudged = conditions.predict && conditions.roundTripMs === TARGET_ROUND_TRIP_MS;
    return Array.from({ length: isJudged ? TARGET_ROOMS : 1 }, () =>
      runHeat(server, conditions, seconds, tally, dice),
    );
  });
  await Promise.all(heats);
  return results;
}

const { seconds } = new Command('npm run bench:netcode --')
  .description('Races bots through a delaying proxy, with and without prediction.')
  .option('--seconds <n>', 'how long to race', parseSeconds, 150)
  .parse()
  .opts<{ seconds: number }>();

console.error(`Racing for ${seconds} s, then breaking each link twice…`);
const stalls = monitorEventLoopDelay({ resolution: 1 });
stalls.enable();
const { table, missed } = report(await withServer((url) => measure(url, seconds)));
console.log(`${table}\n`);
const stallMs = (stalls.percentile(99) / 1e6).toFixed(0);
console.log(
  `This process's own delays add to the jitter: p99 ${stallMs} ms, worst ${(stalls.max / 1e6).toFixed(0)} ms.`,
);
console.log(`Targets missed at ${TARGET_ROUND_TRIP_MS} ms: ${missed.join('; ') || 'none'}.`);
process.exitCode = missed.length > 0 ? 1 : 0;
