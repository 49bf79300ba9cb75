// `npm run bench`. docs/performance.md explains each figure.
import { writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { fileUrl, wholeNumber } from '../../flags/values.ts';
import { MAX_CLIENTS } from '../flags.ts';
import { hardware } from '../support/table.ts';
import { type ContenderName, CONTENDERS } from './contenders.ts';
import { formatResults, type Results, verdicts } from './report.ts';
import { skipHandshakes } from './shortcuts.ts';
import { duelTrial, joinTrial, raceTrial } from './trials.ts';

const PARTS = [
  ...(Object.keys(CONTENDERS) as ContenderName[]),
  'duels',
  'joins',
  'joins-released',
] as const;

interface Flags {
  parts: (typeof PARTS)[number][];
  sizes?: number[];
  repeats: number;
  seconds: number;
  joins: number;
  profile?: string;
  released?: URL;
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
  .description('Measures the server beside its baselines, and holds it to its targets.')
  .addOption(
    new Option('--parts <list>', 'what to measure')
      .argParser(listOf(part))
      .default(PARTS, PARTS.join(',')),
  )
  .option('--sizes <list>', 'numbers of racers', listOf(wholeNumber(1, MAX_CLIENTS)))
  .option('--repeats <number>', 'rounds to take the median of', wholeNumber(1, 25), 3)
  .option('--seconds <number>', 'length of each measurement', wholeNumber(1, 600), 5)
  .option('--joins <number>', 'size of the burst of joins', wholeNumber(1, MAX_CLIENTS), 1000)
  .option(
    '--released <cli.js>',
    'a build of version 0.1.0, for the parts that end in -released',
    fileUrl,
  )
  .option('--profile <file>', 'only write a CPU profile of the first part, at its largest size')
  .parse();
const { parts, sizes, repeats, seconds, joins, profile, released } = command.opts<Flags>();

const sizesFor = (name: ContenderName) =>
  sizes?.toSorted((a, b) => a - b) ?? CONTENDERS[name].sizes;
const isOfRelease = (name: string) => name.endsWith('-released');
const scriptFor = (name: string) => (isOfRelease(name) ? released : undefined);
const results: Results = { races: [], duels: [], joins: [] };

async function writeProfile(file: string): Promise<void> {
  // A path that cannot be written fails now, and not after the run.
  await writeFile(file, '');
  const name = parts.find((each): each is ContenderName => each in CONTENDERS) ?? 'coinop';
  const run = { sizes: sizesFor(name).slice(-1), seconds, script: scriptFor(name) };
  results.races = await raceTrial(name, { ...run, profile: resolve(file) });
  console.error(`Wrote ${file}. The profiler's own cost is in these figures.`);
}

/** Servers take turns within each round, so that a noisy minute does not fall on one of them. */
async function runRounds(): Promise<void> {
  for (let round = 1; round <= repeats; round++) {
    for (const name of parts.filter((each) => released || !isOfRelease(each))) {
      const script = scriptFor(name);
      // Bytes do not depend on how busy the machine is, so one longer trial serves.
      if (name === 'duels' && round > 1) continue;
      console.error(`Round ${round} of ${repeats}: ${name}`);
      if (name === 'duels') results.duels.push(await duelTrial(seconds * repeats));
      else if (name === 'joins' || name === 'joins-released')
        results.joins.push(await joinTrial(joins, script));
      else
        results.races.push(...(await raceTrial(name, { sizes: sizesFor(name), seconds, script })));
    }
  }
}

skipHandshakes();
await (profile ? writeProfile(profile) : runRounds()).catch((error: Error) =>
  command.error(`error: ${error.message}`),
);
console.log(`${hardware()}; medians of ${profile ? 1 : repeats} × ${seconds} s.\n`);
console.log(formatResults(results));
if (!released && parts.some(isOfRelease))
  console.log('\nThe release was not measured: that takes --released.');
process.exitCode = verdicts(results).every(({ isMet }) => isMet) ? 0 : 1;
