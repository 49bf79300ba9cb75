// `npm run bench`. docs/performance.md explains each figure.
import { resolve } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { wholeNumber } from '../../server/commands/flags.ts';
import { MAX_CLIENTS } from '../flags.ts';
import { hardware } from '../support/table.ts';
import {
  COMPARED_SIZES,
  formatResults,
  FULL_SIZE,
  type Results,
  SMALL_SIZE,
  verdicts,
} from './report.ts';
import { type Contender, CONTENDERS, duelTrial, joinTrial, raceTrial } from './trials.ts';

const PARTS = [...(Object.keys(CONTENDERS) as Contender[]), 'duels', 'joins'] as const;
const RACERS_BESIDE_JOINS = 350;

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
  .option('--seconds <number>', 'length of each measurement', wholeNumber(1, 600), 6)
  .option('--joins <number>', 'size of the burst of joins', wholeNumber(1, MAX_CLIENTS), 1000)
  .option('--profile <file>', 'only write a CPU profile of Coinop, at the largest size')
  .parse();
const { parts, sizes, repeats, seconds, joins, profile } = command.opts<Flags>();

const contenders = parts.filter((name): name is Contender => name in CONTENDERS);
const ownSizes = sizes ?? [SMALL_SIZE, ...COMPARED_SIZES, FULL_SIZE];
const results: Results = { races: [], duels: [], joins: [] };

async function writeProfile(file: string): Promise<void> {
  const count = Math.max(...ownSizes);
  const figures = await raceTrial('coinop', count, seconds, resolve(file));
  results.races.push({ contender: 'coinop', count, repeats: [figures] });
  console.error(`Wrote ${file}. The profiler's own cost is in these figures.`);
}

/** Servers take turns within each round, so that a noisy minute does not fall on one of them. */
async function runRounds(): Promise<void> {
  results.races = ownSizes.flatMap((count) =>
    contenders
      .filter((contender) => contender === 'coinop' || (sizes ?? COMPARED_SIZES).includes(count))
      .map((contender) => ({ contender, count, repeats: [] })),
  );
  for (let round = 1; round <= repeats; round++) {
    const announce = (trial: string) => console.error(`Round ${round} of ${repeats}: ${trial}`);
    for (const race of results.races) {
      announce(`${race.contender}, ${race.count} racers`);
      race.repeats.push(await raceTrial(race.contender, race.count, seconds));
    }
    if (parts.includes('duels')) {
      announce('duels');
      results.duels.push(await duelTrial(seconds));
    }
    if (parts.includes('joins')) {
      announce('joins');
      results.joins.push(await joinTrial(Math.min(RACERS_BESIDE_JOINS, joins), joins));
    }
  }
}

await (profile ? writeProfile(profile) : runRounds()).catch((error: Error) =>
  command.error(`error: ${error.message}`),
);
console.log(`${hardware()}; medians of ${profile ? 1 : repeats} × ${seconds} s.\n`);
console.log(formatResults(results));
process.exitCode = verdicts(results).every(({ isMet }) => isMet) ? 0 : 1;
