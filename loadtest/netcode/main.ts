// `npm run bench:netcode`. docs/netcode.md explains each figure.
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { Command } from 'commander';
import { itemAt } from '../../engine/item-at.ts';
import { wholeNumber } from '../../flags/values.ts';
import { withServer } from '../support/server-process.ts';
import { figure, hardware } from '../support/table.ts';
import { ENDLESS, GRAND_PRIX } from './contests.ts';
import { runHeat } from './heat.ts';
import { missedTargets, type Result, resultTable } from './report.ts';
import { measureSilence, silenceReport } from './silence.ts';
import { Tally } from './tally.ts';

/** The targets are for this round trip, with prediction on. */
const JUDGED_ROUND_TRIP_MS = 150;
const ROUND_TRIPS_MS = [0, 80, JUDGED_ROUND_TRIP_MS, 300];
const OTHER_ROUND_TRIPS_MS = ROUND_TRIPS_MS.filter((ms) => ms !== JUDGED_ROUND_TRIP_MS);
const JITTER_MS = 20;
/** A share of contacts needs hundreds of them, so these rooms race from start to end. */
const JUDGED_ROOMS = 6;
const NANOSECONDS_PER_MS = 1e6;

const { seconds, grandPrix } = new Command('npm run bench:netcode --')
  .description('Races bots through a delaying proxy, with and without prediction.')
  .option('--seconds <n>', 'how long to race', wholeNumber(4, 3600), 160)
  .option('--grand-prix', 'race that, in place of the endless race')
  .parse()
  .opts<{ seconds: number; grandPrix?: boolean }>();
const contest = grandPrix ? GRAND_PRIX : ENDLESS;

const dice = { seed: 1 };
const judged = new Tally();
const results: Result[] = ROUND_TRIPS_MS.flatMap((roundTripMs) =>
  [true, false].map((predict) => ({
    conditions: { roundTripMs, jitterMs: Math.min(JITTER_MS, roundTripMs), predict, contest },
    tally: predict && roundTripMs === JUDGED_ROUND_TRIP_MS ? judged : new Tally(),
  })),
);

/** The other round trips take turns: with all at once, this process would be the slowest link. */
async function measure(server: URL, { conditions, tally }: Result): Promise<unknown> {
  const heat = (length: number) => runHeat(server, conditions, length, tally, dice);
  if (conditions.roundTripMs === JUDGED_ROUND_TRIP_MS) {
    const rooms = conditions.predict ? JUDGED_ROOMS : 1;
    return Promise.all(Array.from({ length: rooms }, () => heat(seconds)));
  }
  const turnSeconds = seconds / OTHER_ROUND_TRIPS_MS.length;
  await sleep(OTHER_ROUND_TRIPS_MS.indexOf(conditions.roundTripMs) * turnSeconds * 1000);
  return heat(turnSeconds);
}

console.error(`Racing for ${seconds} s, then breaking the links…`);
const stalls = monitorEventLoopDelay({ resolution: 1 });
stalls.enable();
const silence = await withServer({}, async ({ url, log }) => {
  const { pid } = JSON.parse(itemAt(log, 0)) as { pid: number };
  const othersDone = Promise.all(results.map((result) => measure(url, result)));
  async function stall(ms: number) {
    process.kill(pid, 'SIGSTOP');
    await sleep(ms);
    process.kill(pid, 'SIGCONT');
  }
  return silenceReport(await measureSilence(url, { seconds, dice, othersDone, stall }));
});

const missed = [...missedTargets(judged), ...silence.missed];
const [p99, worst] = [stalls.percentile(99), stalls.max].map((ns) =>
  figure(ns / NANOSECONDS_PER_MS),
);
console.log(`${resultTable(results)}

${silence.text}

On ${hardware()}. Pauses of this process add to the jitter: p99 ${p99} ms, worst ${worst} ms.
Targets missed at ${JUDGED_ROUND_TRIP_MS} ms: ${missed.join('; ') || 'none'}.`);
process.exitCode = missed.length > 0 ? 1 : 0;
