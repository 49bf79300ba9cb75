// `npm run bench:fleet`. docs/performance.md explains each figure.
import { Command } from 'commander';
import { oneOf } from '../../flags/values.ts';
import { formatFindings } from '../soak/checks.ts';
import { hardware } from '../support/table.ts';
import { growth } from './growth.ts';
import { largeFleet } from './large.ts';
import { realFleet } from './real.ts';

const PARTS = { growth, real: realFleet, large: largeFleet };
const PART_NAMES = Object.keys(PARTS);

const { parts } = new Command('npm run bench:fleet --')
  .description('Measures what a fleet shares: Redis, PostgreSQL and the proxy.')
  .option(
    '--parts <names>',
    'which to run',
    (typed) => typed.split(',').map(oneOf(PART_NAMES)),
    PART_NAMES,
  )
  .parse()
  .opts<{ parts: string[] }>();

console.log(`${hardware()}.`);
let isMet = true;
for (const [name, measure] of Object.entries(PARTS)) {
  if (!parts.includes(name)) continue;
  const findings = await measure();
  console.log(`\n${formatFindings(findings)}`);
  isMet &&= findings.checks.every((check) => check[2]);
}
process.exit(isMet ? 0 : 1);
