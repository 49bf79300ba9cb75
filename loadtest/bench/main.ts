// `npm run bench`. docs/performance.md explains each figure.
import { writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { wholeNumber } from '../../flags/values.ts';
import { MAX_CLIENTS } from '../flags.ts';
import { hardware } from '../support/table.ts';
import { formatResults, FULL_SIZE, type Results, SHARED_SIZES, verdicts } from './report.ts';
import { skipHandshakes } from './shortcuts.ts';
import { type Contender, CONTENDERS, duelTrial, joinTrial, raceTrial } from './trials.ts';

const PARTS = [...(Object.keys(CONTENDERS) as Contender[]), 'duels', 'joins'] as const;

interface Flags {
  parts: (typeof PARTS)[number][];
  sizes?: number[];
  repeats: number;
  seconds: number;
  joins: number;
  profile?: string;
}

function listOf<Item>(parse: (typed: string) => Item) {
  return (typed: string): Item[] => [...new Set(typed.split(',').map(parse))];
}

function part(typed: string) {
  const found = PARTS.find((name) => name === typed.trim().toLowerCase());
  if (!found) throw new InvalidArgumentError(`The parts are ${PARTS.join(', ')}.`);
  return found;
}

const command = new Command('npm run bench --')
  .description('Measures the server beside two baselines, and holds it to its targets.')
  .addOption(
    new Option('--parts <list>', 'what to measure')
      .argParser(listOf(part))
      .default(PARTS, PARTS.join(',')),
  )
  .option('--sizes <list>', 'numbers of racers', listOf(wholeNumber(1, MAX_CLIENTS)))
  .option('--repeats <number>', 'rounds to take the median of', wholeNumber(1, 25), 3)
  .option('--seconds <number>', 'length of each measurement', wholeNumber(1, 600), 5)
  .option('--joins <number>', 'size of the burst of joins', wholeNumber(1, MAX_CLIENTS), 1000)
  .option('--profile <file>', 'only write a CPU profile of Coinop, at the largest size')
  .parse();
const { parts, sizes, repeats, seconds, joins, profile } = command.opts<Flags>();

const sizesFor = (contender: Contender) =>
  sizes?.toSorted((a, b) => a - b) ?? [
    ...SHARED_SIZES,
    ...(contender === 'coinop' ? [FULL_SIZE] : []),
  ];
const results: Results = { races: [], duels: [], joins: [] };

async function writeProfile(file: string): Promise<void> {
  // A path that cannot be written fails now, and not after the run.
  await writeFile(file, '');
  results.races = await raceTrial('coinop', sizesFor('coinop').slice(-1), seconds, resolve(file));
  console.error(`Wrote ${file}. The profiler's own cost is in these figures.`);
}

/** Servers take turns within each round, so that a noisy minute does not fall on one of them. */
async function runRounds(): Promise<void> {
  for (let round = 1; round <= repeats; round++) {
    for (const name of parts) {
      // Bytes do not depend on how busy the machine is, so one longer trial serves.
      if (name === 'duels' && round > 1) continue;
      console.error(`Round ${round} of ${repeats}: ${name}`);
      if (name === 'duels') results.duels.push(await duelTrial(seconds * repeats));
      else if (name === 'joins') results.joins.push(await joinTrial(joins));
      else results.races.push(...(await raceTrial(name, sizesFor(name), seconds)));
    }
  }
}

skipHandshakes();
await (profile ? writeProfile(profile) : runRounds()).catch((error: Error) =>
  command.error(`error: ${error.message}`),
);
console.log(`${hardware()}; medians of ${profile ? 1 : repeats} × ${seconds} s.\n`);
console.log(formatResults(results));
process.exitCode = verdicts(results).every(({ isMet }) => isMet) ? 0 : 1;
