// `npm run soak`. docs/load-testing.md explains each check.
import { Command } from 'commander';
import { fileUrl, oneOf, wholeNumber } from '../../flags/values.ts';
import { hardware } from '../support/table.ts';
import { formatFindings } from './checks.ts';
import { churnAndCheck, type ChurnSettings } from './churn/churn.ts';
import { type RestartSettings, rollingRestart } from './restart/rolling-restart.ts';

/** A reckless run has to reach its end. */
const MIN_SECONDS = 40;
/** With the warm-up and the waits for kept seats to run out, this stays inside the limit. */
const MAX_SECONDS = 450;
const PART_LIMIT_MINUTES = 10;

const PARTS = { churn: churnAndCheck, restart: rollingRestart };
const PART_NAMES = Object.keys(PARTS);

const partNames = (typed: string) => typed.split(',').map(oneOf(PART_NAMES));

const command = new Command('npm run soak --')
  .description('Looks for leaks under churn, and for lost runs through a rolling restart.')
  .option('--parts <names>', 'which parts to run', partNames, PART_NAMES)
  .option('--seconds <number>', 'how long to churn', wholeNumber(MIN_SECONDS, MAX_SECONDS), 180)
  .option('--visitors <number>', 'how many come and go at once', wholeNumber(1, 200), 100)
  .option('--seed <number>', "for the visitors' choices", wholeNumber(0, 2 ** 32 - 1), 1)
  .option('--processes <number>', 'the size of the fleet to restart', wholeNumber(2, 8), 4)
  .option('--racers <number>', 'how many race through the restart', wholeNumber(1, 2000), 600)
  .option('--upgrade-from <cli.js>', 'start the fleet with this other build', fileUrl)
  .parse();
const settings = command.opts<ChurnSettings & RestartSettings & { parts: string[] }>();
const fail = ({ message }: Error) => command.error(`error: ${message}`);

console.log(`${hardware()}.`);
for (const [name, run] of Object.entries(PARTS)) {
  if (!settings.parts.includes(name)) continue;
  const overdue = new Error(`The ${name} did not end in ${PART_LIMIT_MINUTES} minutes.`);
  const limit = setTimeout(fail, PART_LIMIT_MINUTES * 60_000, overdue);
  const findings = await run(settings).catch(fail);
  clearTimeout(limit);
  console.log(`\n${formatFindings(findings)}`);
  if (findings.checks.some(([, , isMet]) => !isMet)) process.exitCode = 1;
}
