// `npm run bench:matchmaking`. docs/matchmaking.md explains each figure.
import { readFileSync, writeFileSync } from 'node:fs';
import { Command } from 'commander';
import { localPath, wholeNumber } from '../../flags/values.ts';
import { atMost, type Check, formatFindings } from '../soak/checks.ts';
import { figure, hardware, table } from '../support/table.ts';
import { compare, type Comparison, type Scenario } from './comparison.ts';
import { logLossOf } from './log-loss.ts';
import { measurePass, TICK_MS } from './pass-cost.ts';
import { plot } from './plot.ts';
import { DUEL, RACE, type Summary } from './simulation.ts';

const SCENARIOS: Scenario[] = [
  { seats: DUEL, perMinute: 1, tickets: 6000, target: 0.9 },
  { seats: DUEL, perMinute: 6, tickets: 10_000, target: 0.9 },
  { seats: DUEL, perMinute: 60, tickets: 20_000, target: 0.9 },
  { seats: DUEL, perMinute: 600, tickets: 20_000, target: 0.7 },
  { seats: RACE, perMinute: 60, tickets: 10_000, target: 0.9 },
  { seats: RACE, perMinute: 600, tickets: 20_000, target: 0.9 },
];
const TARGETS = { outlierWaitSeconds: 45, passMs: 200, passGrowth: 15, logLoss: 0.46 };
/** The pairing was tuned on seeds under 100. */
const REPORTED_SEED = 1000;

const command = new Command('npm run bench:matchmaking --')
  .description('Compares the queue with other ways to pair players, on a virtual clock.')
  .option('--seed <number>', 'for the arrivals', wholeNumber(0, 2 ** 32 - 1), REPORTED_SEED)
  .option('--results <file.csv>', 'real races on which to check the ratings', localPath)
  .option('--plot <file.svg>', 'where to draw gap against wait', localPath)
  .parse();
const flags = command.opts<{ seed: number; results?: string; plot?: string }>();

function ratingChecks(file: string): Check[] {
  try {
    const { pairs, logLoss, rightShare } = logLossOf(readFileSync(file, 'utf8'));
    const name = `Log loss on ${figure(pairs)} pairs (${figure(100 * rightShare, 1)} % right)`;
    return [atMost(name, logLoss, TARGETS.logLoss, 3)];
  } catch (error) {
    return command.error(`error: ${(error as Error).message}`);
  }
}

function row(name: string, { outliers, ...all }: Summary): string[] {
  const figures = [all, outliers].flatMap(({ wait, waitP95, gap, gapP95 }) => [
    `${figure(wait, 1)} / ${figure(waitP95, 1)}`,
    `${figure(gap)} / ${figure(gapP95)}`,
  ]);
  const bots = `${figure(100 * all.botShare)} %`;
  return [name, ...figures, figure(all.skillGap), bots, figure(all.unmatched)];
}

function tableOf({ title, baselines, byDefault, firstCome }: Comparison): string {
  const head = ['wait, s', 'gap', 'outliers’ wait', 'outliers’ gap', 'skill gap', 'bots', 'left'];
  const rivals = baselines.map((baseline) => row(baseline.name, baseline));
  const rows = [row('Coinop’s default', byDefault), ...rivals, row('first come', firstCome)];
  return table([title, ...head], rows);
}

function checksOf({ title, baselines, byDefault, perMinute, target }: Comparison): Check[] {
  const ratios = baselines.map(({ name, ratio, botShare, ourBotShare }) => {
    const bots = `(bots ${figure(100 * ourBotShare)} % to ${figure(100 * botShare)} %)`;
    return atMost(`${title}: gap ÷ ${name}${botShare > 0 ? ` ${bots}` : ''}`, ratio, target);
  });
  const wait = byDefault.outliers.waitP95;
  const bound = atMost(`${title}: outliers’ p95 wait, s`, wait, TARGETS.outlierWaitSeconds, 1);
  return perMinute === 60 ? [...ratios, bound] : ratios;
}

const checks = flags.results ? ratingChecks(flags.results) : [];
console.log(`${hardware()}. Seed ${flags.seed}. Figures with a slash are mean / p95.`);
for (const [name, seats] of Object.entries({ Duels: DUEL, Races: RACE })) {
  const { smallMs, largeMs, worstLatenessMs } = await measurePass(seats, flags.seed);
  checks.push(
    atMost(`${name}: a pass over 100,000 tickets, ms`, largeMs, TARGETS.passMs, 1),
    atMost(`${name}: that ÷ a pass over 10,000`, largeMs / smallMs, TARGETS.passGrowth, 1),
    atMost(`${name}: the latest tick meanwhile, ms`, worstLatenessMs, TICK_MS, 1),
  );
}
const comparisons = SCENARIOS.map((scenario) => {
  const comparison = compare(scenario, flags.seed);
  console.log(`\n${tableOf(comparison)}`);
  return comparison;
});
checks.push(...comparisons.flatMap(checksOf));
if (flags.plot) writeFileSync(flags.plot, plot(comparisons));

const details = flags.results ? [] : ['\nThe log loss was not measured: that takes --results.'];
console.log(`\n${formatFindings({ summary: 'Targets', checks, details })}`);
if (checks.some(([, , isMet]) => !isMet)) process.exitCode = 1;
