// `npm run soak`. docs/load-testing.md explains each check.
import { Command } from 'commander';
import { SEATS } from '../../games/car-race/constants.ts';
import { wholeNumber } from '../../flags/values.ts';
import { Crowd } from '../bots/crowd.ts';
import { PLAYERS } from '../bots/index.ts';
import { type ServerProcess, withServer } from '../support/server-process.ts';
import { hardware } from '../support/table.ts';
import { Churn, reserve } from './churn.ts';
import { leftovers } from './leftovers.ts';
import { checks, formatOutcome, type Outcome } from './report.ts';

const HEAP_CAP_MB = 128;
const IP_LIMIT = 1000;
const REGULARS = 16;
const WARM_UP_SECONDS = 10;
/** A reckless run has to reach its end. */
const MIN_SECONDS = 40;
/** With the warm-up and the waits for kept seats to run out, this stays inside the limit. */
const MAX_SECONDS = 450;
const LIMIT_MINUTES = 10;
const PROGRESS_MS = 15_000;
/** Pino's levels for errors and fatal errors. */
const ERROR_LINE = /^\{"level":[56]0,/;

const command = new Command('npm run soak --')
  .description('Churns players through every game, then checks that the server kept nothing.')
  .option('--seconds <number>', 'how long to churn', wholeNumber(MIN_SECONDS, MAX_SECONDS), 180)
  .option('--visitors <number>', 'how many come and go at once', wholeNumber(1, 200), 100)
  .option('--seed <number>', "for the visitors' choices", wholeNumber(0, 2 ** 32 - 1), 1)
  .parse();
const { seconds, visitors, seed } = command.opts<Record<'seconds' | 'visitors' | 'seed', number>>();

async function seatBystanders(endpoint: string): Promise<Crowd> {
  const crowd = new Crowd({ endpoint, game: 'car_race', player: PLAYERS.car_race });
  await crowd.add('private');
  await crowd.grow(SEATS - 1, Infinity, { roomId: crowd.seats[0]?.room.roomId ?? '' });
  return crowd;
}

/** A seat that was never given back shows only when the address asks for all that it may have. */
async function unreturnedSeats(endpoint: URL): Promise<number> {
  let refused = 0;
  for (let seat = 0; seat < IP_LIMIT; seat++) {
    if (!(await reserve(endpoint, 'move_test'))) refused++;
  }
  return refused;
}

async function soak(server: ServerProcess): Promise<Outcome> {
  const dice = { seed };
  const cold = await server.ask('liveBytes');
  console.error('Warming up, so that what is loaded on first use does not pass for a leak…');
  await new Churn(server.url, dice).run(WARM_UP_SECONDS, visitors, 0);
  const before = await leftovers(server);

  const bystanders = await seatBystanders(server.url.href);
  const churn = new Churn(server.url, dice);
  const progress = setInterval(() => console.error(`${churn.drops} drops so far`), PROGRESS_MS);
  console.error(`Churning for ${seconds} s…`);
  const seen = await bystanders.measure(() => churn.run(seconds, visitors, REGULARS));
  clearInterval(progress);
  await bystanders.leave();

  console.error('Waiting for kept seats to run out…');
  return {
    churn,
    bystanders: { ...seen, drops: bystanders.tally.drops.list.length },
    cold,
    before,
    after: await leftovers(server),
    runs: churn.ledger.audit(server.data),
    unreturnedSeats: await unreturnedSeats(server.url),
    errors: server.log.filter((line) => ERROR_LINE.test(line)),
  };
}

const fail = ({ message }: Error) => command.error(`error: ${message}`);
const overdue = new Error(`The soak did not end in ${LIMIT_MINUTES} minutes.`);
setTimeout(fail, LIMIT_MINUTES * 60_000, overdue).unref();

const outcome = await withServer(
  { flags: ['--ip-limit', String(IP_LIMIT)], nodeFlags: [`--max-old-space-size=${HEAP_CAP_MB}`] },
  soak,
).catch(fail);
console.log(`${hardware()}; ${seconds} s, heap capped at ${HEAP_CAP_MB} MB.\n`);
console.log(formatOutcome(outcome));
process.exitCode = checks(outcome).every(([, , isMet]) => isMet) ? 0 : 1;
