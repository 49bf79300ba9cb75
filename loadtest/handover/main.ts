// `npm run bench:handover`. docs/deploying.md explains each figure.
import { performance } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { Command } from 'commander';
import { wholeNumber } from '../../flags/values.ts';
import { skipHandshakes } from '../bench/shortcuts.ts';
import { GENERATOR_BUSY_LIMIT } from '../bots/crowd.ts';
import { atMost, type Check, type Findings, formatFindings, none } from '../soak/checks.ts';
import { startLocalFleet } from '../soak/restart/local-fleet.ts';
import { freePort } from '../support/free-port.ts';
import { growth, raceLatenessP99Ms, readMetrics, sumOf } from '../support/metrics.ts';
import {
  errorsOf,
  scratchFolder,
  type ServerProcess,
  startServer,
} from '../support/server-process.ts';
import { figure, hardware } from '../support/table.ts';
import { auditResults } from './audit.ts';
import { Mix } from './mix.ts';

const TARGETS = { holdP99Ms: 500, emptySeconds: 5, afterStartSeconds: 1, lateTickMs: 1000 / 24 };
/** Before each stop, so that every game is under way. */
const PLAYING_MS = 12_000;
const LOOK_MS = 100;
const GIVE_UP_MS = 20_000;

const flags = new Command('npm run bench:handover --')
  .description('Restarts servers under bots in every game, and counts what that costs them.')
  .option('--players <number>', 'in the fleet', wholeNumber(100, 3000), 700)
  .option('--parked <number>', 'on the one process that parks', wholeNumber(100, 3000), 100)
  .option('--seconds <number>', 'to play on, so that matches end', wholeNumber(0, 600), 75)
  .parse()
  .opts<{ players: number; parked: number; seconds: number }>();

async function secondsUntil(isDone: () => Promise<boolean> | boolean, startMs: number) {
  while (!(await isDone()) && performance.now() - startMs < GIVE_UP_MS) await sleep(LOOK_MS);
  return (performance.now() - startMs) / 1000;
}

/** A bot that loses a run, a match, a room or a ticket is dropped or refused. */
function lossesOf({ tally: { drops, refusals } }: Mix) {
  const reasons = [...drops.list, ...refusals.list];
  const count = reasons.reduce((sum, each) => sum + each.count, 0);
  return {
    check: none('runs, matches, private rooms and tickets lost', count),
    details: reasons.map((each) => JSON.stringify(each)),
  };
}

const roomsOn = (server: ServerProcess) =>
  readMetrics(server).then(
    (metrics) => sumOf(metrics, 'coinop_rooms'),
    () => 0,
  );

async function rollingRestart(): Promise<Findings> {
  const fleet = await startLocalFleet(2, []);
  const mix = new Mix();
  let [giver, taker] = fleet.started as [ServerProcess, ServerProcess];
  await mix.add(flags.players, [giver.url, taker.url]);
  const checks: Check[] = [];
  for (const turn of ['first', 'second']) {
    await sleep(PLAYING_MS);
    const [rooms, before] = [await roomsOn(giver), await readMetrics(taker)];
    const startMs = performance.now();
    const loopBefore = performance.eventLoopUtilization();
    const replaced = fleet.replace(giver);
    const seconds = await secondsUntil(async () => (await roomsOn(giver)) === 0, startMs);
    const { utilization } = performance.eventLoopUtilization(loopBefore);
    const lateMs = raceLatenessP99Ms(growth(before, await readMetrics(taker)));
    const emptied = `the ${turn} process emptied of ${rooms} rooms in ${figure(seconds, 1)} s`;
    checks.push(
      atMost(`${emptied}: s per 100`, (100 * seconds) / rooms, TARGETS.emptySeconds, 1),
      atMost('… the taker’s p99 tick lateness, ms', lateMs, TARGETS.lateTickMs + 0.1, 0),
      atMost(
        '… the bots’ own process was busy, %',
        100 * utilization,
        100 * GENERATOR_BUSY_LIMIT,
        0,
      ),
    );
    [giver, taker] = [taker, await replaced];
  }
  await sleep(flags.seconds * 1000);

  const { check, details } = lossesOf(mix);
  const { count, spread } = mix.tally.holds;
  await fleet.stop();
  await mix.leave();
  const errors = fleet.started.flatMap(errorsOf);
  return {
    summary: `A rolling restart of 2 processes under ${figure(flags.players)} bots, who followed their rooms ${figure(count)} times.`,
    checks: [
      check,
      ...auditResults(mix, fleet.data),
      atMost(`a hold, p99 (p50 ${figure(spread.p50)}), ms`, spread.p99, TARGETS.holdP99Ms, 0),
      ...checks,
      none('errors in the logs', errors.length),
    ],
    details: [...details, ...errors],
  };
}

async function parkedRestart(): Promise<Findings> {
  const options = { port: await freePort(), data: scratchFolder() };
  const start = () => startServer({ ...options, flags: ['--park-seconds', '60'] });
  const first = await start();
  const mix = new Mix();
  await mix.add(flags.parked, [first.url]);
  await sleep(PLAYING_MS);

  const seated = mix.bots.filter((bot) => bot.seat).length;
  const signalMs = performance.now();
  await first.stop('SIGTERM');
  const exitMs = performance.now();
  const second = await start();
  const startSeconds = (performance.now() - exitMs) / 1000;
  const seconds = await secondsUntil(() => mix.tally.holds.count >= seated, signalMs);
  await sleep(PLAYING_MS);

  const { check, details } = lossesOf(mix);
  await second.stop('SIGINT');
  await mix.leave();
  const errors = [first, second].flatMap(errorsOf);
  const times = `It exited in ${figure((exitMs - signalMs) / 1000, 2)} s, and started in ${figure(startSeconds, 2)} s.`;
  const name = 'from SIGTERM until all play on, less the start, s';
  return {
    summary: `One process, parked and restarted under ${figure(flags.parked)} bots. ${times}`,
    checks: [
      check,
      ...auditResults(mix, options.data),
      atMost(name, seconds - startSeconds, TARGETS.afterStartSeconds),
      none('errors in the logs', errors.length),
    ],
    details: [...details, ...errors],
  };
}

skipHandshakes();
console.log(`${hardware()}.`);
let isMet = true;
for (const part of [rollingRestart, parkedRestart]) {
  const findings = await part();
  console.log(`\n${formatFindings(findings)}`);
  isMet &&= findings.checks.every((check) => check[2]);
}
process.exit(isMet ? 0 : 1);
